import { ROLES } from './linear-model.ts';
import { TAGS } from './tags.ts';
import { CANDIDATES, CASING, IDENTITY, KIND, NO_WORD, RECORD } from './word-cache.ts';

const NO_TAG = TAGS.length;

/** Tags that say what the clause so far is waiting for: verbs, and words that open a clause. */
const SHAPES_CLAUSE = Uint8Array.from(TAGS, ({ upos, xpos }) =>
  Number(upos === 'VERB' || upos === 'AUX' || upos === 'SCONJ' || xpos === 'TO' || xpos.startsWith('W')),
);

/** What the tagger knows as it goes through a sentence from left to right. */
export class TagContext {
  readonly features = new Int32Array(20);
  private readonly traits: Int32Array;
  private previous = NO_TAG;
  private beforePrevious = NO_TAG;
  private clause = NO_TAG;

  constructor(traits: Int32Array) {
    this.traits = traits;
  }

  startSentence(): void {
    this.previous = NO_TAG;
    this.beforePrevious = NO_TAG;
    this.clause = NO_TAG;
  }

  advance(tag: number): void {
    this.beforePrevious = this.previous;
    this.previous = tag;
    if (SHAPES_CLAUSE[tag]) this.clause = tag;
  }

  /** Fills `features` for a token of the sentence from `first` to `end`. */
  describe(words: Int32Array, token: number, first: number, end: number): void {
    const { traits, features } = this;
    const here = words[token] * RECORD;
    const left = (token > first ? words[token - 1] : NO_WORD) * RECORD;
    const farLeft = (token > first + 1 ? words[token - 2] : NO_WORD) * RECORD;
    const right = (token + 1 < end ? words[token + 1] : NO_WORD) * RECORD;
    const farRight = (token + 2 < end ? words[token + 2] : NO_WORD) * RECORD;

    const word = Math.imul(traits[here + IDENTITY], ROLES[0]);
    const kind = Math.imul(traits[here + KIND], ROLES[1]);
    const casing = Math.imul(traits[here + CASING], ROLES[2]);
    const leftWord = Math.imul(traits[left + IDENTITY], ROLES[3]);
    const leftTag = Math.imul(this.previous + 1, ROLES[4]);
    const leftCasing = Math.imul(traits[left + CASING], ROLES[5]);
    const farLeftWord = Math.imul(traits[farLeft + IDENTITY], ROLES[6]);
    const farLeftTag = Math.imul(this.beforePrevious + 1, ROLES[7]);
    const rightWord = Math.imul(traits[right + IDENTITY], ROLES[8]);
    const rightKind = Math.imul(traits[right + KIND], ROLES[9]);
    const rightTag = Math.imul((traits[right + CANDIDATES] & 0xff) + 1, ROLES[10]);
    const rightCasing = Math.imul(traits[right + CASING], ROLES[11]);
    const farRightTag = Math.imul((traits[farRight + CANDIDATES] & 0xff) + 1, ROLES[12]);
    const clause = Math.imul(this.clause + 1, ROLES[13]);

    features[0] = leftTag;
    features[1] = leftTag + farLeftTag;
    features[2] = leftTag + word;
    features[3] = leftTag + kind;
    features[4] = leftTag + casing;
    features[5] = leftTag + rightTag;
    features[6] = leftTag + clause;
    features[7] = leftWord;
    features[8] = leftWord + word;
    features[9] = leftWord + farLeftTag;
    features[10] = farLeftWord;
    features[11] = rightWord;
    features[12] = rightWord + word;
    features[13] = rightKind;
    features[14] = rightTag + word;
    features[15] = rightTag + kind;
    features[16] = rightTag + farRightTag;
    features[17] = rightWord + farRightTag;
    features[18] = leftCasing + casing + rightCasing;
    features[19] = clause + rightTag;
  }
}
