import type { Lexicon } from './lexicon.ts';
import { score, type Weights } from './linear-model.ts';
import { WORD_SLOTS } from './token-block.ts';
import { describeWord, MAX_CANDIDATES } from './word-traits.ts';

/** The fields of a slot's record in `WordCache.traits`, which fills one cache line. */
export const FLAGS = 0;
export const IDENTITY = 1;
export const KIND = 2;
export const CASING = 3;
export const CATEGORY = 4;
/** The slots of the word in lower case and with a capital, once they have been needed. */
export const RECASED = 5;
export const CANDIDATE_COUNT = 7;
/** Each is `score << 8 | tag`, where the score sums the features that need no context. */
export const CANDIDATES = 8;
export const RECORD = CANDIDATES + MAX_CANDIDATES;

/** The slot that stands for what lies beyond either end of a sentence. */
export const NO_WORD = 0;

const MAX_CHARACTERS = 2 ** 21;

/** Works out each distinct word once. A record depends on the spelling alone, so no result depends on the cache. */
export class WordCache {
  readonly traits = new Int32Array(WORD_SLOTS * RECORD);
  readonly forms: string[] = [''];
  readonly spellings: string[] = [''];
  readonly lexicon: Lexicon;
  private readonly weights: Weights;
  private readonly slots = new Map<string, number>();
  private characters = 0;

  constructor(lexicon: Lexicon, weights: Weights) {
    this.lexicon = lexicon;
    this.weights = weights;
    this.traits.fill(-1, IDENTITY, RECORD);
  }

  slotOf(spelling: string): number {
    return this.slots.get(spelling) ?? this.add(spelling);
  }

  hasRoomFor(words: number): boolean {
    return this.forms.length + words <= WORD_SLOTS && this.characters < MAX_CHARACTERS;
  }

  clear(): void {
    this.slots.clear();
    this.forms.length = 1;
    this.spellings.length = 1;
    this.characters = 0;
  }

  private add(spelling: string): number {
    const word = describeWord(spelling, this.lexicon);
    const slot = this.forms.push(word.form) - 1;
    this.spellings.push(spelling);
    this.slots.set(spelling, slot);
    this.characters += spelling.length;
    const { traits } = this;
    const at = slot * RECORD;
    traits[at + FLAGS] = word.flags;
    traits[at + IDENTITY] = word.identity;
    traits[at + KIND] = word.kind;
    traits[at + CASING] = word.casing;
    traits[at + CATEGORY] = word.category + 1;
    traits[at + RECASED] = NO_WORD;
    traits[at + RECASED + 1] = NO_WORD;
    traits[at + CANDIDATE_COUNT] = word.candidates.length;
    for (let index = 0; index < word.candidates.length; index++) {
      const tag = word.candidates[index];
      traits[at + CANDIDATES + index] = (score(this.weights, word.features, tag) << 8) | tag;
    }
    return slot;
  }
}
