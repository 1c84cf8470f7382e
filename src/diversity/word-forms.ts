import { WORD_SLOTS } from '../language/token-block.ts';
import { hashOf, NOT_FOUND, shiftOf } from '../taxonomy/string-index.ts';
import type { Pool } from '../taxonomy/taxonomy.ts';
import { mayEndPhrase } from '../taxonomy/word-index.ts';
import type { Lexicon } from './lexicon.ts';

/** A token's `wordKey`, and its lemma where the input gives one. */
export interface Spelling {
  readonly key: string;
  readonly lemma?: string;
}

/* A slot's record. A shift is odd, so 0 marks a record that is still empty. */
const HASH = 0;
const SHIFT = 1;
const WORD = 2;
const FIRST_ENDING = 3;
const RECORD = 4;

const UNREAD = 0;
/** Every list of endings stops at one whose shift is 0. This is the empty list. */
const NO_ENDINGS = 1;

/**
 * What is known of each distinct token, by its slot, worked out when it is first asked for. It is kept in flat
 * arrays because fetching it from memory is most of the cost of finding nouns.
 */
export class WordForms {
  /** The forms under which a phrase that ends in a token may be listed: their keys, hashes and shifts. */
  readonly endingKeys: string[] = [];
  readonly endingHashes: number[] = [];
  readonly endingShifts: number[] = [];
  /** For the sense model to note a number per slot; 0 until it has. */
  readonly stems = new Int32Array(WORD_SLOTS);
  readonly spelling: (slot: number) => Spelling;
  private readonly lexicon: Lexicon;
  private readonly records = new Int32Array(WORD_SLOTS * RECORD);
  /** Only those that have been asked for, since strings would take most of the memory. */
  private readonly keys = new Map<number, string>();
  private readonly pools: (Pool | undefined)[] = [];

  constructor(lexicon: Lexicon, spelling: (slot: number) => Spelling) {
    this.lexicon = lexicon;
    this.spelling = spelling;
    for (let ending = 0; ending <= NO_ENDINGS; ending++) this.addEnding('', 0, 0);
  }

  key(slot: number): string {
    let key = this.keys.get(slot);
    if (key === undefined) {
      key = this.spelling(slot).key;
      this.keys.set(slot, key);
    }
    return key;
  }

  hash(slot: number): number {
    this.shift(slot);
    return this.records[slot * RECORD + HASH];
  }

  shift(slot: number): number {
    return this.records[slot * RECORD + SHIFT] || this.noteHash(slot, this.spelling(slot).key);
  }

  /** Where its endings start, the best first. */
  firstEnding(slot: number): number {
    if (this.records[slot * RECORD + FIRST_ENDING] === UNREAD) this.read(slot);
    return this.records[slot * RECORD + FIRST_ENDING];
  }

  /** The taxonomy's word for the token as a noun, or `NOT_FOUND`. */
  word(slot: number): number {
    this.firstEnding(slot);
    return this.records[slot * RECORD + WORD];
  }

  /** Of that word's first sense. */
  pool(slot: number): Pool | undefined {
    return this.word(slot) === NOT_FOUND ? undefined : this.pools[slot];
  }

  /** Returns the shift. */
  private noteHash(slot: number, key: string): number {
    this.records[slot * RECORD + HASH] = hashOf(key);
    this.records[slot * RECORD + SHIFT] = shiftOf(key);
    return this.records[slot * RECORD + SHIFT];
  }

  private read(slot: number): void {
    const { lexicon, records } = this;
    const spelling = this.spelling(slot);
    this.noteHash(slot, spelling.key);
    const listed = lexicon.listedForms(spelling.key, spelling.lemma);
    const word = lexicon.bestWord(listed);
    records[slot * RECORD + WORD] = word;
    if (word !== NOT_FOUND) {
      // Arrays that are filled without gaps stay fast.
      while (this.pools.length < slot) this.pools.push(undefined);
      this.pools[slot] = lexicon.taxonomy.pool(word);
    }
    const first = this.endingKeys.length;
    for (const key of listed) {
      const hash = hashOf(key);
      if (mayEndPhrase(lexicon.taxonomy.packed.words, hash)) this.addEnding(key, hash, shiftOf(key));
    }
    const endsPhrases = this.endingKeys.length > first;
    if (endsPhrases) this.addEnding('', 0, 0);
    records[slot * RECORD + FIRST_ENDING] = endsPhrases ? first : NO_ENDINGS;
  }

  private addEnding(key: string, hash: number, shift: number): void {
    this.endingKeys.push(key);
    this.endingHashes.push(hash);
    this.endingShifts.push(shift);
  }
}
