import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { file, scratch, semlens } from '../sandbox.ts';
import { read } from './samples.ts';

const optional = { repetition_type: 'OPTIONAL' };
const string = { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
const schema = [
  { name: 'root', num_children: 5 },
  { name: 'id', type: 'INT64', ...optional },
  { name: 'Text', ...string, ...optional },
  { name: 'at', type: 'INT64', converted_type: 'TIMESTAMP_MICROS', ...optional },
  { name: 'price', type: 'INT64', converted_type: 'DECIMAL', scale: 2, precision: 18, ...optional },
  { name: 'votes', converted_type: 'MAP', num_children: 1, ...optional },
  { name: 'key_value', repetition_type: 'REPEATED', num_children: 2 },
  { name: 'key', type: 'INT32', repetition_type: 'REQUIRED' },
  { name: 'value', ...string, ...optional },
];
const columns = {
  id: [9007199254740993n, 2n, 3n],
  Text: ['A dog.', '', null],
  at: [1700000000123456n, null, 0n],
  price: [-123456789012345678n, null, 1n],
  votes: [new Map([[7, 'x']]), null, new Map()],
};
const write = (data, options) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: Object.entries(data).map(([name, data]) => ({ name, data })),
      ...options,
    }),
  );
const input = file('rich.parquet', write(columns, { schema, kvMetadata: [{ key: 'note', value: 'kept' }] }));
const bytesOf = (path) => new Uint8Array(readFileSync(path)).buffer;

test('rows keep their order across pages and row groups', async () => {
  const text = Array.from({ length: 3000 }, (_, row) => `é${'x'.repeat(row % 300)}${row}`);
  const kind = text.map((_, row) => (row % 7 === 0 ? null : `kind ${row % 3}`));
  const { documents } = await read(
    'a.parquet',
    write({ text, kind }, { pageSize: 5000, rowGroupSize: 1100 }),
  );
  expect(documents.map(({ fields }) => fields)).toEqual(
    text.map((_, row) => ({ text: text[row], kind: kind[row] })),
  );
  expect(documents[2999].id).toBe('a.parquet:3000');
});

test('a file cut short, or without the column, is one error', async () => {
  const whole = readFileSync(input);
  expect((await read('a.parquet', whole.subarray(0, 300))).errors).toEqual([
    expect.stringContaining('as Parquet'),
  ]);
  expect((await read('a.parquet', whole, { field: 'body' })).errors).toEqual([
    expect.stringContaining('"id", "Text"'),
  ]);
});

test('filter keeps the schema and every digit', () => {
  const [kept, rejects] = [join(scratch, 'kept.parquet'), join(scratch, 'rejects.parquet')];
  const { status, stderr } = semlens([
    'filter',
    input,
    '--measure',
    'nouns',
    '-o',
    kept,
    '--rejects',
    rejects,
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('rich.parquet:3: ')]);
  for (const path of [kept, rejects]) {
    const { schema, key_value_metadata } = parquetMetadata(bytesOf(input));
    expect(parquetMetadata(bytesOf(path))).toMatchObject({ schema, key_value_metadata, num_rows: 1n });
  }
  expect(semlens(['filter', kept, '--measure', 'nouns']).stdout).toBe(
    '{"id":9007199254740993,"Text":"A dog.","at":"2023-11-14T22:13:20.123456Z","price":"-1234567890123456.78","votes":{"7":"x"}}\n',
  );
});

test('annotating adds one struct column', async () => {
  const output = join(scratch, 'annotated.parquet');
  semlens(['diversity', input, '--annotate', '-o', output]);
  expect(await parquetReadObjects({ file: bytesOf(output) })).toMatchObject([
    { id: 9007199254740993n, semlens: { nouns: 1n, dominantNoun: 'dog' } },
    { id: 2n, semlens: { diversity: null, reason: 'no countable noun' } },
  ]);
});

test('the types of JSON records are found from all of them', async () => {
  const output = join(scratch, 'converted.parquet');
  const lines =
    '{"text":"A dog.","n":1,"mixed":1}\n{"text":"A cat.","n":1.5,"mixed":"a","late":{"tags":["x"]}}\n';
  semlens(['filter', '--measure', 'nouns', '-o', output], lines);
  expect(await parquetReadObjects({ file: bytesOf(output) })).toMatchObject([
    { n: 1, mixed: '1' },
    { n: 1.5, mixed: 'a', late: { tags: ['x'] } },
  ]);
});
