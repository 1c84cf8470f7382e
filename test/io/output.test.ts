import { readdirSync, readFileSync } from 'node:fs';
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

test('a CSV report holds no formula, and keeps negative numbers', async () => {
  const path = file('report.csv', '');
  await writeOutput(path, formatRows([[{ id: '=1+1\n', value: -2 }]], 'csv'));
  expect(readFileSync(path, 'utf8')).toBe('id,value\n"\'=1+1\n",-2\n');
});
