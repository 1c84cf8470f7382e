import { serve } from '../checks/served.ts';
import { graphCases, textCases } from './cases.ts';
import { duration, printHeader, printRow, race, run, semlens } from './timing.ts';

const SUITES = [
  { cases: textCases, unit: 'bytes', sizes: [100, 1_000_000, 10_000_000] },
  { cases: graphCases, unit: 'facts', sizes: [300, 5000, 50_000] },
];

/** Every command, or those named, through the library, the command line and HTTP, on a small, a usual and a tenfold input. */
export async function benchInterfaces(only: readonly string[]): Promise<void> {
  const server = await serve();
  printHeader('Command', 'Input', 'Library', 'Command line', 'HTTP');
  for (const { cases, unit, sizes } of SUITES) {
    for (const size of sizes) {
      for (const [name, make] of Object.entries(await cases(size, server.url))) {
        if (only.length > 0 && !only.includes(name)) continue;
        const { library, args, http } = await make();
        const seconds = await race([library, () => run(semlens(...args)), ...(http ? [http] : [])]);
        printRow(
          `\`${name}\``,
          `${size.toLocaleString('en')} ${unit}`,
          ...seconds.map(duration),
          ...(http ? [] : ['']),
        );
      }
    }
  }
  server.stop();
}
