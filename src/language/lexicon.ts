import { hashText } from './linear-model.ts';

export interface LexiconData {
  /** The hashes of the keys, in rising order. The words themselves are not stored. */
  readonly hashes: Int32Array;
  /** Per key, where its entry starts in `entries`. Equal entries are stored once. */
  readonly offsets: Int32Array;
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
    const { hashes, offsets, entries } = this.data;
    const hash = hashText(key);
    const place = this.placeNear(hash);
    if (hashes[place] !== hash) return UNKNOWN;
    const at = offsets[place];
    const readings: number[] = [];
    for (let index = 0; index < entries[at + 3]; index++) readings.push(entries[at + 4 + index]);
    return { familiarity: entries[at], nameness: entries[at + 1], category: entries[at + 2], readings };
  }

  /** Hashes are spread evenly, so a few interpolations land within a step or two of the right place. */
  private placeNear(hash: number): number {
    const { hashes } = this.data;
    const last = hashes.length - 1;
    let place = 0;
    for (let round = 0; round < 4 && last > 0; round++) {
      const jump = Math.round(((hash - hashes[place]) / 2 ** 32) * last);
      place = Math.max(0, Math.min(last, place + jump));
    }
    while (place > 0 && hashes[place] > hash) place--;
    while (place < last && hashes[place] < hash) place++;
    return place;
  }
}
