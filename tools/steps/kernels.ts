import { writeFileSync } from 'node:fs';
import type { BuildStep } from '../step.ts';

const FLAGS =
  '--outFile module.wasm --optimizeLevel 3 --runtime stub --importMemory --noAssert --enable simd';
const SHARED_MEMORY = '--enable threads --sharedMemory --maximumMemory 65536';

/** Compiles a folder's AssemblyScript into a source module, so that the core needs no file system to load it. */
function kernel(folder: string, entry: string = 'index', flags: string = ''): BuildStep {
  const output = `${folder}/wasm.generated.ts`;
  return {
    sources: [`${folder}/assembly/*.ts`, `${folder}/layout.ts`],
    output,
    async run() {
      const { main } = await import('assemblyscript/asc');
      const { error, stderr } = await main(
        [`${folder}/assembly/${entry}.ts`, ...`${FLAGS} ${flags}`.trim().split(' ')],
        {
          writeFile(_name, wasm) {
            writeFileSync(output, `export const WASM: string = '${Buffer.from(wasm).toString('base64')}';\n`);
          },
        },
      );
      if (error) throw new Error(`${folder}/assembly does not compile.\n${stderr}`);
    },
  };
}

export default [
  kernel('src/language'),
  kernel('src/diversity', 'sweep'),
  kernel('src/diversity/senses'),
  kernel('src/neural', 'index', SHARED_MEMORY),
];
