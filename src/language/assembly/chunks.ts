import {
  CHUNK_TABLE_AT,
  CHUNK_TABLE_BITS,
  CHUNKS_AT,
  MEMORY_BYTES,
  PIECES_AT,
  WINDOW_UNITS,
} from '../layout';
import { split } from './host';
import { unitsIn } from './text';

/*
 * A chunk is the run of characters between two spaces (`dog's,`). This table remembers the tokens of each,
 * so that the tokeniser's rules run once per distinct chunk. A record is
 *
 *   the chunk's bytes, padded | their number (u16) | UTF-16 units (u16) | tokens (i32) | 8 bytes per token
 *
 * and its address is that of the number of bytes.
 */
export const UNITS = 2;
export const TOKEN_COUNT = 4;
export const TOKENS = 8;

const VECTOR = 16;
const PLACES = 1 << CHUNK_TABLE_BITS;
/** The records of a window take no more, even if each unit is a chunk. */
const WINDOW_RECORDS = WINDOW_UNITS * (VECTOR + TOKENS + 8);
/** Then an entry is replaced, so that text made of colliding chunks cannot slow the search. */
const MAX_PROBES = 32;

let free = CHUNKS_AT;
let size = 0;

export function forgetChunks(): void {
  memory.fill(CHUNK_TABLE_AT, 0, 4 * PLACES);
  free = CHUNKS_AT;
  size = 0;
}

/** Afterwards the chunks of a window can be added without moving any record. */
export function makeRoomForWindow(): void {
  if (size + WINDOW_UNITS > (PLACES / 8) * 5 || free + WINDOW_RECORDS > MEMORY_BYTES) forgetChunks();
}

/** The last 16 bytes before `end`, with zeros in place of any that lie before `start`. */
function tail(start: i32, end: i32): v128 {
  const distances = i8x16(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
  return v128.and(v128.load(end - VECTOR), i8x16.le_s(distances, i8x16.splat(<i8>min(end - start, VECTOR))));
}

const GOLDEN: u64 = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;

function stir(hash: u64, bytes: v128): u64 {
  const both = ((hash ^ i64x2.extract_lane(bytes, 0)) * GOLDEN) ^ i64x2.extract_lane(bytes, 1);
  return (both ^ (both >>> 32)) * GOLDEN;
}

function homeOf(hash: u64): i32 {
  return <i32>(hash >>> (64 - CHUNK_TABLE_BITS));
}

function endsAlike(record: i32, bytes: i32, last: v128): bool {
  return (
    (i32(<i32>load<u16>(record) === bytes) &
      i32(!v128.any_true(v128.xor(v128.load(record - VECTOR), last)))) !==
    0
  );
}

/** The address of the first place that a short chunk could have. */
export function firstPlace(start: i32, end: i32): i32 {
  return CHUNK_TABLE_AT + 4 * homeOf(stir(0, tail(start, end)));
}

/** The guess if it is surely right, else 0. It has no branch, so that the checks of many chunks overlap. */
export function checkGuess(record: i32, start: i32, end: i32): i32 {
  // Memory starts with zeros, which are no chunk's record.
  const alike = endsAlike(max(record, VECTOR), end - start, tail(start, end));
  return record & -(i32(alike) & i32(end - start <= VECTOR));
}

/** The record of the chunk from `start` to `end`, which begins at `unit` in the window. */
export function findChunk(start: i32, end: i32, unit: i32): i32 {
  const bytes = end - start;
  const last = tail(start, end);
  let hash = stir(0, last);
  for (let rest = end - VECTOR; rest > start; rest -= VECTOR) hash = stir(hash, tail(start, rest));
  const home = homeOf(hash);
  let place = 0;
  for (let probe = 0; probe < MAX_PROBES; probe++) {
    place = CHUNK_TABLE_AT + 4 * ((home + probe) & (PLACES - 1));
    const record = load<i32>(place);
    if (record === 0) break;
    if (!endsAlike(record, bytes, last)) continue;
    if (bytes <= VECTOR || memory.compare(record - bytes, start, bytes - VECTOR) === 0) return record;
  }
  return addChunk(place, start, end, unit);
}

function addChunk(place: i32, start: i32, end: i32, unit: i32): i32 {
  const bytes = end - start;
  const units = unitsIn(start, end);
  const tokens = split(unit, unit + units);
  const record = free + max(VECTOR, (bytes + 7) & ~7);
  v128.store(record - VECTOR, i8x16.splat(0));
  memory.copy(record - bytes, start, bytes);
  store<u16>(record, bytes);
  store<u16>(record, units, UNITS);
  store<i32>(record, tokens, TOKEN_COUNT);
  // A chunk without tokens has room for one too, since `listChunks` reads it.
  const pieceBytes = 8 * max(tokens, 1);
  memory.copy(record + TOKENS, PIECES_AT, pieceBytes);
  store<i32>(place, record);
  free = record + TOKENS + pieceBytes;
  size++;
  return record;
}
