import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadAnalyzer } from '../../src/index.ts';
import { openAnalyzer } from '../../src/io/load-analyzer.ts';
import { parseConllu } from '../../src/language/conllu.ts';
import { compileTaxonomy } from '../../src/taxonomy/compile.ts';

const analyzer = await loadAnalyzer();
const lemmas = (text, options) => analyzer.nouns(text, options).map(({ lemma }) => lemma);

function over(kind, senses) {
  const taxonomy = compileTaxonomy({ name: 'own', kind, senses });
  return openAnalyzer(structuredClone({ taxonomy: { packed: taxonomy.packed, senses: taxonomy.senses } }));
}

/** Words as `form/UPOS` or `form/UPOS/lemma`. */
function tagged(sentence) {
  const rows = sentence.split(' ').map((word, index) => {
    const [form, upos, lemma = form] = word.split('/');
    return [index + 1, form, lemma, upos, '_', '_', '_', '_', '_', '_'].join('\t');
  });
  return parseConllu(rows.join('\n'))[0];
}

test.each([
  ...['species', 'physics', 'people', 'series', 'news', 'boss', 'gas', 'lens'].map((word) => [word, word]),
  ...Object.entries({
    mice: 'mouse',
    years: 'year',
    things: 'thing',
    men: 'man',
    women: 'woman',
    leaves: 'leaf',
  }),
  ...Object.entries({
    stimuli: 'stimulus',
    cookies: 'cookie',
    cities: 'city',
    crosses: 'cross',
    uses: 'use',
  }),
  ...Object.entries({
    glasses: 'glass',
    bacteria: 'bacterium',
    smartphones: 'smartphone',
    zorblaxes: 'zorblax',
  }),
])('the lemma of %s is %s', (word, lemma) => {
  expect(analyzer.singular(word)).toBe(lemma);
});

test('a word is found with or without its hyphen or accent', () => {
  expect(lemmas('The co-founders met some schoolchildren in a café.')).toEqual([
    'cofounder',
    'schoolchild',
    'cafe',
  ]);
});

test('a noun has its span, lemma and first sense', () => {
  expect(analyzer.nouns('Dimitar feeds two dogs and a zorblax.')).toEqual([
    {
      start: 18,
      end: 22,
      text: 'dogs',
      lemma: 'dog',
      concept: '02084071-n',
      gloss: expect.any(String),
      poolSize: 279,
    },
    { start: 29, end: 36, text: 'zorblax', lemma: 'zorblax', concept: null, gloss: null, poolSize: null },
  ]);
  expect(analyzer.nouns('earth', { lemmas: true })).toMatchObject([{ concept: '09270894-n', poolSize: 1 }]);
});

describe('compounds', () => {
  test.each([
    ['All living things need water.', ['living_thing', 'water']],
    ['It is a sad state of affairs.', ['state_of_affairs']],
    ['The heads of state met their mothers-in-law.', ['head_of_state', 'mother-in-law']],
    ['She bought two ice cream cones.', ['ice-cream_cone']],
    ['The arrow hit the bull’s eye.', ['arrow', "bull's_eye"]],
    ['The city reached a level of safety.', ['city', 'level', 'safety']],
    ['We slipped on the ice\n\ncream is thick', ['ice', 'cream']],
  ])('%s', (text, expected) => {
    expect(lemmas(text)).toEqual(expected);
  });

  test('can be turned off', () => {
    expect(lemmas('It is a sad state of affairs.', { compounds: false })).toEqual(['state', 'affair']);
  });

  test('of two that overlap the longer wins, or else the earlier, and no word is lost', () => {
    const own = over(
      'wordnet',
      ['a b', 'b c', 'b c d', 'a', 'c'].map((form) => ({ id: form, forms: [form], parents: [] })),
    );
    const found = (text) => own.nouns(tagged(text)).map(({ lemma }) => lemma);
    expect(found('a/NOUN b/NOUN c/NOUN')).toEqual(['a_b', 'c']);
    expect(found('a/NOUN b/NOUN c/NOUN d/NOUN')).toEqual(['a', 'b_c_d']);
  });
});

test('typography changes no lemma', () => {
  const clean = "The officer's living things don't fit in the box of the fire engine.";
  const typed = [
    `\ufeff${clean}`,
    clean.toUpperCase(),
    clean.replaceAll("'", '’').replaceAll(' ', '\u00a0'),
    clean.replaceAll('fi', 'ﬁ').replace('engine', 'en\u00adgine'),
    clean.replace('living ', 'living\r\n'),
  ];
  for (const text of typed) expect(lemmas(text)).toEqual(lemmas(clean));
});

test('the nouns of any text are in order, apart, and spelled as in the text', () => {
  const piece = fc.oneof(
    fc.constantFrom('ice ', 'cream ', 'state ', 'of ', 'the ', '-', "'s ", 'heads ', '. '),
    fc.string({ unit: 'binary' }),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
      const whole = pieces.join('');
      let reached = 0;
      for (const { start, end, text } of analyzer.nouns(whole)) {
        expect(start).toBeGreaterThanOrEqual(reached);
        expect(text).toBe(whole.slice(start, end));
        reached = end;
      }
    }),
  );
});

describe("a user's own terms", () => {
  const physics = over('terms', [
    { id: 'synonym first', forms: ['Compass', 'magnet', 'lodestone'], parents: [] },
    { id: 'holes', forms: ['Black holes', 'collapsar'], parents: [] },
    { id: 'hubble', forms: ['Hubble constant'], parents: [] },
    { id: 'magnets', forms: ['Magnets', 'lodestone'], parents: [] },
    { id: 'nuclei', forms: ['Nuclei'], parents: [] },
    { id: 'rays', forms: ['X-ray_binary'], parents: ['holes'] },
    { id: 'size', forms: ['abnormally large'], parents: [] },
    { id: 'optics', forms: ['Optics'], parents: [] },
  ]);
  const concepts = (text, options) => physics.nouns(text, options).flatMap(({ concept }) => concept ?? []);

  test.each([
    ['A black hole is a collapsar, and BLACK-HOLES are collapsars.', ['holes', 'holes', 'holes', 'holes']],
    ['They measured the Hubble constant.', ['hubble']],
    ['The nucleus of two x ray binaries is abnormally large.', ['nuclei', 'rays', 'size']],
    ['A magnet is a lodestone.', ['magnets', 'synonym first']],
    ['He bought an optic.', []],
  ])('%s', (text, expected) => {
    expect(concepts(text)).toEqual(expected);
  });

  test('are found among lemmas too, and count once whatever they are called', () => {
    expect(concepts('Black_Hole x-ray-binaries', { lemmas: true })).toEqual(['holes', 'rays']);
    expect(physics.diversity('black_holes collapsar', { lemmas: true })).toMatchObject({
      concepts: 2,
      diversity: 1,
    });
  });
});

test('tagged words of another language are found by their lemmas', () => {
  const spanish = over('wordnet', [
    { id: 'animal', forms: ['animal'], parents: [] },
    { id: 'dog', forms: ['perro', 'can'], parents: ['animal'] },
    { id: 'view', forms: ['punto de vista'], parents: [] },
  ]);
  const text = tagged(
    'Los/DET animales/NOUN/animal de/ADP Perro/PROPN tienen/VERB puntos/NOUN/punto de/ADP vista/NOUN',
  );
  expect(spanish.nouns(text)).toMatchObject([
    { text: 'animales', lemma: 'animal', poolSize: 3 },
    { text: 'puntos de vista', lemma: 'punto_de_vista', poolSize: 1 },
  ]);
  expect(spanish.diversity(text).diversity).toBe(2);
});
