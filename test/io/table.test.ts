import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { memorySource } from '../../src/io/source.ts';
import { readTable } from '../../src/io/table.ts';

const cellsOf = async (content, name = 't.csv') =>
  (await readTable(memorySource(name, content))).map((row) => row.cells);
const clean = [
  ['a', 'b'],
  ['é', '007'],
  ['x', 'y'],
];

test.each([
  ['commas', 'a,b\né,007\nx,y\n'],
  ['semicolons and CRLF', 'a;b\r\né;007\r\nx;y'],
  ['mixed line ends', 'a,b\r\né,"007"\r\nx,y\n'],
  ['CR alone', 'a,b\ré,007\rx,y\r'],
  ['a title and empty rows', 'My table\n\na;b\né;007\n;\nx;y\n'],
  ['UTF-16', Buffer.from('\uFEFFa\tb\né\t007\nx\ty\n', 'utf16le')],
])('reads %s', async (_, content) => expect(await cellsOf(content)).toEqual(clean));

test('reads gzip, and says when it is cut short', async () => {
  const packed = gzipSync('a,b\né,007\nx,y\n');
  expect(await cellsOf(packed, 't.CSV.gz')).toEqual(clean);
  await expect(cellsOf(packed.subarray(0, 20), 't.csv.gz')).rejects.toThrow(/^t.csv.gz: cannot read/);
});

test('a quote is a character between tabs', async () => {
  expect(await cellsOf('"a\tb"\n"c"\td\n')).toEqual([
    ['"a', 'b"'],
    ['"c"', 'd'],
  ]);
});

test('errors name their line', async () => {
  await expect(cellsOf('a,b\n"x\ny",1\n"open,2\n')).rejects.toThrow(/^t.csv:4: /);
  await expect(cellsOf(Buffer.from('a,b\nc,d\ncaf\xe9,e\n', 'latin1'))).rejects.toThrow(
    /^t.csv:3: not valid UTF-8/,
  );
});

test('cells survive any cutting of the stream', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', ',', '"', '\n') }).map((text) => `x${text}`);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell)), fc.integer({ min: 3, max: 9 }), async (rows, size) => {
      const bytes = Buffer.from(Papa.unparse(rows, { newline: '\n' }));
      async function* chunks() {
        for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
      }
      const read = await readTable({ name: 't', format: 'csv', chunks }, { delimiter: ',' });
      expect(read.map((row) => row.cells)).toEqual(rows);
    }),
  );
});
