import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BLOCK_UNITS, MAX_SENTENCE, OPENS_PARAGRAPH, WORD_SLOTS } from '../../src/language/layout.ts';
import { Tagger } from '../../src/language/tagger.ts';
import { PROSE, tokens, weights } from './models.ts';

const cut = (text: string) =>
  tokens(text)
    .map((token) => token.text)
    .join(' ');

function sentences(text: string) {
  const starts = tokens(text)
    .filter(({ opens }) => opens > 0)
    .map(({ start }) => start);
  return starts.map((start, index) => text.slice(start, starts[index + 1]).trim());
}

describe('words', () => {
  it.each([
    ["I can't and won't; the dogs' owner's away.", "I ca n't and wo n't ; the dogs ' owner 's away ."],
    ['We cannot, and they dont.', 'We can not , and they do nt .'],
    ['a mother-in-law, an e-mail, a co-founder', 'a mother - in - law , an e-mail , a co-founder'],
    ['$1,200.50 (12%) at 10:30 on 01/02/2024, 5kg', '$ 1,200.50 ( 12 % ) at 10:30 on 01/02/2024 , 5 kg'],
    ['$1.5b or 2.4GHz', '$ 1.5 b or 2.4 GHz'],
    ['an _old_ snake_case', 'an _ old _ snake_case'],
    ['the 1990s, the 21st, CO2 and AT&T', 'the 1990s , the 21st , CO2 and AT&T'],
    ['Dr. Ng of the U.S. left, e.g. at 5 p.m.', 'Dr. Ng of the U.S. left , e.g. at 5 p.m.'],
    [
      '(see https://example.org/a-b?c=1), or ann.lee@example.org.',
      '( see https://example.org/a-b?c=1 ) , or ann.lee@example.org .',
    ],
    ['İstanbul, O’Brien, naïve, София', 'İstanbul , O’Brien , naïve , София'],
    ['Wait...what?! It ended.Then—silence 😀😀', 'Wait ... what ?! It ended . Then — silence 😀 😀'],
    [
      "Nissan 's boss -LRB- Ito -RRB- does n't say `` no ''",
      "Nissan 's boss -LRB- Ito -RRB- does n't say `` no ''",
    ],
  ])('cuts %s', (text, expected) => expect(cut(text)).toBe(expected));

  it('joins a word that a typesetter broke, and keeps a real hyphen', () => {
    const forms = tokens('a govern-\nment and well-\r\nknown insti\u00ad\ntution').map(({ form }) => form);
    expect(forms).toEqual(['a', 'government', 'and', 'well', '-', 'known', 'institution']);
  });
});

describe('sentences', () => {
  it.each([
    [['Mr. J. Smith came.', 'Did he stay?', 'No!']],
    [['"Who is it?" she asked.', '"It is me."', 'He came in.']],
    [['She works at Acme Inc.', 'The firm sells tea, coffee etc. in shops.']],
    [['1. See Fig. 3 and No. 5.', '2. Say no.', 'Then stop.']],
    [['it was late.', 'we left.']],
    [['Early life', 'Maria was born in a small town on the coast.']],
    [['Bring these:', '- a warm coat and some boots', '- a map of the hills, a compass and a torch']],
  ])('finds %j', (expected) => expect(sentences(expected.join('\n'))).toEqual(expected));

  it('starts a paragraph after an empty line', () => {
    const opening = tokens('one\n\ntwo\r\n \r\nthree\nfour\u2029five\r\rsix').filter(
      ({ opens }) => opens === OPENS_PARAGRAPH,
    );
    expect(opening.map(({ text }) => text)).toEqual(['one', 'two', 'three', 'five', 'six']);
  });
});

describe('any input', () => {
  const fragment = fc.constantFrom(
    ' ',
    '\n',
    '\r\n',
    '-',
    "'",
    '"',
    '.',
    '\u00ad',
    '\u200b',
    '\u0301',
    '\ud83d',
    '½',
    'ﬃ',
    'the',
    'Dog',
    "n't",
    'www.',
    '@',
    '47',
    '\0',
  );
  const text = fc.oneof(
    fc.string({ unit: fragment, maxLength: 60 }),
    fc.string({ unit: 'binary', maxLength: 60 }),
  );

  it('gives ordered spans that hold every ASCII letter and digit', () => {
    fc.assert(
      fc.property(text, (input) => {
        let covered = 0;
        let lastStart = 0;
        for (const { start, end } of tokens(input)) {
          expect(lastStart <= start && start < end && end <= input.length).toBe(true);
          expect(input.slice(covered, start)).not.toMatch(/[a-z\d]/i);
          [lastStart, covered] = [start, end];
        }
        expect(input.slice(covered)).not.toMatch(/[a-z\d]/i);
      }),
      { numRuns: 1000 },
    );
  });

  it.each(['47,', 'a-', 'QUJD/9+x', '.', ' ', 'é', '😀', 'a.', 'x@', '\u0301', 'word ', 'ﷺ'])(
    'bounds blocks and sentences on a long run of %j',
    (unit) => {
      let length = 0;
      let longest = 0;
      const input = `${unit.repeat(100_000 / unit.length)} end`;
      const found = tokens(input);
      for (const { opens } of found) {
        length = opens > 0 ? 1 : length + 1;
        longest = Math.max(longest, length);
      }
      expect(longest).toBeLessThanOrEqual(MAX_SENTENCE);
      expect(found.at(-1)).toMatchObject({ text: 'end', end: input.length });
    },
  );

  it('reads a paragraph alike wherever a block ends', () => {
    const reading = (input: string) =>
      tokens(input).map(({ text, xpos, opens }) => `${text} ${xpos} ${opens}`);
    const paragraph = `${PROSE} 😀\r\n\r\n`;
    const copies = Math.ceil((12 * BLOCK_UNITS) / paragraph.length);
    expect(reading(paragraph.repeat(copies))).toEqual(Array(copies).fill(reading(paragraph)).flat());
  });

  it('gives the same result after its caches have overflowed', () => {
    const tagger = new Tagger(weights('tagger'));
    const before = tokens(PROSE, tagger);
    const novelWords = Array.from({ length: WORD_SLOTS }, (_, index) => `w${index.toString(36)}`).join(' ');
    expect([...tagger.tag(novelWords)].length).toBeGreaterThan(1);
    expect(tagger.cache.generation).toBeGreaterThan(0);
    expect(tokens(PROSE, tagger)).toEqual(before);
  });
});
