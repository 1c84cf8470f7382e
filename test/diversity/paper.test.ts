import { describe, expect, test } from 'vitest';
import { loadAnalyzer } from '../../src/index.ts';

const analyzer = await loadAnalyzer();
const score = (lemmas) => analyzer.diversity(lemmas, { lemmas: true }).diversity;

const ENVIRONMENT =
  "The physical surroundings on the earth are known as the environment. It includes all the living and nonliving things like animals, birds, pens, etc, which are examples of the environment. Today's environment faces huge dangerous factors, affecting us directly and indirectly negatively. Technology advancement provides a lot of facilities to humanity but it harms us.";
const BACTERIA =
  'Most E-coli strains are occasionally responsible for food contamination incidents that prompt product recalls. Most strains are part of the normal microbiota of the gut and are harmless or beneficial to us. For example, some strains of E-coli benefit their hosts by producing vitamin K2 or by preventing the colonization of the intestine by pathogenic bacteria.';
const MOTORCYCLE =
  'That evening, I went to her on my motorcycle. She saw me and walked towards me. She put on her red helmet, and I put on my blue helmet. She got on the motorcycle behind me, and I fired the gas.';
const GRAVITY =
  "Researchers ascribe this strange state of affairs to dark energy, an entity that's the flip side of gravity.";
const LIVING = 'Living things respond to stimuli and adapt to environmental changes.';
const RETICULUM =
  'The endoplasmic reticulum forms a series of flattened sacs within the cytoplasm of eukaryotic cells.';

test('eq. 3: the root reaches all 105,000 concepts equally', () => {
  expect(analyzer.diversity('entity', { lemmas: true })).toMatchObject({
    concepts: 105_000,
    diversity: Math.log2(105_000),
    normalized: 1,
  });
});

describe("Table 1 of Dönmez and Haklıdır's paper", () => {
  test.each([
    ['He discovered an unknown entity.', {}, 16.6801],
    [GRAVITY, { compounds: false }, 16.6789],
    ['I always like laying on my old purple lounger.', {}, 0],
    [LIVING, { ignore: ['stimulus'] }, 14.8895],
    [RETICULUM, { ignore: ['series'] }, 3.9068],
  ])('is reproduced for "%s" with %j', (text, options, published) => {
    expect(Math.abs(analyzer.diversity(text, options).diversity - published)).toBeLessThan(1e-4);
  });

  test.each([
    [ENVIRONMENT, {}, '12.88'],
    [BACTERIA, {}, '12.86'],
    [BACTERIA, { ignore: ['part'] }, '11.2'],
    [MOTORCYCLE, {}, '4.4307'],
    [GRAVITY, {}, '16.6784'],
    [LIVING, {}, '14.8921'],
    [RETICULUM, {}, '7.4998'],
  ])('has the value that the manual gives for row %#', (text, options, stated) => {
    expect(analyzer.diversity(text, options).diversity.toFixed(stated.split('.')[1].length)).toBe(stated);
  });
});

describe("the paper's concluding observations", () => {
  test('1: a sub-concept beside a general one lowers the score', () => {
    expect(score('living_thing cat')).toBeLessThan(score('living_thing'));
  });

  test('2: a super-concept beside a sub-concept raises it', () => {
    expect(score('computer artifact')).toBeGreaterThan(score('computer'));
  });

  test('3: repeating the sub-concept lowers it further', () => {
    expect(score('living_thing cat cat cat')).toBeLessThan(score('living_thing cat'));
  });

  test('4: a long text can score low and a short one high, yet the score does grow with length', () => {
    expect(score('lounger parrot '.repeat(500))).toBeLessThan(score('animal'));
    const leaves = ['lounger', 'lioness', 'sac', 'cell', 'tiger', 'thing', 'today', 'humanity'];
    for (let count = 1; count <= leaves.length; count++) {
      expect(score(leaves.slice(0, count).join(' '))).toBeCloseTo(Math.log2(count), 12);
    }
  });

  test('5: how often a single noun occurs does not matter', () => {
    expect(score('bird '.repeat(20))).toBeCloseTo(score('bird bird'), 12);
    expect(score('lounger '.repeat(7))).toBe(0);
  });
});
