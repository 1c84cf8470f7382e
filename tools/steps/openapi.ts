import { writeFileSync } from 'node:fs';
import type { BuildStep } from '../step.ts';

export default {
  sources: ['tools/openapi.ts', 'src/**/*.ts'],
  output: 'dist/assets/openapi.json',
  async run() {
    const { OPENAPI_DOCUMENT } = await import('../openapi.ts');
    writeFileSync(this.output, JSON.stringify(OPENAPI_DOCUMENT));
  },
} satisfies BuildStep;
