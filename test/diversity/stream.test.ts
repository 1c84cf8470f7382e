import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { loadAnalyzer } from '../../src/index.ts';

const PHRASES = [
  'the tiger hunts in the jungle',
  'Living things need plants',
  'Garden Plants And Light',
  'a well-\nknown state of affairs',
  'Dr. Who reports',
  'Water',
  'THE BANK HOLDS MONEY',
  '"Is it a zorblax?" she asked',
  'ice',
  'Cream works',
];
const GAPS = [' ', ' ', '. ', '. ', '! ', ', ', '\n', '.\n', '\r\n', '\n\n', '... '];

function randomText(random, gaps) {
  const any = (items) => items[random.below(items.length)];
  return Array.from({ length: 700 }, () => any(PHRASES) + any(gaps)).join('');
}

test.each([
  ['first', {}],
  ['first', { lemmas: true, window: 7 }],
  ['context', { explain: true }],
])('with %s senses and %j, any cutting gives the batch result', async (senses, options) => {
  const analyzer = await loadAnalyzer({ senses });
  fc.assert(
    fc.property(
      fc.integer(),
      fc.subarray(GAPS, { minLength: 1 }),
      fc.constantFrom(9, 300, 6000),
      (seed, gaps, longest) => {
        const random = new Random(seed);
        const text = randomText(random, gaps);
        const peekAt = random.below(text.length);
        const stream = analyzer.stream(options);
        for (let start = 0, end = 0; start < text.length; start = end) {
          end = start + random.below(longest);
          stream.push(text.slice(start, end));
          if (start <= peekAt && peekAt < end) {
            expect(stream.measures()).toEqual(analyzer.diversity(text.slice(0, end), options));
          }
        }
        expect(stream.measures()).toEqual(analyzer.diversity(text, options));
      },
    ),
    { numRuns: 20 },
  );
});

test('a stream keeps only the end of its text', async () => {
  const stream = (await loadAnalyzer()).stream();
  for (let count = 0; count < 5000; count++) stream.push('The dog saw a cat. ');
  expect(stream.measures().nouns).toBe(10_000);
  expect(JSON.stringify(stream.pending).length).toBeLessThan(10_000);
});
