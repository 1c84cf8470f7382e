import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readDocuments } from '../../src/io/documents/read-documents.ts';
import { exactJson, parseExactJson } from '../../src/io/exact-json.ts';
import { mangled } from '../mangle.ts';
import { file, scratch, semlens } from '../sandbox.ts';
import { jsonl, read, trickle, xlsx } from './samples.ts';

const records = [
  { id: 'a', text: 'A café, "open"; late.' },
  { id: 'b', text: 'Two\nlines' },
];
const lines = jsonl(records);
const rows = records.map(({ id, text }) => [id, text]);

async function all(input, options?) {
  const documents = [];
  for await (const document of readDocuments(input, options)) documents.push(document);
  return documents;
}

/** A zstd frame of one raw block. */
function zstd(text: string) {
  const bytes = Buffer.from(text);
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

test.each([
  ['a.jsonl', lines],
  ['windows.NDJSON', `\uFEFF${lines.replaceAll('\n', '\r\n\r\n')}`],
  ['utf16.jsonl', Buffer.from(`\uFEFF${lines}`, 'utf16le')],
  ['two-members.jsonl.gz', Buffer.concat([gzipSync(lines.slice(0, 9)), gzipSync(lines.slice(9))])],
  ['padded.jsonl.gz', Buffer.concat([gzipSync(lines), Buffer.alloc(200_000)])],
  ['a.jsonl.zst', zstd(lines)],
  ['array.json', JSON.stringify(records, null, 2)],
  ['pretty-objects.json', records.map((record) => JSON.stringify(record, null, 2)).join('\n')],
  ['lines-as-spark-names-them.json', lines],
  ['misnamed-array.jsonl', JSON.stringify(records, null, 2)],
  ['old-mac.jsonl', lines.replaceAll('\n', '\r')],
  ['part-00000', lines],
  ['a.csv', Papa.unparse([['id', 'text'], ...rows])],
  ['titled.csv', `Text\n\n${Papa.unparse([['ID', ' Text'], [], ...rows], { delimiter: ';' })}`],
  [
    'joined.csv',
    `sep=;\r\n${rows.map((row) => Papa.unparse([['id', 'text'], row], { delimiter: ';' })).join('\r\n')}`,
  ],
  ['quoted.tsv', Papa.unparse([['id', 'text'], ...rows], { delimiter: '\t' })],
  ['a.xlsx', xlsx({ Notes: [['nothing']], Data: [['Survey'], ['Id', 'TEXT'], ...rows] })],
])('%s gives the same records', async (name, content) => {
  const { documents, errors } = await read(name, content);
  expect(errors).toEqual([]);
  expect(documents.map(({ id, text }) => ({ id, text }))).toEqual(records);
});

test('a zstd window past the limit is refused', async () => {
  const frame = zstd(lines);
  // In place of the content's size, a window of 2^28 bytes.
  frame.set([0, 18 << 3], 4);
  expect((await read('a.jsonl.zst', frame)).errors).toEqual([expect.stringContaining('--long')]);
});

describe('JSON', () => {
  test('each kind of bad line is named, and costs only itself', async () => {
    const content = Buffer.concat([
      Buffer.from('{"text": cut\n{"text":"one"}\n{"body":"x","meta":{"url":1}}\n42\n{"text":null}\n'),
      Buffer.from('{"text":"caf\xe9"}\n', 'latin1'),
      Buffer.from(`{"text":"x","deep":${'['.repeat(2000)}${']'.repeat(2000)}}\n{"text":"two"}`),
    ]);
    const { ids, errors } = await read('a.jsonl', content);
    expect(ids).toEqual(['a.jsonl:2', 'a.jsonl:8']);
    expect(errors).toEqual([
      expect.stringMatching(/^a.jsonl:1: not valid JSON/),
      expect.stringMatching(/^a.jsonl:3: no field "text". It has "body", "meta.url"/),
      expect.stringMatching(/^a.jsonl:4: expected an object/),
      expect.stringMatching(/^a.jsonl:5: the field "text" is null/),
      expect.stringMatching(/^a.jsonl:6: not valid UTF-8/),
      expect.stringMatching(/^a.jsonl:7: nested deeper/),
    ]);
  });

  test('without onError the first bad record is thrown', async () => {
    await expect(all(trickle('jsonl', '{"text":"a"}\n{', 5))).rejects.toMatchObject({
      name: 'InputError',
      line: 2,
    });
  });

  test('a field may be nested, and an id may be 0 or too large for a double', async () => {
    const content = '{"id":0,"a":{"b":"x"}}\n{"id":12345678901234567891,"a.b":"y"}\n';
    expect(await read('a.jsonl', content, { field: 'a.b' })).toMatchObject({
      texts: ['x', 'y'],
      ids: [0, '12345678901234567891'],
    });
  });

  test('an array that is cut short gives its whole records, then an error', async () => {
    expect(await read('a.json', '[{"text":"a"},{"text":"b"},\n{"text":"c')).toMatchObject({
      ids: ['a.json#1', 'a.json#2'],
      errors: [expect.stringMatching(/^a.json:2: .*cut short/)],
    });
  });

  test('prose that starts with a bracket is prose', async () => {
    for (const text of ['[1] A note.', '{curly} words', ''])
      expect((await read('stdin', text)).texts).toEqual([text]);
  });

  test('records survive any cutting of the stream', async () => {
    const record = fc.record({
      text: fc.string({ unit: fc.constantFrom(...'"\\{}[],\né😀') }),
      more: fc.jsonValue(),
    });
    await fc.assert(
      fc.asyncProperty(fc.array(record), fc.integer({ min: 1, max: 20 }), async (given, size) => {
        const expected = JSON.parse(JSON.stringify(given));
        for (const source of [
          trickle('json', JSON.stringify(given, null, 1), size),
          trickle('jsonl', jsonl(given), size),
        ]) {
          expect((await all(source)).map(({ fields }) => exactJson(fields))).toEqual(
            expected.map(JSON.stringify),
          );
        }
      }),
    );
  });

  test('large integers come back digit for digit, and digits in strings stay text', () => {
    fc.assert(
      fc.property(fc.bigInt(), (integer) => {
        const json = `{"n":[${integer},1.5e+300],"s":"\\"${integer}\\\\"}`;
        expect(exactJson(parseExactJson(json))).toBe(json);
      }),
    );
  });
});

describe('tables', () => {
  test('a bad row costs only itself', async () => {
    const content = Buffer.from(
      'id,text\n1,"a" b\n2,fine\n3,one, two\n4,caf\xe9\n5\n6,"open\n7,last\n',
      'latin1',
    );
    const { ids, errors } = await read('a.csv', content);
    expect(ids).toEqual(['2', '7']);
    expect(errors.map((message) => message.split(':')[1])).toEqual(['2', '4', '5', '6', '7']);
  });

  test('quotes that merely start a cell of a TSV file join no rows', async () => {
    const texts = ['"Well, yes, no', 'so, he said"', '"Go," she said'];
    expect((await read('a.tsv', `text\tn\n${texts.join('\t1\n')}\t1\n`)).texts).toEqual(texts);
  });

  test('one column of prose is not split at its semicolons', async () => {
    expect((await read('a.csv', 'text\na; b; c\nd; e; f\n')).texts).toEqual(['a; b; c', 'd; e; f']);
  });

  test('a table that Excel saved passes through filter byte for byte', () => {
    const table = '\uFEFF"id";text\r\n007;"A café; a ""dog""."\r\n';
    expect(semlens(['filter', file('excel.csv', table), '--measure', 'nouns', '--min', '1']).stdout).toBe(
      table,
    );
  });

  test('a missing column is one error, which names the others', async () => {
    expect((await read('a.csv', 'id,body\n1,x\n2,y\n')).errors).toEqual([
      expect.stringContaining('It has "id", "body"'),
    ]);
  });

  test('a stray cell far down costs nothing, and one far to the right of many rows is refused', async () => {
    const rows = [['text'], ['a']];
    rows[999_999] = ['b'];
    expect((await read('a.xlsx', xlsx({ Far: rows }))).ids).toEqual(['a.xlsx:2', 'a.xlsx:1000000']);
    const stray = '<row r="3000"><c r="XFD3000"><v>1</v></c></row>';
    expect((await read('a.xlsx', xlsx({ Wide: new Array(2000).fill(['text']) }, stray))).errors).toEqual([
      expect.stringContaining('span more than'),
    ]);
  });

  test.each([
    [0.25, 'General', '0.25'],
    [12, '[Red]0.0', '12'],
    [45323, 'dd.mm.yyyy', '2024-02-01'],
    [45323.604166666664, 'm/d/yy h:mm', '2024-02-01T14:30:00'],
  ])('the cell %d in the format %s reads %s', async (number, format, value) => {
    const { documents } = await read(
      'a.xlsx',
      xlsx({
        Data: [
          ['text', 'value'],
          ['a', [number, format]],
        ],
      }),
    );
    expect(documents[0].fields).toEqual({ text: 'a', value });
  });

  test('a cell that is merged downward holds for each of its rows', async () => {
    const rows = [
      ['', 'Survey'],
      ['', 'group', 'text'],
      ['', 'A', 'a'],
      ['', '', 'b'],
      ['', '', 'c'],
    ];
    const merges = '<mergeCells><mergeCell ref="B1:C1"/><mergeCell ref="B3:B4"/></mergeCells>';
    expect(
      (await read('a.xlsx', xlsx({ Data: rows }, merges))).documents.map(({ fields }) => fields),
    ).toEqual([
      { group: 'A', text: 'a' },
      { group: 'A', text: 'b' },
      { group: '', text: 'c' },
    ]);
  });

  test('a chart sheet and formatted blank cells far away change nothing', async () => {
    const blank = '<row r="1000000"><c r="XFD1000000" s="0"/></row>';
    const parts = unzipSync(xlsx({ Chart: [], Data: [['text'], ['a']] }, blank));
    const links = 'xl/_rels/workbook.xml.rels';
    parts[links] = strToU8(strFromU8(parts[links]).replace('/worksheet', '/chartsheet'));
    expect(await read('a.xlsx', zipSync(parts))).toMatchObject({ texts: ['a'], errors: [] });
  });

  test('all sheets with the column are read', async () => {
    const book = xlsx({ May: [['text'], ['a']], June: [['text'], ['b']] });
    expect((await read('a.xlsx', book)).ids).toEqual(['a.xlsx[May]:2', 'a.xlsx[June]:2']);
  });
});

test('a format that is not read is named, and never scored as text', async () => {
  expect((await read('a.RTF', '{\\rtf1 A dog.}')).errors).toEqual([
    expect.stringContaining('Save it as docx'),
  ]);
  expect((await read('locked.xlsx', Buffer.from('d0cf11e0a1b11ae1', 'hex'))).errors).toEqual([
    expect.stringContaining('password'),
  ]);
});

test('no input makes a reader crash', async () => {
  const piece = fc.constantFrom(...'{}[]",:\\\t\n\r 1', 'text', '{"text":"a"}', '# newdoc\n', '\xff');
  const format = fc.constantFrom(
    'json',
    'jsonl',
    'csv',
    'tsv',
    'conllu',
    'xlsx',
    'docx',
    'parquet',
    'gz',
    'zst',
    'html',
  );
  await fc.assert(
    fc.asyncProperty(format, fc.array(piece, { maxLength: 40, size: 'max' }), async (extension, pieces) => {
      const { errors } = await read(`f.${extension}`, Buffer.from(pieces.join(''), 'latin1'));
      for (const message of errors) expect(message).toMatch(/^f\./);
    }),
    { numRuns: 1000 },
  );
});

test('a workbook with mangled XML is read or clearly refused', async () => {
  const rows = [
    ['id', 'text'],
    [[45323, 'yyyy'], 'a'],
    [2, 'b'],
  ];
  const parts = unzipSync(xlsx({ Data: rows }, '<mergeCell ref="A2:A3"/>'));
  const pieces = [...'<>/"=:-09AZ e', '<c>', '<row>', '<v>', '<t>', '<si>', ' t="s"', '1e999'];
  const books = Object.entries(parts).map(([name, xml]) =>
    mangled(strFromU8(xml), pieces).map((text) => zipSync({ ...parts, [name]: strToU8(text) }, { level: 0 })),
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(...books), async (book) => {
      for (const message of (await read('a.xlsx', book)).errors) expect(message).toMatch(/^a\.xlsx/);
    }),
    { numRuns: 300 },
  );
});

test('folders and globs give their documents in order, and say what they leave out', async () => {
  for (const name of ['b.txt', 'a/c.md', '.hidden.txt', '_SUCCESS', 'photo.png'])
    file(`corpus/${name}`, name);
  const warnings = [];
  const onWarning = ({ message }) => warnings.push(message);
  const texts = async (input) => (await all(input, { onWarning })).map(({ text }) => text);
  expect(await texts(`${scratch}/corpus`)).toEqual(['a/c.md', 'b.txt']);
  expect(warnings).toEqual([expect.stringMatching(/unknown format: \S+photo.png\.$/)]);
  expect(await texts([`${scratch}/corpus/*.txt`, `${scratch}/corpus/**/*.md`])).toEqual(['b.txt', 'a/c.md']);
  await expect(all(`${scratch}/corpus/*.pdf`)).rejects.toThrow('no file matches');
  await expect(all(`${scratch}/absent.txt`)).rejects.toThrow('no such file');
});
