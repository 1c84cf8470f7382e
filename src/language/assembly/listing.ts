import { FETCHED_AT, FLAGS, LISTED_AT, TEXT_AT } from '../layout';
import { checkGuess, firstPlace, makeRoomForWindow, TOKENS } from './chunks';
import { byteAt, chunkEnd, SPACE, spaceAt } from './text';
import { trait } from './words';

/*
 * Looking a chunk up is a chain of three loads that may each miss the cache: its place in the table, its record
 * and its word. Each link is therefore followed for all the chunks of a window, in a short loop that never
 * waits for it, so that the misses overlap.
 */

/** The fields of a listed chunk, as offsets. Its record is 0 if it has still to be sought. */
export const START = 0;
export const END = 4;
export const RECORD_FOUND = 8;
export const ENTRY = 12;

/** Lists the window's chunks from `LISTED_AT` on. One more entry starts at the end of the text. */
export function listChunks(textEnd: i32): void {
  makeRoomForWindow();
  let listed = LISTED_AT;
  for (let at = TEXT_AT; at < textEnd; ) {
    const spaceBytes = <i8>byteAt(at) > SPACE ? 0 : spaceAt(at);
    if (spaceBytes > 0) {
      at += spaceBytes;
      continue;
    }
    const end = chunkEnd(at);
    store<i32>(listed, at, START);
    store<i32>(listed, end, END);
    store<i32>(listed, firstPlace(at, end), RECORD_FOUND);
    listed += ENTRY;
    // A branch, which is nearly always taken, spares the next chunk from waiting for this byte.
    if (byteAt(end) === SPACE) at = end + 1;
    else at = end;
  }
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY) {
    store<i32>(entry, load<i32>(load<i32>(entry, RECORD_FOUND)), RECORD_FOUND);
  }
  let fetched = 0;
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY)
    fetched |= load<u8>(load<i32>(entry, RECORD_FOUND));
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY) {
    const record = checkGuess(load<i32>(entry, RECORD_FOUND), load<i32>(entry, START), load<i32>(entry, END));
    store<i32>(entry, record, RECORD_FOUND);
  }
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY) {
    fetched |= trait(load<i32>(load<i32>(entry, RECORD_FOUND), TOKENS), FLAGS);
  }
  store<i32>(FETCHED_AT, fetched);
  store<i32>(listed, textEnd, START);
}
