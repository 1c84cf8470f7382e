import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readFacts } from '../../src/index.ts';
import { file, scratch, semlens } from '../sandbox.ts';

const triples = (rows) => rows.map(({ subject, relation, object }) => [subject, relation, object]);

test('rows keep their record, file, offsets and sentence, and a bad record is skipped', () => {
  const path = file('notes.jsonl', '{"id":"a","text":"Hello. Dimitar lives in Ravda."}\nnot json\n');
  const { rows, status, stderr } = semlens(['extract', path]);
  expect(rows).toEqual([
    {
      id: 'a',
      file: path,
      subject: 'Dimitar',
      relation: 'lives_in',
      object: 'Ravda',
      confidence: expect.any(Number),
      sentence: 'Dimitar lives in Ravda.',
      start: 7,
      end: 30,
    },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('notes.jsonl:2')]);
});

test.each(['tsv', 'csv', 'jsonl', 'nt', 'ttl'])('-o facts.%s reads back as a graph', async (format) => {
  const path = join(scratch, `facts.${format}`);
  semlens([
    'extract',
    '--text',
    "Zoë's brother lives in São Paulo and was born on May 12, 1984.",
    '-o',
    path,
  ]);
  expect(triples(await readFacts(path))).toEqual([
    ["Zoë's brother", 'lives_in', 'São Paulo'],
    ["Zoë's brother", 'born_on', 'May 12, 1984'],
  ]);
});

test('two commands lead from the example texts to a fact that none of them states', () => {
  const path = join(scratch, 'coast.jsonl');
  semlens(['extract', 'examples/coast', '-o', path]);
  const { rows, stdout } = semlens(['complete', path]);
  expect(triples(rows)).toContainEqual(['Dimitar', 'lives_in', 'Ravda']);
  expect(stdout).toContain('Dimitar is married to Daniela.');
});

test('CoNLL-U brings its own trees', () => {
  const words = [
    '1 Time time NOUN NN _ 2 compound _ _',
    '2 flies fly NOUN NNS _ 3 nsubj _ _',
    '3 like like VERB VBP _ 0 root _ _',
    '4 arrows arrow NOUN NNS _ 3 obj _ _',
  ];
  const path = file('flies.conllu', `${words.join('\n').replaceAll(' ', '\t')}\n`);
  expect(triples(semlens(['extract', path]).rows)).toEqual([['time fly', 'likes', 'arrow']]);
});

test('an alias table may have a header, in either order, and its faults have a line', () => {
  const withAliases = (content) =>
    semlens(['extract', '--text', 'Mitko lives in Ravda.', '--aliases', file('aliases.csv', content)]);
  expect(withAliases('Name;Alias\r\n\r\nDimitar;Mitko\r\n').rows[0].subject).toBe('Dimitar');
  expect(withAliases('Mitko,Dimitar\nMitko,Dimo\n')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/aliases.csv:2: "Mitko" stands for both/),
  });
  expect(withAliases('Mitko,Dimitar\nDimo\n').stderr).toMatch(/aliases.csv:2: expected two columns/);
});

test('an empty result is explained, and --open refuses the options for graphs', () => {
  expect(semlens(['extract'], 'Does Dimitar live in Ravda?')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('--open'),
  });
  expect(semlens(['extract', '--open', '--types', '--text', 'a']).status).toBe(2);
  expect(semlens(['extract', '--open', '--format', 'nt', '--text', 'a']).status).toBe(2);
});
