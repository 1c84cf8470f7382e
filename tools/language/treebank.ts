import { readFileSync } from 'node:fs';
import { shared } from '../../checks/harness.ts';
import { type ConlluDocument, parseConllu } from '../../src/language/conllu.ts';
import type { Lexicon } from '../../src/language/lexicon.ts';
import type { Sentence } from '../../src/language/sentence.ts';
import { plainText } from '../../src/language/spelling.ts';
import { splitChunk } from '../../src/language/tokeniser.ts';

export type Split = 'train' | 'dev' | 'test';

export function readTreebank(split: Split): ConlluDocument[] {
  const path = shared('data', 'treebank', `en_ewt-ud-${split}.conllu`);
  return parseConllu(readFileSync(path, 'utf8'), path);
}

/** The treebank's own words, spelled as the tokeniser spells them wherever the two agree on a word. */
export function spellingsOf(text: string, { start, end, words }: Sentence, lexicon: Lexicon): string[] {
  const spellings = new Map<string, string>();
  for (const { 0: chunk, index } of text.slice(start, end).matchAll(/\S+/g)) {
    for (const piece of splitChunk(chunk, lexicon)) {
      spellings.set(`${start + index + piece.start} ${start + index + piece.end}`, piece.spelling);
    }
  }
  return words.map(
    (word) => spellings.get(`${word.start} ${word.end}`) ?? (plainText(word.text).text || word.text),
  );
}
