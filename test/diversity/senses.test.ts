import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createAnalyzer, InputError, loadAnalyzer } from '../../src/index.ts';
import { openAnalyzer } from '../../src/io/load-analyzer.ts';
import { file } from '../sandbox.ts';

const first = await loadAnalyzer();
const context = await loadAnalyzer({ senses: 'context' });
const ORGANISM = '00017222-n';
const glossOf = (analyzer, text, lemma, options) =>
  analyzer.nouns(text, options).findLast((noun) => noun.lemma === lemma).gloss;

describe('senses from context', () => {
  test.each([
    ['The tiger hunted deer in the jungle.', 'tiger', /feline/],
    ['She watered the plants in her garden.', 'plant', /organism/],
    ['The workers at the plant went on strike.', 'plant', /industrial/],
    ['We fished from the bank of the river.', 'bank', /sloping land/],
    ['The bank raised the interest on my loan.', 'bank', /financial/],
    ['The cells divide, and each nucleus holds the genes.', 'cell', /organisms/],
    ['The guard locked the prisoner in his cell.', 'cell', /prisoner/],
    [
      'The factory makes engines, and its machines employ many workers. The plant is old.',
      'plant',
      /industrial/,
    ],
    ['The garden is full of flowers, shrubs and seeds. The plant is old.', 'plant', /organism/],
  ])('%s', (text, lemma, gloss) => {
    expect(glossOf(context, text, lemma)).toMatch(gloss);
  });

  test('one text leaves no trace on the next', () => {
    const text = 'The plant by the bank has a long line of cells.';
    const before = context.nouns(text);
    context.nouns('The factory, the prison, the money and the telephone. '.repeat(20));
    expect(context.nouns(text)).toEqual(before);
  });

  test("a lemma's senses add up to its mass", () => {
    const text = 'We fished from the bank of the river.\n\nThe bank raised the interest on my loan.';
    const { dominantShare, explanation } = context.diversity(text, {
      explain: true,
      ignore: ['river', 'interest', 'loan'],
    });
    expect(explanation.nouns).toHaveLength(2);
    expect(dominantShare).toBe(1);
  });

  test("are refused for a user's own taxonomy", async () => {
    const taxonomy = file('own.csv', 'child,parent\ndog,animal\n');
    await expect(loadAnalyzer({ taxonomy, senses: 'context' })).rejects.toThrow('only in WordNet');
  });
});

describe('senses fixed by hand', () => {
  test.each([ORGANISM, 2, '#2', 'flora#2', 'plant life'])('%j names a sense', (choice) => {
    expect(first.nouns('The plants died.', { senses: { Plants: choice } })[0].concept).toBe(ORGANISM);
  });

  test('override the context, for one call only', () => {
    const text = 'The workers at the plant went on strike.';
    expect(glossOf(context, text, 'plant', { senses: { plant: 2 } })).toMatch(/organism/);
    expect(glossOf(context, text, 'plant')).toMatch(/industrial/);
  });

  test.each([
    ['plain.tsv', `plant\t${ORGANISM}\n`],
    ['commented.tsv', `# my senses\n# by hand, 2027\n\nplant\t${ORGANISM}\tthe organism\n`],
    ['sheet.csv', `\ufeffMy senses;;\r\nNote;Sense;Lemma\r\n;;\r\nliving;2;PLANT \r\n`],
  ])('are read from %s', async (name, content) => {
    const analyzer = await loadAnalyzer({ senses: file(name, content) });
    expect(openAnalyzer(structuredClone(analyzer.setup)).nouns('The plants died.')[0].concept).toBe(ORGANISM);
  });

  test.each([
    ['dog,1\nplnt,2\n', ':2: "plnt" is no noun'],
    ['plant,9\n', ':1: "plant" has senses 1 to 4'],
    ['plant,99999999-n\n', ':1: "99999999-n" is no sense'],
    ['plant,1\nplant,2\n', ':2: "plant" has another sense'],
    ['dog,1\nplant\n', ':2: expected a noun and its sense'],
    ['\n', 'no rows'],
  ])('%j is refused with its line', async (content, message) => {
    const loading = loadAnalyzer({ senses: file('bad.csv', content) });
    await expect(loading).rejects.toThrow(InputError);
    await expect(loading).rejects.toThrow(message);
  });

  test('a misspelt method is not taken for a missing file', async () => {
    await expect(loadAnalyzer({ senses: 'contxt' })).rejects.toThrow('first, context, speech or a file');
  });

  test('in speech, thing and stuff are the broadest words', async () => {
    const speech = await loadAnalyzer({ senses: 'speech' });
    const sizes = (analyzer) =>
      analyzer.nouns('thing stuff animal', { lemmas: true }).map(({ poolSize }) => poolSize);
    const [thing, stuff, animal] = sizes(speech);
    expect(sizes(first)[0]).toBe(1);
    expect(thing).toBeGreaterThan(100_000);
    expect(stuff).toBeGreaterThan(5 * animal);
  });
});

test('provenance states all that a score depends on', () => {
  expect(context.provenance({ window: 10, ignore: ['thing'], senses: { plant: 2 } })).toEqual({
    version: JSON.parse(readFileSync('package.json', 'utf8')).version,
    taxonomy: 'WordNet 3.0',
    taxonomyConcepts: 105_000,
    taxonomyChecksum: expect.stringMatching(/^[\da-f]{8}$/),
    senses: 'context',
    fixedSenses: { plant: 2 },
    window: 10,
    lemmas: false,
    compounds: true,
    ignore: ['thing'],
  });
});

describe('exploring the taxonomy', () => {
  test("a noun's senses, hypernyms and place", () => {
    expect(first.sensesOf('Plants')[1]).toMatchObject({ concept: ORGANISM, name: 'plant' });
    expect(first.hypernyms('dogs')).toEqual(['canine', 'domestic animal']);
    const { path, hidden, hiddenCount } = first.concept(ORGANISM);
    expect(path.map(({ name }) => name).join(' > ')).toBe(
      'entity > physical entity > object > whole > living thing > organism > plant',
    );
    expect(hidden[0].name).toBe('vascular plant');
    expect(hiddenCount).toBeGreaterThan(10_000);
    expect([first.sensesOf('zorblax'), first.hypernyms('zorblax'), first.concept('none')]).toEqual([
      [],
      [],
      undefined,
    ]);
  });

  test('the branches share out the mass', () => {
    const text = 'animal food dog dog idea';
    const top = first.massByBranch(text, { lemmas: true });
    expect(top.mass).toBe(
      first.nouns(text, { lemmas: true }).reduce((sum, { poolSize }) => sum + poolSize, 0),
    );
    const flatten = (branch) => [branch, ...branch.children.flatMap(flatten)];
    for (const { mass, children } of flatten(top)) {
      expect(children.reduce((sum, child) => sum + child.mass, 0)).toBeLessThanOrEqual(mass * (1 + 1e-12));
    }
    expect(flatten(top).find(({ name }) => name === 'bird').nouns).toEqual(['animal']);
  });
});

test('an analyzer made from bytes says which asset it lacks', () => {
  const analyzer = createAnalyzer({
    wordnet: new Uint8Array(readFileSync('dist/assets/wordnet.bin')).buffer,
  });
  expect(analyzer.diversity('entity', { lemmas: true }).concepts).toBe(105_000);
  expect(() => analyzer.diversity('A dog.')).toThrow('tagger.bin');
});
