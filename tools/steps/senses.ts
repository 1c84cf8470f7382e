import { compileAssembly } from '../compile-assembly.ts';
import type { BuildStep } from '../step.ts';

const FOLDER = 'src/diversity/senses';

const step: BuildStep = {
  sources: [`${FOLDER}/assembly/*.ts`, `${FOLDER}/layout.ts`],
  output: `${FOLDER}/wasm.generated.ts`,
  run: () => compileAssembly(`${FOLDER}/assembly/index.ts`, step.output, ['--enable', 'simd']),
};

export default step;
