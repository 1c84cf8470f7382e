import { writeFileSync } from 'node:fs';
import type { BuildStep } from '../step.ts';

const output = 'src/neural/wasm.generated.ts';

/** The kernels become a source module, so that the core needs no file system to load them. */
export default {
  sources: ['src/neural/assembly/*.ts'],
  output,
  async run(): Promise<void> {
    const { main } = await import('assemblyscript/asc');
    const flags = [
      ['--outFile', 'kernels.wasm'],
      ['--optimizeLevel', '3'],
      ['--runtime', 'stub'],
      ['--enable', 'simd,threads'],
      ['--importMemory', '--sharedMemory', '--noAssert'],
      ['--maximumMemory', '65536'],
    ];
    const { error, stderr } = await main(['src/neural/assembly/index.ts', ...flags.flat()], {
      writeFile(_name, wasm) {
        writeFileSync(output, `export const WASM: string = '${Buffer.from(wasm).toString('base64')}';\n`);
      },
    });
    if (error) throw new Error(`The kernels do not compile.\n${stderr}`);
  },
} satisfies BuildStep;
