import { compileAssembly } from '../compile-assembly.ts';
import type { BuildStep } from '../step.ts';

const output = 'src/neural/wasm.generated.ts';
const FLAGS = ['--enable', 'simd,threads', '--sharedMemory', '--maximumMemory', '65536'];

export default {
  sources: ['src/neural/assembly/*.ts'],
  output,
  run: () => compileAssembly('src/neural/assembly/index.ts', output, FLAGS),
} satisfies BuildStep;
