import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import type { BuildStep } from '../step.ts';

export default {
  sources: ['web/**', 'src/**/*.ts', 'examples/**'],
  output: 'dist/web/index.html',
  async run() {
    rmSync('dist/web', { recursive: true, force: true });
    await build({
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
      format: 'esm',
      target: 'es2023',
      logLevel: 'error',
    });
  },
} satisfies BuildStep;
