/** The universal parts of speech of Universal Dependencies. */
export const PARTS_OF_SPEECH = [
  'NOUN',
  'PROPN',
  'VERB',
  'AUX',
  'ADJ',
  'ADV',
  'ADP',
  'DET',
  'PRON',
  'NUM',
  'CCONJ',
  'SCONJ',
  'PART',
  'INTJ',
  'PUNCT',
  'SYM',
  'X',
] as const;

export type PartOfSpeech = (typeof PARTS_OF_SPEECH)[number];

/** The `head` of a sentence's root. */
export const NO_HEAD = -1;

export interface Word {
  /** As written. */
  readonly text: string;
  /** Offsets into the whole text, in UTF-16 units. */
  readonly start: number;
  readonly end: number;
  /** Lower case, except for names and `I`: `n't` is `not`, `was` is `be`. */
  readonly lemma: string;
  readonly upos: PartOfSpeech;
  /** The Penn Treebank tag, which adds tense, participle and number: `VBD`, `VBN`, `NNS`. */
  readonly xpos: string;
  /** The index of the governing word in the sentence's `words`, from 0. */
  readonly head: number;
  /** The Universal Dependencies relation to the head, with its subtype: `obj`, `nsubj:pass`, `root`. */
  readonly relation: string;
}

export interface Sentence {
  readonly start: number;
  readonly end: number;
  readonly startsParagraph: boolean;
  readonly words: readonly Word[];
}
