/** A statement found in a text. */
export interface Extraction {
  readonly subject: string;
  readonly relation: string;
  /** Empty for an open extraction whose clause has none. */
  readonly object: string;
  /** From 0 to 1. It ranks readings of the sentence, and says nothing on whether the sentence is true. */
  readonly confidence: number;
  readonly sentence: string;
  /** Where the sentence stands in the text, in UTF-16 units. */
  readonly start: number;
  readonly end: number;
}

export type Triple = Pick<Extraction, 'subject' | 'relation' | 'object'>;
