import { copyFile } from 'node:fs/promises';
import type { BuildStep } from '../step.ts';

const TABLE = 'src/diversity/senses/speech-senses.tsv';

const step: BuildStep = {
  sources: [TABLE],
  output: 'dist/assets/speech-senses.tsv',
  run: () => copyFile(TABLE, step.output),
};

export default step;
