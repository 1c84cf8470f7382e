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
  readonly spellings: string[] = [''];
  readonly lexicon: Lexicon;
  /** Goes up when the slots are given to other words, which voids whatever was noted of them. */
  generation = 0;
  private readonly weights: Int8Array;
  private readonly slots = new Map<string, number>();
  private characters = 0;

  constructor(lexicon: Lexicon, { traits, weights }: Kernel) {
    this.traits = traits;
    this.lexicon = lexicon;
    this.weights = weights;
    this.traits.fill(-1, IDENTITY, RECORD);
  }

  slotOf(spelling: string): number {
    return this.slots.get(spelling) ?? this.add(spelling);
  }

  hasRoomFor(words: number): boolean {
    return this.spellings.length + words <= WORD_SLOTS && this.characters < MAX_CHARACTERS;
  }

  clear(): void {
    this.generation++;
    this.slots.clear();
    this.spellings.length = 1;
    this.characters = 0;
  }

  private add(spelling: string): number {
    const word = describeWord(spelling, this.lexicon);
    const slot = this.spellings.push(spelling) - 1;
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
