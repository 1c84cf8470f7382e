import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cliPath, file, scratch, semlens } from '../sandbox.ts';
import { jsonl } from './samples.ts';

const records = (count) =>
  jsonl(Array.from({ length: count }, (_, id) => ({ id, text: 'The dog saw a river.' })));
const visible = (folder) => readdirSync(folder).filter((name) => !name.startsWith('.'));
const contents = (folder) => visible(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

test('a run that is killed leaves only whole shards, and a rerun finishes the others', async () => {
  file('killed/a.jsonl', records(5));
  const large = file('killed/b.jsonl', records(20_000));
  const [input, output] = [join(scratch, 'killed'), join(scratch, 'resumed')];
  mkdirSync(output);
  const child = spawn(process.execPath, [cliPath, 'diversity', input, '-o', output, '--workers', '1']);
  const watcher = watch(output, (_, name) => name?.startsWith('.b.jsonl') && child.kill('SIGKILL'));
  expect((await once(child, 'close'))[1]).toBe('SIGKILL');
  watcher.close();
  expect(visible(output)).toEqual(['a.jsonl']);
  const first = statSync(join(output, 'a.jsonl')).ino;

  appendFileSync(join(output, '.semlens-manifest.jsonl'), '{"version":1,"sha');
  expect(semlens(['diversity', input, '-o', output]).stderr).toContain('Skipped 1 finished shard of 2');
  expect(statSync(join(output, 'a.jsonl')).ino).toBe(first);
  expect(readdirSync(output)).toEqual(['.semlens-manifest.jsonl', 'a.jsonl', 'b.jsonl']);
  expect(contents(output)[1][1]).toBe(semlens(['diversity', large]).stdout);
  expect(semlens(['diversity', input, '-o', output]).stderr).toContain('Skipped 2');
});

test('a shard is made again when its input, its output or the options change', () => {
  const input = join(scratch, 'changing');
  for (const name of ['a', 'b', 'c']) file(`changing/${name}.jsonl`, records(1));
  const output = join(input, 'scores');
  const run = (...options) => semlens(['diversity', input, '-o', `${output}/`, ...options]).stderr;
  run();
  file('changing/a.jsonl', records(2));
  file('changing/scores/b.jsonl', 'damaged');
  expect(run()).toContain('Skipped 1 finished shard of 3');
  expect(contents(output).map(([, content]) => content.match(/"diversity"/g).length)).toEqual([2, 1, 1]);
  expect(run('--ignore', 'dog')).toBe('');
});

test('a rerun reports the counts and the bad records of the shards that it skips', () => {
  file('mixed/deep/a.jsonl.gz', gzipSync(`${records(2)}{\n{"text":""}\n`));
  file('mixed/cut.jsonl.gz', gzipSync(records(9)).subarray(0, -4));
  const [kept, rejects] = [join(scratch, 'kept/'), join(scratch, 'rejects/')];
  for (const _ of ['first', 'second']) {
    const { status, stderr } = semlens([
      'filter',
      join(scratch, 'mixed'),
      '--measure',
      'nouns',
      '-o',
      kept,
      '--rejects',
      rejects,
    ]);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/(?=.*cut.jsonl.gz)(?=.*a.jsonl.gz).*Kept 2 of 3/s),
    ]);
  }
  expect(visible(kept)).toEqual(['deep']);
  expect(gunzipSync(readFileSync(join(kept, 'deep/a.jsonl.gz'))).toString()).toBe(records(2));
  expect(gunzipSync(readFileSync(join(rejects, 'deep/a.jsonl.gz'))).toString()).toBe('{"text":""}\n');
});

test('no shard replaces an input', () => {
  const input = file('own/a.jsonl', records(1));
  expect(semlens(['diversity', input, '-o', join(scratch, 'own')]).status).toBe(2);
  expect(readFileSync(input, 'utf8')).toBe(records(1));
});
