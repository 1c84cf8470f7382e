import { hashText } from './linear-model.ts';

export interface LexiconData {
  /** The words themselves are not stored. By the upper half of a key's hash: where its bucket starts in `keys`. */
  readonly buckets: Int32Array;
  /** The lower half of each hash, and below it where the entry starts in `entries`. Equal entries are stored once. */
  readonly keys: Int32Array;
  /** Per entry: familiarity, nameness, category, the number of readings, and the readings. */
  readonly entries: Uint8Array;
}

export interface Entry {
  /** From 0, not known at all, and 1, only in WordNet, to `FREQUENT`. */
  readonly familiarity: number;
  /** How often the word is a name or part of one, from 0 to `ALWAYS_NAME`. */
  readonly nameness: number;
  /** A coarse class of meaning: 1 + WordNet's lexicographer file for the commonest sense, or 0. */
  readonly category: number;
  /** The tags that it has when it is no name, likeliest first, each as `tag << 2 | likelihood`. */
  readonly readings: readonly number[];
}

export const FREQUENT = 4;
export const USUALLY_NAME = 3;
export const ALWAYS_NAME = 4;

const UNKNOWN: Entry = { familiarity: 0, nameness: 0, category: 0, readings: [] };

/** All digits are alike to the models. */
export function keyOf(form: string): string {
  return /\d/.test(form) ? form.replace(/\d/g, '0') : form;
}

/** What the training texts and WordNet say of each lower-case word, and of word pairs that are names. */
export class Lexicon {
  private readonly data: LexiconData;

  constructor(data: LexiconData) {
    this.data = data;
  }

  entry(key: string): Entry {
    const { buckets, keys } = this.data;
    const hash = hashText(key);
    for (let place = buckets[hash >>> 16]; place < buckets[(hash >>> 16) + 1]; place++) {
      if (keys[place] >>> 16 === (hash & 0xffff)) return this.entryAt(keys[place] & 0xffff);
    }
    return UNKNOWN;
  }

  private entryAt(at: number): Entry {
    const { entries } = this.data;
    const readings: number[] = [];
    for (let index = 0; index < entries[at + 3]; index++) readings.push(entries[at + 4 + index]);
    return { familiarity: entries[at], nameness: entries[at + 1], category: entries[at + 2], readings };
  }
}
