import { CATEGORY, IDENTITY, KIND, MAX_SENTENCE, RECORD } from './layout.ts';
import { PARTS_OF_SPEECH } from './sentence.ts';
import { TAGS } from './tags.ts';
import type { TokenBlock } from './token-block.ts';

const CLASS_OF_TAG = TAGS.map(({ upos }) => PARTS_OF_SPEECH.indexOf(upos) + 1);
const IS_VERB = TAGS.map(({ upos }) => Number(upos === 'VERB' || upos === 'AUX'));
const IS_PUNCTUATION = TAGS.map(({ upos }) => Number(upos === 'PUNCT'));
const IS_MARKER = TAGS.map(({ upos, xpos }) =>
  Number(/^(ADP|SCONJ|CCONJ)$/.test(upos) || /^(TO|W.*)$/.test(xpos)),
);

/** Positions past the end that the features look at. */
const LOOKAHEAD = 4;
const NOTHING = -1;

/**
 * What the parser sees of a sentence. Words are numbered from 1; position 0 stands for a word that is not there.
 * No value is 0, which would drop out of a conjunction.
 */
export class TaggedSentence {
  length = 0;
  readonly words: Int32Array;
  readonly tags: Int32Array;
  /** 1 + the index in `PARTS_OF_SPEECH`. */
  readonly classes: Int32Array;
  /** The tags that the word could have had, which lets the parser make up for a wrong one. */
  readonly kinds: Int32Array;
  readonly categories: Int32Array;
  /** Whether the word shows how its phrase attaches: a preposition, a conjunction, `to`, `which`. */
  readonly isMarker: Uint8Array;
  /** Counts up to and including each position. */
  private readonly verbsSoFar: Int32Array;
  private readonly punctuationSoFar: Int32Array;
  /** The tag of the next verb from each position on, with the marks that stand before it. */
  readonly verbAhead: Int32Array;

  constructor(capacity = MAX_SENTENCE) {
    const column = (): Int32Array => new Int32Array(capacity + 1 + LOOKAHEAD).fill(NOTHING);
    this.words = column();
    this.tags = column();
    this.classes = column();
    this.kinds = column();
    this.categories = column();
    this.verbAhead = column();
    this.verbsSoFar = column().fill(0);
    this.punctuationSoFar = column().fill(0);
    this.isMarker = new Uint8Array(capacity + 1);
  }

  read(
    traits: Int32Array,
    { words, tags }: Pick<TokenBlock, 'words' | 'tags'>,
    first: number,
    end: number,
  ): this {
    this.length = end - first;
    for (let position = 1; position <= this.length; position++) {
      const record = words[first + position - 1] * RECORD;
      const tag = tags[first + position - 1];
      this.words[position] = traits[record + IDENTITY];
      this.kinds[position] = traits[record + KIND];
      this.categories[position] = traits[record + CATEGORY];
      this.tags[position] = tag + 1;
      this.classes[position] = CLASS_OF_TAG[tag];
      this.isMarker[position] = IS_MARKER[tag];
      this.verbsSoFar[position] = this.verbsSoFar[position - 1] + IS_VERB[tag];
      this.punctuationSoFar[position] = this.punctuationSoFar[position - 1] + IS_PUNCTUATION[tag];
    }
    for (const column of [this.words, this.tags, this.classes, this.kinds, this.categories, this.verbAhead]) {
      column.fill(NOTHING, this.length + 1, this.length + 1 + LOOKAHEAD);
    }
    for (let position = this.length; position > 0; position--) {
      const tag = this.tags[position] - 1;
      const ahead = this.verbAhead[position + 1];
      if (IS_VERB[tag]) this.verbAhead[position] = tag + 1;
      else this.verbAhead[position] = ahead | (IS_PUNCTUATION[tag] << 8) | (IS_MARKER[tag] << 9);
    }
    return this;
  }

  /** How many verbs and punctuation marks stand between two words, each counted up to 2. */
  between(left: number, right: number): number {
    const verbs = this.verbsSoFar[right - 1] - this.verbsSoFar[left];
    const marks = this.punctuationSoFar[right - 1] - this.punctuationSoFar[left];
    return 1 + Math.min(verbs, 2) + 3 * Math.min(marks, 2);
  }
}

/** Exact up to 4, then by powers of two. */
export function distanceOf(words: number): number {
  return words < 5 ? words : 34 - Math.clz32(Math.min(words, 16));
}
