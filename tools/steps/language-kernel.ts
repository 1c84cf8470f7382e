import { compileAssembly } from '../compile-assembly.ts';
import type { BuildStep } from '../step.ts';

const output = 'src/language/wasm.generated.ts';

export default {
  sources: ['src/language/assembly/*.ts', 'src/language/layout.ts'],
  output,
  run: (): Promise<void> => compileAssembly('src/language/assembly/index.ts', output, ['--enable', 'simd']),
} satisfies BuildStep;
