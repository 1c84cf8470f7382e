import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nouns, PROSE, tokens } from './models.ts';

const reading = (text: string) =>
  tokens(text).map(({ form, upos, xpos, opens }) => `${form} ${upos} ${xpos} ${opens}`);

describe('common nouns', () => {
  it.each([
    ['They book a table and read a book.', 'table book'],
    ['The plant grows, and farmers plant more seeds.', 'plant farmers seeds'],
    ['Dimitar lives in Ravda and leads two lives.', 'lives'],
    ['I told us that the US wants it.', ''],
    ['Write to sales@example.org or see www.example.org/shop and example.com.', ''],
    ['The flurbs ate a zorbation in İstanbul.', 'flurbs zorbation'],
    ['Scientists Find New Species Of Frog In The Forests Of Peru', 'scientists species frog forests'],
    ['THE SOLDIERS OF THE UNITED STATES LEFT THE CITY IN MARCH.', 'soldiers city'],
  ])('of %s', (text, expected) => expect(nouns(text).join(' ')).toBe(expected));

  it('never include us or I', () => {
    const word = fc.constantFrom('the', 'an', 'of', 'big', 'two', 'us', 'US', 'Us', 'I', 'i', 'saw', '.');
    fc.assert(
      fc.property(
        fc.array(word, { maxLength: 8 }),
        (words) => !nouns(words.join(' ')).some((form) => form === 'us' || form === 'i'),
      ),
    );
  });

  it('include the words of other languages, which no English taxonomy knows', () => {
    expect(nouns('Музеите приемат много посетители')).toEqual(
      expect.arrayContaining(['приемат', 'посетители']),
    );
    const spanish = tokens('muchos museos reciben visitantes cuando llega verano').map(({ upos }) => upos);
    expect(spanish).not.toContain('PROPN');
    expect(spanish.filter((upos) => upos === 'NOUN').length).toBeGreaterThan(spanish.length / 2);
  });

  it('are quoted in code, but not in prose about code', () => {
    const inCode = nouns('if (value) { list.push(value); count(items); }');
    expect(inCode).toContain('`value`');
    expect(inCode.filter((form) => !form.startsWith('`'))).toEqual([]);
    expect(nouns('The function f(x) is the derivative of g(x) at a point.')).toEqual(
      expect.arrayContaining(['function', 'point']),
    );
  });

  it('are not found in base64', () => {
    const bytes = Buffer.from(
      Array.from({ length: 30_000 }, (_, index) => Math.imul(index * index, 0x9e3779b1) >>> 24),
    );
    expect(nouns(bytes.toString('base64'))).toEqual([]);
  });
});

describe('text as people type it', () => {
  it.each<[string, (text: string) => string]>([
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['a byte-order mark', (text) => `\ufeff${text}`],
    ['curly quotes', (text) => text.replaceAll("'", '’').replace(/"(.*?)"/g, '“$1”')],
    ['long dashes', (text) => text.replaceAll(' - ', '—')],
    ['no-break spaces', (text) => text.replaceAll(' ', '\u00a0')],
    ['tabs and double spaces', (text) => text.replaceAll('. ', '.  ').replaceAll(', ', ',\t')],
    ['soft hyphens', (text) => text.replace(/[a-z](?=[a-z])/g, '$&\u00ad')],
    ['zero-width characters', (text) => text.replace(/\S/g, '$&\u200b')],
    ['ligatures', (text) => text.replaceAll('ffi', 'ﬃ').replaceAll('fi', 'ﬁ').replaceAll('fl', 'ﬂ')],
    ['decomposed accents', (text) => text.normalize('NFD')],
    ['colour codes', (text) => text.replace(/[a-z]{5,}/g, '\u001b[1;31m$&\u001b[0m')],
    ['capitals', (text) => text.toUpperCase()],
  ])('reads the same with %s', (_, retype) => expect(reading(retype(PROSE))).toEqual(reading(PROSE)));

  it('reads the same when wrapped at any width, also after hyphens', () => {
    for (let width = 20; width <= 120; width++) {
      const wrapped = PROSE.replace(
        new RegExp(`(.{1,${width}})(?: |$)|(.{1,${width - 1}}\\w-)`, 'gm'),
        '$1$2\n',
      );
      expect(reading(wrapped)).toEqual(reading(PROSE));
    }
    expect(reading(PROSE.replace(/\w-/g, '$&\n'))).toEqual(reading(PROSE));
  });

  it('keeps offsets into the text as typed', () => {
    const found = tokens('\ufeff😀 The ﬁrst cafe\u0301 isn’t an exam\u00adple.').map(({ text }) => text);
    expect(found).toEqual(['😀', 'The', 'ﬁrst', 'cafe\u0301', 'is', 'n’t', 'an', 'exam\u00adple', '.']);
  });
});
