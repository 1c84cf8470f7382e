/*
 * A concept's count changes only where a run of some pool starts or ends. Those places are marked in a bitmap,
 * and its words that are not zero in a second one, so that they can be visited in order without sorting.
 */

/** n · log2(n) */
declare function countBits(count: i32): f64;

const TABULATED = 1024;

/** Addresses, in bytes. The table of `countBits` starts at 0. */
let stepsAt = 0;
let placesAt = 0;
let marksAt = 0;
let markedWordsAt = 0;
let boundsAt = 0;
let reached = 0;

/** Lays out the memory, and returns where the host is to put the runs' bounds. Nothing else lies beyond. */
export function layOut(concepts: i32): i32 {
  // One place more than concepts, room for `finish` to overshoot, and whole words of both bitmaps.
  const places = (concepts + 4 + 4096) & ~4095;
  stepsAt = 8 * TABULATED;
  placesAt = stepsAt + 4 * places;
  marksAt = placesAt + 4 * places;
  markedWordsAt = marksAt + (places >> 3);
  boundsAt = markedWordsAt + (places >> 9) + 8;
  for (let count = 0; count < TABULATED; count++) store<f64>(8 * count, countBits(count));
  return boundsAt;
}

/** Adds to the count of the concepts in the runs whose bounds are `from` up to `to`. */
function addRuns(from: i32, to: i32, count: i32): void {
  const steps = stepsAt;
  const marks = marksAt;
  const markedWords = markedWordsAt;
  const end = boundsAt + 4 * to;
  for (let at = boundsAt + 4 * from, step = count; at < end; at += 4, step = -step) {
    const place = load<i32>(at);
    store<i32>(steps + 4 * place, load<i32>(steps + 4 * place) + step);
    const word = marks + 8 * (place >> 6);
    store<i64>(word, load<i64>(word) | ((<i64>1) << place));
    const group = markedWords + 8 * (place >> 12);
    store<i64>(group, load<i64>(group) | ((<i64>1) << (place >> 6)));
  }
}

/** As `addRuns`, with one more concept unless it is negative. That makes a run just before the first. */
export function add(from: i32, to: i32, concept: i32, count: i32): void {
  addRuns(from, to, count);
  store<i32>(boundsAt - 8, concept);
  store<i32>(boundsAt - 4, concept + 1);
  addRuns(concept < 0 ? 0 : -2, 0, count);
}

/** Moves the marks, in order, to the list at `placesAt`, and returns its end. */
function listPlaces(): i32 {
  let end = placesAt;
  for (let group = markedWordsAt; group < boundsAt - 8; group += 8) {
    for (let words = load<i64>(group); words !== 0; words &= words - 1) {
      const word = 8 * (group - markedWordsAt) + <i32>ctz(words);
      let marks = load<i64>(marksAt + 8 * word);
      store<i64>(marksAt + 8 * word, 0);
      let at = end;
      end += 4 * <i32>popcnt(marks);
      // Four at a time, needed or not: a loop that stopped at the last mark would be mispredicted at every word.
      do {
        store<i32>(at, 64 * word + <i32>ctz(marks));
        marks &= marks - 1;
        store<i32>(at, 64 * word + <i32>ctz(marks), 4);
        marks &= marks - 1;
        store<i32>(at, 64 * word + <i32>ctz(marks), 8);
        marks &= marks - 1;
        store<i32>(at, 64 * word + <i32>ctz(marks), 12);
        marks &= marks - 1;
        at += 16;
      } while (marks !== 0);
    }
    store<i64>(group, 0);
  }
  return end;
}

/** The sum of `countBits` over all concepts, whose counts then go back to 0. */
export function finish(): f64 {
  const end = listPlaces();
  const steps = stepsAt;
  let bits: f64 = 0;
  let concepts = 0;
  let count = 0;
  let previous = 0;
  for (let at = placesAt; at < end; at += 4) {
    const place = load<i32>(at);
    bits += <f64>(place - previous) * (count < TABULATED ? load<f64>(8 * count) : countBits(count));
    concepts += (place - previous) & (-count >> 31);
    count += load<i32>(steps + 4 * place);
    store<i32>(steps + 4 * place, 0);
    previous = place;
  }
  reached = concepts;
  return bits;
}

/** How many had a count at the last `finish`. */
export function conceptsReached(): i32 {
  return reached;
}
