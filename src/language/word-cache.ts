import { Names } from '../core/names.ts';
import type { Kernel } from './kernel.ts';
import {
  CANDIDATE_COUNT,
  CANDIDATES,
  CASING,
  CATEGORY,
  FLAGS,
  IDENTITY,
  KIND,
  NO_WORD,
  RECASED,
  RECORD,
  WORD_SLOTS,
} from './layout.ts';
import type { Lexicon } from './lexicon.ts';
import { score } from './linear-model.ts';
import { describeWord } from './word-traits.ts';

const MAX_CHARACTERS = 2 ** 21;

/** Works out each distinct word once. A record depends on the spelling alone, so no result depends on the cache. */
export class WordCache {
  /** A record per slot; see `layout.ts`. */
  readonly traits: Int32Array;
  readonly lexicon: Lexicon;
  /** Goes up when the slots are given to other words, which voids whatever was noted of them. */
  generation = 0;
  private readonly weights: Int8Array;
  /** Numbered by slot, starting with `NO_WORD`. */
  private spellings = new Names(['']);

  constructor(lexicon: Lexicon, { traits, weights }: Kernel) {
    this.traits = traits;
    this.lexicon = lexicon;
    this.weights = weights;
    this.traits.fill(-1, IDENTITY, RECORD);
  }

  slotOf(spelling: string): number {
    const known = this.spellings.size;
    const slot = this.spellings.add(spelling);
    if (slot === known) this.describe(slot, spelling);
    return slot;
  }

  spelling(slot: number): string {
    return this.spellings.spell(slot);
  }

  hasRoomFor(words: number): boolean {
    return this.spellings.size + words <= WORD_SLOTS && this.spellings.characters < MAX_CHARACTERS;
  }

  clear(): void {
    this.generation++;
    this.spellings = new Names(['']);
  }

  private describe(slot: number, spelling: string): void {
    const word = describeWord(spelling, this.lexicon);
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
  }
}
