import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'rolldown';
import { globSync } from 'tinyglobby';
import manifest from '../package.json' with { type: 'json' };
import { licencesOf } from './licences.ts';

const jobs = globSync('**/*.job.ts', { cwd: 'src' }).map((path) => [
  `jobs/${path.slice(0, -'.job.ts'.length)}`,
  `src/${path}`,
]);

/*
 * Start-up is mostly the opening of modules, so each entry's code is gathered into a few chunks. A chunk holds
 * the modules that its pattern matches and all that they import, less what an earlier chunk took.
 */
const ENTRIES: Record<string, { input: Record<string, string>; chunks: Record<string, RegExp> }> = {
  index: { input: { index: 'src/index.ts' }, chunks: { library: /src.index\.ts/ } },
  cli: {
    input: { cli: 'src/cli/main.ts' },
    chunks: {
      frame: /src.cli.(?:options|overwriting|print)\.ts|src.io.worker-pool\.ts|src.core.(?!nearest)/,
      text: /commands.diversity\.ts/,
      graph: /commands.(?:inspect|rules)\.ts/,
      inference: /commands.(?:complete|learn|predict|check|similar|evaluate)\.ts/,
    },
  },
  pdf: { input: { 'pdf-process': 'src/io/documents/pdf-process.ts' }, chunks: {} },
  worker: {
    input: { worker: 'src/io/worker.ts', ...Object.fromEntries(jobs) },
    chunks: {
      frame: /src.core.(?!nearest)/,
      text: /src.io.corpus.\w+\.job\.ts/,
      graph: /src.rules.*\.job\.ts/,
      inference: /src.inference.*\.job\.ts/,
    },
  },
};

/*
 * `dependencies` stay outside. A library is bundled instead, and is then in `devDependencies`, if every start needs it,
 * if little of it is used, or if it would bring many packages with it.
 */
const external = Object.keys(manifest.dependencies).map((name) => new RegExp(`^${name}(?:/|$)`));

export async function bundle(): Promise<void> {
  for (const folder of ['dist/chunks', 'dist/jobs']) rmSync(folder, { recursive: true, force: true });
  const modules: string[] = [];
  for (const [entry, { input, chunks }] of Object.entries(ENTRIES)) {
    const { output } = await build({
      input,
      platform: 'node',
      external,
      // ES modules can be cut down to what is used, and readable-stream is a copy of Node's own.
      resolve: { mainFields: ['module', 'main'], alias: { 'readable-stream': 'node:stream' } },
      checks: { ineffectiveDynamicImport: false },
      // Otherwise what its chunks share would be among the library's exports, under one-letter names.
      preserveEntrySignatures: entry === 'index' ? 'strict' : 'allow-extension',
      output: {
        dir: 'dist',
        chunkFileNames: `chunks/${entry}/[name].js`,
        comments: false,
        minify: true,
        keepNames: true,
        codeSplitting: { groups: Object.entries(chunks).map(([name, test]) => ({ name, test })) },
      },
    });
    modules.push(...output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : [])));
  }
  writeFileSync('dist/LICENSES.txt', licencesOf(modules));
  chmodSync('dist/cli.js', 0o755);

  // For this platform, a Node built-in in the text half is an error.
  await build({
    input: 'src/browser.ts',
    platform: 'browser',
    onLog: (_level, log, handle) => handle('error', log),
    output: { file: 'dist/browser.js', comments: false },
  });
}
