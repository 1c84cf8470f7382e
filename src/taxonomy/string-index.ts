import { mix } from '../core/random.ts';
import { isStringAt, packStrings, type StringList } from './lists.ts';

/** Distinct strings under an open-addressed hash table that is stored with them. */
export interface StringIndex {
  readonly strings: StringList;
  /** [strings] */
  readonly hashes: Int32Array;
  /** [a power of two]: a string's number plus one, or 0. */
  readonly slots: Int32Array;
}

export const NOT_FOUND = -1;

const BASE = 0x01000193;
const HYPHEN = 0x2d;
const UNDERSCORE = 0x5f;

/**
 * A polynomial hash that passes over hyphens and underscores. A phrase's hash can thus be put together from
 * its tokens', wherever the tokeniser cut it: hash(a + b) = hash(a) · shift(b) + hash(b).
 */
export function hashOf(key: string): number {
  let hash = 0;
  for (let at = 0; at < key.length; at++) {
    const unit = key.charCodeAt(at);
    if (unit !== HYPHEN && unit !== UNDERSCORE) hash = (Math.imul(hash, BASE) + unit) | 0;
  }
  return hash;
}

export function shiftOf(key: string): number {
  let shift = 1;
  for (let at = 0; at < key.length; at++) {
    const unit = key.charCodeAt(at);
    if (unit !== HYPHEN && unit !== UNDERSCORE) shift = Math.imul(shift, BASE);
  }
  return shift;
}

export function indexStrings(strings: readonly string[]): StringIndex {
  const hashes = Int32Array.from(strings, hashOf);
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * strings.length + 1)));
  hashes.forEach((hash, index) => {
    let slot = mix(hash) & (slots.length - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
    slots[slot] = index + 1;
  });
  return { strings: packStrings(strings), hashes, slots };
}

/** The first string with this hash that `accepts` takes, if it is given. */
export function findHash(index: StringIndex, hash: number, accepts?: (found: number) => boolean): number {
  const { hashes, slots } = index;
  for (let slot = mix(hash) & (slots.length - 1); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
    const found = slots[slot] - 1;
    if (hashes[found] === hash && (!accepts || accepts(found))) return found;
  }
  return NOT_FOUND;
}

export function findString(index: StringIndex, wanted: string): number {
  return findHash(index, hashOf(wanted), (found) => isStringAt(index.strings, found, wanted));
}
