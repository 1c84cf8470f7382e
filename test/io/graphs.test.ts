import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError, UsageError } from '../../src/core/errors.ts';
import { Graph } from '../../src/graph/graph.ts';
import { packGraph, unpackGraph } from '../../src/graph/packed.ts';
import { readFacts, readFeatures, readGraph } from '../../src/io/graphs/read.ts';
import { formatFacts, GRAPH_OUTPUT_FORMATS, writeGraph } from '../../src/io/graphs/write.ts';
import { formatRows } from '../../src/io/rows.ts';
import { memorySource } from '../../src/io/source.ts';
import { file } from '../sandbox.ts';

const FACTS = [
  ['Dimitar', 'married_to', 'Daniela'],
  ['Daniela', 'lives_in', 'Ravda'],
];
const joined = (separator, end = '\n') => FACTS.map((fact) => fact.join(separator) + end).join('');
const factOf = ([subject, relation, object]) => ({ subject, relation, object });
const read = async (name, content, options?) =>
  (await readFacts(memorySource(name, content), options)).map(({ subject, relation, object }) => [
    subject,
    relation,
    object,
  ]);

async function text(chunks) {
  let all = '';
  for await (const chunk of chunks) all += chunk;
  return all;
}

describe('reading facts', () => {
  it.each([
    ['g.tsv', joined('\t')],
    ['g.txt', `\uFEFF${joined('\t', '\r\n')}`],
    ['g.tsv', Buffer.from(`\uFEFF${joined('\t')}`, 'utf16le')],
    ['g.tsv.gz', gzipSync(joined('\t'))],
    ['g.tsv', `# a comment\n\n${joined('\t', '\t\n\n')}`],
    ['g.tsv', `People\n\nHead\tRelation\tTail\n${joined('\t')}Head\tRelation\tTail\n`],
    [
      'g.tsv',
      `"subject"\t"predicate"\t"object"\n"Dimitar"\t"married_to"\t"Daniela"\nDaniela\t"lives_in"\tRavda`,
    ],
    ['g.csv', `source,target,weight,type\nDimitar,Daniela,1,married_to\n,,3,\nDaniela,Ravda,2,lives_in`],
    ['g.csv', `Person,Relation,Other\n${joined(',')}`],
    ['g.csv', joined(';')],
    ['g.csv', joined(', ')],
    ['g.csv', `subject; relation; object\n${joined('; ')}`],
    ['stdin', joined(',')],
    ['stdin', FACTS.map((fact) => JSON.stringify(factOf(fact))).join('\n')],
    ['g.jsonl', FACTS.map((fact) => JSON.stringify(fact)).join('\n\n')],
    ['g.json', JSON.stringify(FACTS.map(factOf), null, '\t')],
    [
      'stdin',
      '# People\r\n@prefix : <urn:semlens:> .\n:Dimitar\t:married_to :Daniela . :Daniela :lives_in :Ravda .',
    ],
  ])('reads %s: %j', async (name, content) => {
    expect(await read(name, content)).toEqual(FACTS);
  });

  it('keeps names verbatim', async () => {
    const odd = [
      ['nan', 'r_inverse', '007'],
      ['"quoted"', 'it\'s, "here"', ' Равда '],
      ['#1', 'null', '__proto__'],
    ];
    expect(await read('g.tsv', odd.map((fact) => fact.join('\t')).join('\n'))).toEqual(odd);
  });

  it('lets options settle the header and the columns', async () => {
    expect(await read('g.tsv', 'head\trelation\ttail', { header: false })).toEqual([
      ['head', 'relation', 'tail'],
    ]);
    expect(await read('g.tsv', `who\thow\twhom\n${joined('\t')}`, { header: true })).toEqual(FACTS);
    expect(await read('g.csv', 'n,Who,whom,how\n1,a,b,r', { columns: ['who', 'how', 'whom'] })).toEqual([
      ['a', 'r', 'b'],
    ]);
    expect(await read('g.csv', '1,a,b,r', { columns: [2, 4, 3] })).toEqual([['a', 'r', 'b']]);
    await expect(read('g.csv', 'a,b,c', { columns: [1, 2] })).rejects.toThrow(UsageError);
  });

  it.each([
    ['g.tsv', 'a\tr\tb\na\tr\tb\tc\td', /g.tsv:2: expected 3 columns, found 5.*`columns`/],
    ['g.tsv', 'a r b\na\tr\tb', /g.tsv:1: expected 3 columns, found 1/],
    ['g.tsv', 'a\tr\tb\n\na\t\tb', /g.tsv:3: the relation is empty/],
    ['g.jsonl', '{"subject":"a","relation":"r","object":"b"}\n{"subject":', /g.jsonl:2: not valid JSON/],
    [
      'g.jsonl',
      '{"subject":9007199254740993,"relation":"r","object":"b"}',
      /g.jsonl:1: the subject is not a name/,
    ],
    ['g.jsonl', '{"who":"a"}', /g.jsonl:1: expected the keys subject, relation, object/],
    ['g.nt', '<a:a> <a:r> <a:b> .\n<a:a> <a:r> .', /g.nt:2: not valid N-Triples/],
    ['g.owl', '<rdf:RDF/>', /reads no graphs from .owl files/],
  ])('names the place and the cause in %s: %j', async (name, content, message) => {
    await expect(read(name, content)).rejects.toThrow(message);
  });

  it('meets any text with facts or an InputError', async () => {
    const unit = fc.constantFrom(
      ...'ab\t\t\n\n,;"\\{}[]:<>.#@_ \r',
      'subject',
      'relation',
      'object',
      'sentence',
    );
    const names = fc.constantFrom('g.tsv', 'g.csv', 'g.jsonl', 'g.json', 'g.ttl', 'g.nt', 'stdin');
    await fc.assert(
      fc.asyncProperty(names, fc.string({ unit, maxLength: 40, size: 'max' }), async (name, content) => {
        await read(name, content).catch((error) => expect(error).toBeInstanceOf(InputError));
      }),
      { numRuns: 500 },
    );
  });
});

describe('reading a graph', () => {
  it('joins files, counts a repeated fact once, and keeps their blank nodes apart', async () => {
    const blank = memorySource('b.nt', '_:b <a:r> <a:x> .');
    const graph = await readGraph([
      file('a.tsv', joined('\t')),
      memorySource('b.csv', joined(',')),
      blank,
      blank,
    ]);
    expect([graph.size, graph.duplicates]).toEqual([4, 2]);
  });

  it('takes literals as features', async () => {
    const graph = await readGraph(
      memorySource('g.ttl', '<a:x> a <a:Bird> ; <a:mass> 1.5 ; <a:call> "honk"@en .'),
    );
    expect(graph.entities.all).toEqual(['a:x', 'a:Bird']);
    expect(graph.features.map(({ value }) => value)).toEqual([1.5, 'honk']);
  });

  it.each(['jsonl', 'csv', 'tsv'])(
    "keeps the sentences of extract's %s, also when packed",
    async (format) => {
      const quote = { sentence: '- He said "so",\nand left.', file: 'a.txt', start: 3, end: 28 };
      const rows = [factOf(['-He', 'said', 'so']), factOf(['He', 'left', ''])].map((fact) => ({
        ...fact,
        ...quote,
      }));
      const graph = await readGraph(memorySource(`facts.${format}`, await text(formatRows([rows], format))));
      expect(graph.size).toBe(1);
      expect(unpackGraph(packGraph(graph)).quotesOf(rows[0])).toEqual([quote]);
      expect(Graph.fromFacts(rows).quotes).toEqual(graph.quotes);
    },
  );
});

describe('reading features', () => {
  const values = async (content, name = 'f.tsv') =>
    (await readFeatures(memorySource(name, content))).map(({ value }) => value);

  it('tells numbers, dates, categories and missing values apart', async () => {
    const cells = ['255', '-1e3', '"+0.5"^^<xsd:decimal>', '2001-07-01', 'white', '', 'NA', '#DIV/0!'];
    const content = `Entity\tAttribute\tValue\n${cells.map((cell) => `swan\tx\t${cell}`).join('\n')}`;
    expect(await values(content)).toEqual([255, -1000, 0.5, 2001.5, 'white']);
  });

  it('reads a table with a column for each attribute', async () => {
    expect(await readFeatures(memorySource('f.csv', 'colour,red,green,blue\nTeal,0,128,\n'))).toEqual([
      { entity: 'Teal', attribute: 'red', value: 0 },
      { entity: 'Teal', attribute: 'green', value: 128 },
    ]);
  });

  it('finds a column that is headed entity, wherever it stands', async () => {
    expect(await readFeatures(memorySource('f.csv', 'mass,Entity\n3,Teal\n'))).toEqual([
      { entity: 'Teal', attribute: 'mass', value: 3 },
    ]);
  });

  it('does not guess what a comma in a number means, or the order of a date', async () => {
    await expect(values('swan;mass;1,250', 'f.csv')).rejects.toThrow(/f.csv:1: the comma/);
    await expect(values('swan;seen;03/04/2020', 'f.csv')).rejects.toThrow(/year first/);
  });
});

describe('writing facts', () => {
  const awkward = [
    'subject',
    'relation',
    'object',
    'head',
    's',
    'p',
    'o',
    '"a"',
    '"relation"',
    '[[',
    '@prefix a: <b>',
    "'=1",
    '=1',
    "'-1",
    ' ',
    '#',
    '_:b',
    'a:b',
    'urn:semlens:a',
    '{"a',
    '\uFEFFa',
    'a\r',
  ];
  const name = fc.oneof(
    fc.constantFrom(...awkward),
    fc.string({ unit: fc.constantFrom(...'a\t\n\r"\\,;<>%: .'), minLength: 1, maxLength: 4 }),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 4 }),
  );

  const report = (format) => (facts) =>
    formatRows([facts.map((fact) => ({ ...fact, probability: 1 }))], format);
  const writers = [
    ...GRAPH_OUTPUT_FORMATS.map((format) => [`g.${format}`, (facts) => formatFacts([facts], format)]),
    ['stdin', (facts) => formatFacts([facts], 'tsv')],
    ['report.jsonl', report('jsonl')],
    ['report.csv', report('csv')],
  ];
  const header = ['subject', 'relation', 'object'];
  const examples = [[[header, header]], [[['s', 'p', 'o']]], [[['"a"', '"relation"', 'b']]]];

  it.each(writers)('reads any names back from %s', async (fileName, write) => {
    const lists = fc.array(fc.tuple(name, name, name), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(lists, async (facts) => {
        expect(await read(fileName, await text(write(facts.map(factOf))))).toEqual(facts);
      }),
      { numRuns: 300, examples },
    );
  });

  it('writes no cell that a spreadsheet would run', async () => {
    expect(await text(formatFacts([[factOf(['=1+1', 'r', '@x'])]], 'csv'))).not.toMatch(/(^|,)"?[=@]/m);
  });

  it('leaves out a clause without an object, and refuses what is no fact', async () => {
    const path = file('clauses.tsv', '');
    await writeGraph([['He', 'left', ''], ...FACTS].map(factOf), path);
    await expect(writeGraph([{ subject: 1 }], path)).rejects.toThrow(UsageError);
    expect([...(await readGraph(path)).facts()]).toEqual(FACTS.map(factOf));
  });

  it('takes the format from the path', async () => {
    const path = file('written.ttl', '');
    await writeGraph(Graph.fromFacts(FACTS.map(factOf)), path);
    expect([...(await readGraph(path)).facts()]).toEqual(FACTS.map(factOf));
    await expect(writeGraph([], file('written.xlsx', ''))).rejects.toThrow(UsageError);
  });
});
