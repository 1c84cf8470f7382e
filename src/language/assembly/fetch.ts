import { FETCHED_AT } from '../layout';

/**
 * Brings `base + (value >>> shift)` into the cache, for the values from `first` to `end`. A miss costs as much as a
 * hundred instructions, unless it overlaps with others, and they overlap best in a loop as short as this one.
 */
export function fetch(first: i32, end: i32, stride: i32, base: i32, shift: i32): void {
  let fetched = 0;
  for (let at = first; at < end; at += stride) fetched |= load<u8>(base + (load<i32>(at) >>> shift));
  store<i32>(FETCHED_AT, fetched);
}
