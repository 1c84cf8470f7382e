import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../src/core/errors.ts';
import { parseConllu } from '../../src/language/conllu.ts';

const LINES = [
  '# newdoc id = uno',
  '1 Sale salir VERB _ _ 0 root _ _',
  '2-3 del _ _ _ _ _ _ _ _',
  '2 de de ADP _ _ 4 case _ _',
  '3 el el DET _ _ 4 det _ _',
  '4 río río NOUN _ _ 1 obl _ SpaceAfter=No',
  '4.1 va ir VERB _ _ _ _ _ _',
  '5 . . PUNCT _ _ 1 punct _ _',
  '',
  '# newpar',
  "1-2 Don't _ _ _ _ _ _ _ _",
  '1 Do do AUX VBP _ 0 root _ _',
  "2 n't not PART RB _ 1 advmod _ _",
  '',
  '# newdoc',
  '1 Cats _ NOUN NNS _ _ _ _ _',
].map((line) => (line.startsWith('#') ? line : line.replaceAll(' ', '\t')));

it('reads documents, paragraphs and contractions, and skips elided words', () => {
  const [first, second] = parseConllu(LINES.join('\n'));
  expect(first).toMatchObject({ id: 'uno', line: 2, text: "Sale del río.\n\nDon't" });
  const spans = first.sentences.map(({ words }) =>
    words.map(({ start, end }) => first.text.slice(start, end)),
  );
  expect(spans).toEqual([
    ['Sale', 'de', 'del', 'río', '.'],
    ['Do', "n't"],
  ]);
  expect(first.sentences[0].words[3]).toMatchObject({ lemma: 'río', upos: 'NOUN', head: 0, relation: 'obl' });
  expect(second).toMatchObject({ id: undefined, sentences: [{ words: [{ lemma: 'cats', head: -1 }] }] });
});

it('reads the same with CRLF, a byte-order mark and spare empty lines at the end', () => {
  expect(parseConllu(`\ufeff${LINES.join('\r\n')}\r\n\r\n\r\n`)).toEqual(parseConllu(LINES.join('\n')));
});

it.each([
  ['1 Cats cat NOUN', /^a\.conllu:2: expected the 10 tab-separated columns/],
  ['2 Cats cat NOUN _ _ 0 root _ _', /^a\.conllu:2: expected word 1/],
  ['1 Cats cat NNS _ _ 0 root _ _', /^a\.conllu:2: "NNS" in column 4/],
  ['1 Cats cat NOUN _ _ x root _ _', /^a\.conllu:2: the head in column 7/],
  ['1 Cats cat NOUN _ _ 7 root _ _', /^a\.conllu:2: the head of "Cats" lies outside/],
])('refuses %s', (line, message) => {
  expect(() => parseConllu(`# a comment\n${line.replaceAll(' ', '\t')}`, 'a.conllu')).toThrow(message);
});

it('either refuses damaged input or keeps its spans inside the text', () => {
  const damaged = fc.array(
    fc.oneof({ arbitrary: fc.constantFrom(...LINES), weight: 9 }, { arbitrary: fc.string(), weight: 1 }),
  );
  fc.assert(
    fc.property(damaged, (lines) => {
      try {
        return parseConllu(lines.join('\n')).every(({ text, sentences }) =>
          sentences.every(({ words }) => words.every(({ start, end }) => start <= end && end <= text.length)),
        );
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { numRuns: 1000 },
  );
});
