import { readdirSync, readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { writeOutput } from '../../src/io/output.ts';
import { formatRows } from '../../src/io/rows.ts';
import { file, scratch } from '../sandbox.ts';

test('a failed write leaves the old file and nothing else', async () => {
  const path = file('out.jsonl', 'old');
  function* failing() {
    yield 'new';
    throw new Error('bad input');
  }
  await expect(writeOutput(path, failing())).rejects.toThrow('bad input');
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(scratch)).toEqual(['out.jsonl']);
});

test('a table aligns figures on the right, carries its widths over, and disarms control characters', async () => {
  const batches = [
    [
      { name: 'heron', count: 1, score: 0.5, rounded: '0.50' },
      { name: 'eel\x1b', count: 12, score: null, rounded: '10.25' },
    ],
    [{ name: 'a\nb', count: 3, score: 1, rounded: null }],
  ];
  expect((await text(formatRows(batches, 'table'))).split('\n')).toEqual([
    'name   count   score  rounded',
    'heron      1  0.5000     0.50',
    'eel\uFFFD      12       -    10.25',
    'a b        3  1.0000        -',
    '',
  ]);
});

test('a CSV report holds no formula, and keeps negative numbers', async () => {
  const path = file('report.csv', '');
  await writeOutput(path, formatRows([[{ id: '=1+1\n', value: -2 }]], 'csv'));
  expect(readFileSync(path, 'utf8')).toBe('id,value\n"\'=1+1\n",-2\n');
});
