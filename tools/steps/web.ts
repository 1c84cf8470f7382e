import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licencesOf } from '../licences.ts';
import type { BuildStep } from '../step.ts';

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
