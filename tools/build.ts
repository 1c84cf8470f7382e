import { chmodSync, cpSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import type { BuildStep } from './step.ts';

const modified = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

cpSync('weights', 'dist/assets', { recursive: true });

for (const path of globSync('tools/steps/*.ts').sort()) {
  const step: BuildStep = (await import(pathToFileURL(path).href)).default;
  if (globSync([path, ...step.sources]).every((source) => modified(source) < modified(step.output))) continue;
  mkdirSync(dirname(step.output), { recursive: true });
  await step.run();
}

// A few chunks load much faster than a module per source file, and each command loads only its own.
rmSync('dist/chunks', { recursive: true, force: true });
await build({
  entryPoints: { index: 'src/index.ts', cli: 'src/cli/main.ts', worker: 'src/io/worker.ts' },
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  logLevel: 'error',
});
chmodSync('dist/cli.js', 0o755);

// The browser platform makes any Node built-in in the text half a build error.
await build({
  entryPoints: ['src/browser.ts'],
  outfile: 'dist/browser.js',
  bundle: true,
  format: 'esm',
  platform: 'browser',
  target: 'es2023',
  logLevel: 'error',
});
