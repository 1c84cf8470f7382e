import { compileAssembly } from '../compile-assembly.ts';
import type { BuildStep } from '../step.ts';

const ENTRY = 'src/diversity/assembly/sweep.ts';

const step: BuildStep = {
  sources: [ENTRY],
  output: 'src/diversity/wasm.generated.ts',
  run: () => compileAssembly(ENTRY, step.output, []),
};

export default step;
