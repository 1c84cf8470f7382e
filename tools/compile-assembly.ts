import { writeFileSync } from 'node:fs';

/** Compiles AssemblyScript into a source module, so that the core needs no file system to load it. */
export async function compileAssembly(entry: string, output: string, flags: string[]): Promise<void> {
  const { main } = await import('assemblyscript/asc');
  const common = [
    '--outFile',
    'module.wasm',
    '--optimizeLevel',
    '3',
    '--runtime',
    'stub',
    '--importMemory',
    '--noAssert',
  ];
  const { error, stderr } = await main([entry, ...common, ...flags], {
    writeFile(_name, wasm) {
      writeFileSync(output, `export const WASM: string = '${Buffer.from(wasm).toString('base64')}';\n`);
    },
  });
  if (error) throw new Error(`${entry} does not compile.\n${stderr}`);
}
