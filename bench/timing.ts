import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { quantile } from '../src/diversity/statistics.ts';
import { benchFile } from './inputs.ts';

/** A program and its arguments. */
export type Command = readonly string[];

export const semlens = (...args: string[]): Command => [process.execPath, 'dist/cli.js', ...args];

/** Runs to the end, with the output thrown away. */
export function run([program, ...args]: Command): void {
  const { status, stderr, error } = spawnSync(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 1 << 28,
  });
  if (status !== 0)
    throw new Error(`${[program, ...args].join(' ').slice(0, 300)} failed: ${error ?? stderr}`);
}

const MOST_ROUNDS = 9;
/** No new round starts after this long. */
const PATIENCE_SECONDS = 3;

/** The median seconds of each contender. They take turns, so that a noisy moment slows them alike. */
export async function race(
  contenders: readonly (() => unknown)[],
  leastRounds: number = 1,
): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  const began = performance.now();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    if (round >= leastRounds && performance.now() - began > PATIENCE_SECONDS * 1000) break;
    for (const [index, contender] of contenders.entries()) {
      const start = performance.now();
      await contender();
      times[index].push((performance.now() - start) / 1000);
    }
  }
  return times.map((seconds) =>
    quantile(
      seconds.sort((a, b) => a - b),
      0.5,
    ),
  );
}

export interface Cost {
  readonly seconds: number;
  readonly megabytes: number;
}

/** Each command's median time and its highest peak of resident memory, which GNU time reports. */
export async function costs(commands: readonly Command[], leastRounds?: number): Promise<Cost[]> {
  const report = benchFile('memory.txt');
  const peaks = commands.map(() => 0);
  const contenders = commands.map((command, index) => (): void => {
    run(['/usr/bin/time', '-f', '%M', '-o', report, ...command]);
    peaks[index] = Math.max(peaks[index], Number(readFileSync(report, 'utf8')) / 1024);
  });
  return (await race(contenders, leastRounds)).map((seconds, index) => ({
    seconds,
    megabytes: peaks[index],
  }));
}

export function duration(seconds: number): string {
  return seconds < 1
    ? `${Number((seconds * 1000).toPrecision(2))} ms`
    : `${Number(seconds.toPrecision(3))} s`;
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** Starts a Markdown table. */
export function printHeader(...cells: string[]): void {
  console.log(
    `\n${cpus().length} × ${cpus()[0].model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n`,
  );
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}
