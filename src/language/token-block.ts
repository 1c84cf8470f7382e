export { OPENS_PARAGRAPH, OPENS_SENTENCE, WORD_SLOTS } from './layout.ts';

/**
 * Consecutive whole sentences of a text, as parallel arrays with one entry per token.
 * A tagger has only one block, which it overwrites: copy what you need before you ask it for more.
 */
export interface TokenBlock {
  readonly count: number;
  /** Offsets into the text as given, in UTF-16 units. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Indexes into `TAGS`. */
  readonly tags: Uint8Array;
  /** `OPENS_PARAGRAPH`, `OPENS_SENTENCE` or 0. */
  readonly opens: Uint8Array;
  /** Slots in the tagger's word cache, below `WORD_SLOTS`. Tokens that share one have the same `form`. */
  readonly words: Int32Array;
}

/** The index after the last token of the sentence that starts at `first`. */
export function sentenceEnd({ count, opens }: TokenBlock, first: number): number {
  let end = first + 1;
  while (end < count && opens[end] === 0) end++;
  return end;
}
