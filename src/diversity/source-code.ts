import { sentenceEnd } from '../language/token-block.ts';
import type { FoundNoun } from './noun-finder.ts';
import type { Tokens } from './tokens.ts';

/** An assignment of anything but a number (which prose has too), a brace, a call or index, or a statement's end. */
const CODE_MARKS = /=(?![=\s]*[-−.]?\d)|[{}]|\w[([]|\w_\w|;$/gm;
const LEAST_MARKS = 2;
const MOST_TOKENS_PER_MARK = 12;

/** Most prose has none of these, and they are quickly sought. */
const mayBeCode = (text: string): boolean => text.includes('=') || text.includes('{') || text.includes('_');

/**
 * Marks the nouns of the sentences that are source code. Its identifiers are largely English nouns (`name`,
 * `value`), so coverage alone would often take it for prose.
 */
export function markCode(text: string, tokens: Tokens, nouns: readonly FoundNoun[]): void {
  const { count, starts, ends } = tokens;
  if (nouns.length === 0 || !mayBeCode(text.slice(starts[0], ends[count - 1]))) return;
  for (let first = 0, end = 0, next = 0; first < count; first = end) {
    end = sentenceEnd(tokens, first);
    const sentence = text.slice(starts[first], ends[end - 1]);
    const marks = (mayBeCode(sentence) && sentence.match(CODE_MARKS)?.length) || 0;
    const isCode = marks >= Math.max(LEAST_MARKS, (end - first) / MOST_TOKENS_PER_MARK);
    for (; next < nouns.length && nouns[next].last < end; next++) nouns[next].isInCode = isCode;
  }
}
