/*
 * A concept's count changes only where a run of some pool starts or ends. Those places are marked in a bitmap,
 * and its words that are not zero in a list of flags, so that they can be listed in order without sorting. The
 * changes are then summed by each place's rank in that list, in an array small enough to stay in the cache.
 */

/** n · log2(n) */
declare function countBits(count: i32): f64;

const TABULATED = 1024;

/** The fields of a pool in the host's queue, as offsets. `OWN` is one more concept, unless it is negative. */
const FROM = 0;
const TO = 4;
const OWN = 8;
const COUNT = 12;
const ENTRY = 16;

/** Addresses, in bytes. The table of `countBits` starts at 0, and has a 0 after its end. */
const MARKS_AT = 8 * TABULATED + 64;
let markedWordsAt = 0;
let ranksAt = 0;
let placesAt = 0;
let stepsAt = 0;
let boundsAt = 0;
let reached = 0;

/** Lays out the memory, and returns where the host is to put the runs' bounds. Its queue goes after them. */
export function layOut(concepts: i32): i32 {
  // One place more than concepts, room for `listPlaces` to overshoot, and whole groups of 64 words.
  const places = (concepts + 4 + 4096) & ~4095;
  markedWordsAt = MARKS_AT + (places >> 3);
  ranksAt = markedWordsAt + (places >> 6);
  placesAt = ranksAt + (places >> 4);
  stepsAt = placesAt + 4 * places;
  boundsAt = stepsAt + 4 * places;
  for (let count = 0; count < TABULATED; count++) store<f64>(8 * count, countBits(count));
  return boundsAt;
}

function mark(place: i32, markedWords: i32): void {
  const word = 8 * (place >> 6);
  store<i64>(word, load<i64>(word, MARKS_AT) | ((<i64>1) << place), MARKS_AT);
  store<i8>(markedWords + (place >> 6), -1);
}

function markPlaces(first: i32, end: i32): void {
  const bounds = boundsAt;
  const markedWords = markedWordsAt;
  // Nothing waits for these loads, so the runs of all the pools come from memory at once.
  for (let pool = first; pool < end; pool += ENTRY) reached |= load<i32>(bounds + 4 * load<i32>(pool, FROM));
  for (let pool = first; pool < end; pool += ENTRY) {
    const last = bounds + 4 * load<i32>(pool, TO);
    for (let run = bounds + 4 * load<i32>(pool, FROM); run < last; run += 8) {
      mark(load<i32>(run), markedWords);
      mark(load<i32>(run, 4), markedWords);
    }
    const own = load<i32>(pool, OWN);
    mark(max(own, 0), markedWords);
    mark(own + 1, markedWords);
  }
}

/** Sixteen flags as bits, which are then cleared. */
function takeFlags(at: i32): i64 {
  const flags = i8x16.bitmask(v128.load(at));
  v128.store(at, i8x16.splat(0));
  return flags;
}

/** Lists the marked places in order, notes the rank of each word's first, and returns their number. */
function listPlaces(): i32 {
  const places = placesAt;
  let listed = 0;
  for (let group = markedWordsAt; group < ranksAt; group += 64) {
    let words = takeFlags(group) | (takeFlags(group + 16) << 16);
    words |= (takeFlags(group + 32) << 32) | (takeFlags(group + 48) << 48);
    for (; words !== 0; words &= words - 1) {
      const word = group - markedWordsAt + <i32>ctz(words);
      let marks = load<i64>(8 * word, MARKS_AT);
      let at = places + 4 * listed;
      store<i32>(ranksAt + 4 * word, listed);
      listed += <i32>popcnt(marks);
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
  }
  return listed;
}

function addStep(place: i32, step: i32, ranks: i32, steps: i32): void {
  const before = load<i64>(8 * (place >> 6), MARKS_AT) & ~((<i64>-1) << place);
  const at = steps + 4 * (load<i32>(ranks + 4 * (place >> 6)) + <i32>popcnt(before));
  store<i32>(at, load<i32>(at) + step);
}

function addSteps(first: i32, end: i32): void {
  const bounds = boundsAt;
  const ranks = ranksAt;
  const steps = stepsAt;
  for (let pool = first; pool < end; pool += ENTRY) {
    const count = load<i32>(pool, COUNT);
    const last = bounds + 4 * load<i32>(pool, TO);
    for (let run = bounds + 4 * load<i32>(pool, FROM); run < last; run += 8) {
      addStep(load<i32>(run), count, ranks, steps);
      addStep(load<i32>(run, 4), -count, ranks, steps);
    }
    // Without a concept of its own, that is an empty run at 0.
    const own = load<i32>(pool, OWN);
    addStep(max(own, 0), count, ranks, steps);
    addStep(own + 1, -count, ranks, steps);
  }
}

/** Sums the tabulated counts, and clears the marks. Each step becomes the count up to its place. */
function sumSmallCounts(listed: i32): f64 {
  const places = placesAt;
  const steps = stepsAt;
  let bits: f64 = 0;
  let concepts = 0;
  let count = 0;
  let previous = 0;
  for (let at = 0; at < 4 * listed; at += 4) {
    const place = load<i32>(places + at);
    bits += <f64>(place - previous) * load<f64>(8 * min(count, TABULATED));
    concepts += (place - previous) & (-count >> 31);
    const step = load<i32>(steps + at);
    store<i32>(steps + at, count);
    count += step;
    store<i64>(8 * (place >> 6), 0, MARKS_AT);
    previous = place;
  }
  reached = concepts;
  return bits;
}

/** Apart from the others, since a call would slow their loop even where it is never made. */
function sumLargeCounts(listed: i32): f64 {
  let bits: f64 = 0;
  for (let at = 4; at < 4 * listed; at += 4) {
    const count = load<i32>(stepsAt + at);
    if (count >= TABULATED)
      bits += <f64>(load<i32>(placesAt + at) - load<i32>(placesAt + at - 4)) * countBits(count);
  }
  return bits;
}

/** The sum of `countBits` over all concepts, for the pools that are queued between two addresses. */
export function sweep(first: i32, end: i32, occurrences: i32): f64 {
  markPlaces(first, end);
  const listed = listPlaces();
  memory.fill(stepsAt, 0, 4 * listed);
  addSteps(first, end);
  const bits = sumSmallCounts(listed);
  return occurrences < TABULATED ? bits : bits + sumLargeCounts(listed);
}

/** How many had a count in the last `sweep`. */
export function conceptsReached(): i32 {
  return reached;
}
