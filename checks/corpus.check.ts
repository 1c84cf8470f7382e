/** Reads Parquet from other writers, and holds a run's memory to its bounds as the corpus grows tenfold. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { atMost, shared, verify } from './harness.ts';

/** From Linux's own account: `maxRSS` would start at this process's size, which a child inherits. */
const REPORT_MEMORY = `data:text/javascript,import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`;

const folder = mkdtempSync(join(tmpdir(), 'semlens-corpus-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

function semlens(...args: string[]): { output: string; megabytes: number } {
  const options = { encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, 'dist/cli.js', ...args],
    options,
  );
  if (status !== 0) throw new Error(stderr);
  return { output: stdout, megabytes: Number(/VmHWM:\s*(\d+)/.exec(stderr)?.[1]) / 1024 };
}

const PARQUET_FILES = { 'cc100-polars-zstd': 'contents', 'fineweb15-snappy': 'text', 'web100-zstd': 'text' };
for (const [name, field] of Object.entries(PARQUET_FILES)) {
  const filter = (path: string, ...more: string[]): string =>
    semlens('filter', path, '--field', field, '--measure', 'generality', '--min', '3', ...more).output;
  const [original, copy] = [shared(`data/text/${name}.parquet`), join(folder, 'copy.parquet')];
  const records = filter(original);
  filter(original, '-o', copy);
  verify(
    `${name}: the records that filter keeps are unchanged in Parquet`,
    records !== '' && filter(copy) === records,
  );
}

const articles = readFileSync(shared('data/text/onestopenglish.jsonl'));
const [usual, tenfold] = [7, 70].map((copies) => {
  const path = join(folder, `${copies}.jsonl`);
  writeFileSync(path, Buffer.concat(Array(copies).fill(articles)));
  return [1, 2].map((workers) => {
    // When the collector happens to run moves a peak by some megabytes, so the least of three counts.
    const runs = [1, 2, 3].map(() => semlens('diversity', path, '--workers', String(workers)));
    return runs.sort((a, b) => a.megabytes - b.megabytes)[0];
  });
});
verify('two workers give the bytes that one gives', tenfold[0].output === tenfold[1].output);
for (const [index, workers] of ['one worker', 'two workers'].entries()) {
  atMost(`megabytes for 160 MB of JSONL on ${workers}`, tenfold[index].megabytes, 250);
  atMost(
    `memory for 160 MB over that for 16 MB on ${workers}`,
    tenfold[index].megabytes / usual[index].megabytes,
    1.3,
  );
}
