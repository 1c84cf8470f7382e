import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadAnalyzer, UsageError } from '../../src/index.ts';
import { openAnalyzer } from '../../src/io/load-analyzer.ts';
import { compileTaxonomy } from '../../src/taxonomy/compile.ts';
import { LEMMAS, naiveEntropy, naivePool, randomSenses } from '../taxonomy/random-taxonomy.ts';

const analyzer = await loadAnalyzer();
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test.each(['wordnet', 'terms'])('every measure and timeline point over %s equals brute force', (kind) => {
  const lemmaLists = fc.array(fc.constantFrom(...LEMMAS), { minLength: 1, maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(randomSenses, lemmaLists, fc.integer({ min: 1, max: 12 }), (senses, lemmas, window) => {
      const { packed, senses: details } = compileTaxonomy({ name: 'random', kind, senses });
      const own = openAnalyzer({ taxonomy: { packed, senses: details } });
      const pools = lemmas.flatMap((lemma) => naivePool(senses, kind, lemma) ?? []);
      const result = own.diversity(lemmas.join(' '), { lemmas: true, window });
      expect(result.coverage).toBe(pools.length / lemmas.length);
      if (pools.length === 0) return void expect(result.diversity).toBeNull();

      const endingAt = (end) => naiveEntropy(pools.slice(Math.max(0, end - window), end));
      const blocks = Array.from({ length: Math.ceil(pools.length / window) }, (_, block) =>
        endingAt(Math.min(pools.length, (block + 1) * window)),
      );
      expect(result.diversity).toBeCloseTo(naiveEntropy(pools), 11);
      expect(result.windowed).toBeCloseTo(mean(blocks), 11);
      expect(result.generality).toBeCloseTo(mean(pools.map(({ size }) => Math.log2(size))), 11);
      expect(result.concepts).toBe(new Set(pools.flatMap((pool) => [...pool])).size);

      const timeline = own.timeline(lemmas.join(' '), { lemmas: true, window });
      expect(timeline).toHaveLength(pools.length);
      timeline.forEach(({ cumulative, windowed }, index) => {
        expect(cumulative).toBeCloseTo(naiveEntropy(pools.slice(0, index + 1)), 11);
        expect(windowed).toBeCloseTo(endingAt(index + 1), 11);
      });
    }),
    { numRuns: 60 },
  );
});

test('the score depends neither on the order of the nouns nor on earlier texts', () => {
  const nouns = 'person person dog animal food tree idea act earth group lounger'.split(' ');
  const { diversity, dominantNoun } = analyzer.diversity(nouns.join(' '), { lemmas: true });
  fc.assert(
    fc.property(fc.shuffledSubarray(nouns, { minLength: nouns.length }), fc.string(), (shuffled, other) => {
      analyzer.diversity(other);
      expect(analyzer.diversity(shuffled.join(' '), { lemmas: true })).toMatchObject({
        diversity,
        dominantNoun,
      });
    }),
  );
  expect(analyzer.diversity('sac lounger', { lemmas: true }).dominantNoun).toBe('lounger');
});

test('bands are cut at a half and three quarters of the maximum', () => {
  const bands = ['woman', 'change food', 'animal'].map(
    (text) => analyzer.diversity(text, { lemmas: true }).band,
  );
  expect(bands).toEqual(['low', 'mid', 'high']);
});

describe('a text that cannot be scored', () => {
  const nothing = { diversity: null, normalized: null, windowed: null, generality: null, band: null };

  test.each(['', ' \n', 'She left quickly.', 'Dimitar met Daniela.'])('%j has no noun', (text) => {
    expect(analyzer.diversity(text)).toMatchObject({ ...nothing, nouns: 0, reason: 'no countable noun' });
    expect(analyzer.timeline(text)).toEqual([]);
  });

  test('source code gets no score even if its identifiers are English, unlike prose with some code or statistics', () => {
    const code = 'function area(width, height) {\n  const value = width * height;\n  return value;\n}\n\n';
    expect(analyzer.diversity(code.repeat(10)).reason).toMatch(/coverage/);
    const prose = 'The effect of the drug on the patients was large (t = 2.1, p = .03). '.repeat(10);
    expect(analyzer.diversity(`${prose}\n\n${code}`).reason).toBeNull();
  });

  test('20 nouns, most of them unknown, get no score unless they are given as lemmas', () => {
    const text = (unknown) => `The dog saw the cat. ${'It was a zorblax. '.repeat(unknown)}`;
    expect(analyzer.diversity(text(17))).toMatchObject({ nouns: 2, coverage: 2 / 19, reason: null });
    expect(analyzer.diversity(text(18))).toMatchObject({ ...nothing, coverage: 0.1 });
    expect(analyzer.diversity(text(18)).reason).toMatch(/coverage/);
    expect(analyzer.timeline(text(18))).toEqual([]);
    expect(analyzer.diversity(`lounger ${'zorblax '.repeat(30)}`, { lemmas: true }).diversity).toBe(0);
  });
});

test('an explanation accounts for all the mass', () => {
  const { explanation, ...measures } = analyzer.diversity('Animals, dogs and a zorblax chased the dog.', {
    explain: true,
  });
  const [animal, dog] = explanation.nouns;
  expect(animal).toMatchObject({ lemma: measures.dominantNoun, share: measures.dominantShare, count: 1 });
  expect(dog).toMatchObject({ lemma: 'dog', count: 2, concept: '02084071-n' });
  expect(dog.gloss).toMatch(/^a member of the genus Canis/);
  expect(dog.share).toBe((2 * dog.poolSize) / (2 * dog.poolSize + animal.poolSize));
  expect(explanation.withoutDominant).toBeCloseTo(Math.log2(dog.poolSize), 12);
  expect(explanation.unknown).toEqual(['zorblax']);
  expect(analyzer.diversity('A dog.', { explain: true }).explanation.withoutDominant).toBeNull();
});

test('ignored nouns count nowhere, however they are typed', () => {
  const ignore = ['Living Things', 'zorblax'];
  expect(analyzer.diversity('Living things eat a zorblax and a dog.', { ignore })).toEqual(
    analyzer.diversity('A dog.'),
  );
  expect(analyzer.diversity('year years', { lemmas: true, ignore: ['years'] }).dominantNoun).toBe('year');
});

describe('scores by passage', () => {
  const text = 'The dog barked. It ran.\r\n\r\nA bird ate the food.';
  const passages = (unit) =>
    Array.from(analyzer.diversityBy(text, unit), ({ start, end, ...measures }) => [
      text.slice(start, end),
      measures,
    ]);

  test.each([
    ['sentence', ['The dog barked.', 'It ran.', 'A bird ate the food.']],
    ['paragraph', ['The dog barked. It ran.', 'A bird ate the food.']],
  ])('each %s scores as it would alone', (unit, expected) => {
    expect(passages(unit)).toEqual(expected.map((passage) => [passage, analyzer.diversity(passage)]));
  });

  test('an empty text is still one passage', () => {
    expect([...analyzer.diversityBy('', 'sentence')]).toMatchObject([{ start: 0, end: 0, diversity: null }]);
  });

  test('the analyzer can be used between two passages', () => {
    const long = 'The dog ate the food. A bird sang. '.repeat(600);
    const interrupted = Array.from(analyzer.diversityBy(long, 'sentence'), (passage) => {
      analyzer.diversity('Some other words about entities.');
      return passage;
    });
    expect(interrupted).toEqual([...analyzer.diversityBy(long, 'sentence')]);
  });
});

test('a timeline places each noun among the words', () => {
  const text = "Well, I don't like living things; the dog does.";
  const points = analyzer
    .timeline(text)
    .map(({ word, noun, start, end }) => [word, noun, text.slice(start, end)]);
  expect(points).toEqual([
    [5, 'living_thing', 'living things'],
    [8, 'dog', 'dog'],
  ]);
});

test('a huge pool leaves no rounding behind when it leaves the window', () => {
  const timeline = analyzer.timeline(`${'entity person '.repeat(200)}lounger sac`, {
    lemmas: true,
    window: 2,
  });
  expect(timeline.at(-1).windowed).toBe(1);
});

test('wrong options are refused', () => {
  for (const options of [{ window: 0 }, { window: 2.5 }, { ignore: 'dog' }, { senses: 'context' }]) {
    expect(() => analyzer.diversity('A dog.', options)).toThrow(UsageError);
  }
  expect(() => analyzer.diversity(undefined)).toThrow(UsageError);
  expect(() => analyzer.diversityBy('A dog.', 'page')).toThrow(UsageError);
});
