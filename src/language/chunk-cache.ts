import { splitChunk } from './tokeniser.ts';
import type { WordCache } from './word-cache.ts';

/** A longer run without spaces is cut. A chunk gives at most this many tokens, too. */
export const MAX_CHUNK = 1024;

const TABLE_BITS = 19;
const MAX_CHUNKS = 2 ** (TABLE_BITS - 1);
const RECORD_SPACE = 2 ** 22;

/**
 * Remembers how each chunk (`dog's,`) splits into words, so that the tokeniser's rules run once per distinct
 * chunk and a repeated one is recognised from its character codes, without making a string.
 */
export class ChunkCache {
  /** The codes of the chunk to look up. */
  readonly codes = new Uint16Array(MAX_CHUNK);
  /** Per chunk: its length, its codes, the number of its tokens, and each token's slot, start and end. */
  readonly records = new Int32Array(RECORD_SPACE);
  /** Open addressing: where a chunk's record starts, or 0. */
  private readonly table = new Int32Array(2 ** TABLE_BITS);
  private readonly words: WordCache;
  private used = 1;
  private size = 0;

  constructor(words: WordCache) {
    this.words = words;
  }

  /** The place in `records` of the token count for the first `length` of `codes`. Valid until the next call. */
  find(length: number, hash: number): number {
    const { table, records, codes } = this;
    for (let place = hash >>> (32 - TABLE_BITS); ; place = (place + 1) & (2 ** TABLE_BITS - 1)) {
      const record = table[place];
      if (record === 0) return this.add(length, hash, place);
      if (records[record] !== length) continue;
      let same = 0;
      while (same < length && records[record + 1 + same] === codes[same]) same++;
      if (same === length) return record + 1 + length;
    }
  }

  clear(): void {
    this.table.fill(0);
    this.used = 1;
    this.size = 0;
  }

  private add(length: number, hash: number, place: number): number {
    if (this.size === MAX_CHUNKS || this.used + 2 + 4 * MAX_CHUNK > RECORD_SPACE) {
      this.clear();
      return this.find(length, hash);
    }
    const { records, words } = this;
    const codes = this.codes.subarray(0, length);
    // A slice of the text would keep the whole document alive for as long as its word is cached.
    const chunk: string = Reflect.apply(String.fromCharCode, undefined, codes);
    const pieces = splitChunk(chunk, words.lexicon).slice(0, MAX_CHUNK);
    const countAt = this.used + 1 + length;
    this.table[place] = this.used;
    records[this.used] = length;
    records.set(codes, this.used + 1);
    records[countAt] = pieces.length;
    this.used = countAt + 1;
    for (const { spelling, start, end } of pieces) {
      records[this.used++] = words.slotOf(spelling);
      records[this.used++] = start;
      records[this.used++] = end;
    }
    this.size++;
    return countAt;
  }
}
