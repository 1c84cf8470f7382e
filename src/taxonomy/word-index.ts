import { mix } from '../core/random.ts';
import { stringAt } from './lists.ts';
import { findHash, findString, hashOf, indexStrings, NOT_FOUND, type StringIndex } from './string-index.ts';

/** A taxonomy's words and phrases, by their `wordKey`. */
export interface WordIndex extends StringIndex {
  /** A Bloom filter of each phrase and of every ending of it that could start at a token. */
  readonly endings: Int32Array;
}

const FILTER_BITS_PER_ENDING = 8;
/** A phrase is sought among at most this many characters of running text. */
const LONGEST_PHRASE = 300;

/** A word or phrase as it is looked up, and as lemmas are reported: in lower case, with underscores for spaces. */
export function wordKey(text: string): string {
  if (/^[a-z]*$/.test(text)) return text;
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=i)\u0307|\p{Cf}/gu, '')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/\p{Pd}/gu, '-')
    .trim()
    .replace(/[\s_]+/g, '_');
}

/** Keys that differ only in hyphens for spaces name the same thing. */
export function unhyphenated(key: string): string {
  return key.replaceAll('-', '_');
}

function endingsOf(key: string): string[] {
  if (key.length > LONGEST_PHRASE || /^\p{L}*$/u.test(key)) return [];
  // Tokens are cut anywhere but between two letters.
  return Array.from(key.matchAll(/(?<!\p{L})[^_-]|[^\p{L}_-]/gu), ({ index }) => key.slice(index));
}

/** Two bits of one word of the filter, so that a test reads memory once. */
const bitsOf = (mixed: number): number => (1 << mixed) | (1 << (mixed >>> 5));

export function indexWords(keys: readonly string[]): WordIndex {
  const hashes = keys.flatMap((key) => endingsOf(key).map(hashOf));
  const endings = new Int32Array(
    2 ** Math.ceil(Math.log2((hashes.length * FILTER_BITS_PER_ENDING) / 32 + 1)),
  );
  for (const mixed of hashes.map(mix)) endings[(mixed >>> 10) & (endings.length - 1)] |= bitsOf(mixed);
  return { ...indexStrings(keys), endings };
}

/** False if no phrase ends in the tokens that have this hash. */
export function mayEndPhrase({ endings }: WordIndex, hash: number): boolean {
  const mixed = mix(hash);
  return (bitsOf(mixed) & ~endings[(mixed >>> 10) & (endings.length - 1)]) === 0;
}

/** The word with this key, or else one that is hyphenated differently. */
export function findWord(index: WordIndex, key: string): number {
  const exact = findString(index, key);
  if (exact !== NOT_FOUND) return exact;
  return findHash(
    index,
    hashOf(key),
    (word) => unhyphenated(stringAt(index.strings, word)) === unhyphenated(key),
  );
}
