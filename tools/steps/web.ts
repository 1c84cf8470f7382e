import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import type { BuildStep } from '../step.ts';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of each package that one of these files belongs to. */
function licencesOf(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} is bundled, but has no licence file.`);
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}\n`;
  });
  return texts.join('\n----------\n\n');
}

export default {
  sources: ['web/**', 'src/**/*.ts', 'examples/birds.tsv'],
  output: 'dist/web/LICENSES.txt',
  async run() {
    rmSync('dist/web', { recursive: true, force: true });
    const { metafile } = await build({
      entryPoints: [
        'web/index.html',
        'web/icon.svg',
        'web/main.tsx',
        { in: 'web/styles/all.css', out: 'main' },
      ],
      outdir: 'dist/web',
      loader: { '.html': 'copy', '.svg': 'copy', '.tsv': 'text' },
      bundle: true,
      splitting: true,
      minify: true,
      metafile: true,
      format: 'esm',
      target: 'es2023',
      logLevel: 'error',
    });
    writeFileSync(this.output, licencesOf(Object.keys(metafile.inputs)));
  },
} satisfies BuildStep;
