import {
  ACTIVATIONS_AT,
  CANDIDATE_BYTES,
  CATEGORY_SEED,
  CONTEXT_AT,
  CUE_FIT,
  CUE_SCALE,
  CUE_SLOTS,
  CUE_WEIGHTS_AT,
  CUES,
  CUES_AT,
  DIMENSIONS,
  DISCOURSE_SIGNALS,
  EVIDENCE,
  FAMILY_CUES,
  FAMILY_SEED,
  FIRST_TRAIT,
  FIXED_EVIDENCE,
  HIDDEN_AT,
  IN_DISCOURSE,
  IN_SENTENCE,
  LONGEST_SIGNATURE,
  MEANING,
  MEANING_SCALE,
  NEAR_SIGNALS,
  NEARNESS_AT,
  OCCURRENCES_AT,
  OUTPUT_AT,
  ROWS_AT,
  SCORES_AT,
  SENSE_SEED,
  SENTENCE_SIGNALS,
  SIGNATURE,
  SIGNATURE_LENGTH,
  SLOTS_AT,
  SLOTS_PER_SENSE,
  STRENGTHS_AT,
  TRAIT_SCALE,
  UNITS,
  VECTOR_FIT,
} from '../layout';
import { dot, sumOfLanes, widen } from './vectors';

export { addStem, blend, dot } from './vectors';

const ROW_BYTES = 4 * EVIDENCE;

function compareVectors(candidate: i32): f32 {
  let even = f32x4.splat(0);
  let odd = f32x4.splat(0);
  for (let axis = 0; axis < DIMENSIONS; axis += 8) {
    even = f32x4.add(even, f32x4.mul(v128.load(4 * axis, CONTEXT_AT), widen(candidate + MEANING + axis)));
    odd = f32x4.add(
      odd,
      f32x4.mul(v128.load(4 * axis + 16, CONTEXT_AT), widen(candidate + MEANING + axis + 4)),
    );
  }
  return (2 * sumOfLanes(f32x4.add(even, odd))) / <f32>MEANING_SCALE;
}

function signalAt(candidate: i32, place: i32): i32 {
  return load<u16>(candidate + 2 * place, SIGNATURE);
}

function occurrencesOf(stem: i32): i32 {
  return load<i32>(4 * stem, OCCURRENCES_AT);
}

/** A bit for each place of the signature whose stem has occurred. Few have, and no branch could guess which. */
function signalsSeen(candidate: i32): i32 {
  let seen = 0;
  for (let place = 0; place < LONGEST_SIGNATURE; place += 4) {
    let counts = i32x4.splat(occurrencesOf(signalAt(candidate, place)));
    counts = i32x4.replace_lane(counts, 1, occurrencesOf(signalAt(candidate, place + 1)));
    counts = i32x4.replace_lane(counts, 2, occurrencesOf(signalAt(candidate, place + 2)));
    counts = i32x4.replace_lane(counts, 3, occurrencesOf(signalAt(candidate, place + 3)));
    seen |= i32x4.bitmask(i32x4.neg(counts)) << place;
  }
  return seen & ~(<i32>((<i64>-1) << load<i32>(candidate, SIGNATURE_LENGTH)));
}

/** Lesk's overlap of the sense's signature with the text, at three ranges. */
function countSignals(candidate: i32, ownStem: i32, row: i32): void {
  let near: f32 = 0;
  let sentence: f32 = 0;
  let discourse: f32 = 0;
  for (let seen = signalsSeen(candidate); seen !== 0; seen &= seen - 1) {
    const place = ctz(seen);
    const stem = signalAt(candidate, place);
    if (stem === ownStem) continue;
    const inSentence = occurrencesOf(stem) & IN_SENTENCE;
    const inDiscourse = occurrencesOf(stem) / IN_DISCOURSE;
    const strength = load<f32>(4 * place, STRENGTHS_AT);
    near += strength * load<f32>(4 * stem, NEARNESS_AT);
    sentence += select<f32>(strength, 0, inSentence > 0);
    discourse += (strength * <f32>inDiscourse) / (<f32>inDiscourse + 1.5);
  }
  store<f32>(row, near, 4 * NEAR_SIGNALS);
  store<f32>(row, sqrt(sentence), 4 * SENTENCE_SIGNALS);
  store<f32>(row, sqrt(discourse), 4 * DISCOURSE_SIGNALS);
}

/** Sums the weights of the first cues under one seed, and notes their slots for training. */
function weighCues(count: i32, seed: i32, slots: i32): i32 {
  let sum = 0;
  for (let offset = 0; offset < 4 * count; offset += 4) {
    const slot = (load<i32>(offset, CUES_AT) + seed) & (CUE_SLOTS - 1);
    store<i32>(slots + offset, slot);
    sum += load<i8>(slot, CUE_WEIGHTS_AT);
  }
  return sum;
}

/** Fills a row of evidence for each of a word's candidates, which stand in a row from `first` on. */
export function gather(first: i32, count: i32, ownStem: i32): void {
  // Nothing waits for these loads, so all the candidates come from memory at once.
  let fetched = 0;
  for (let at = first; at < first + count * CANDIDATE_BYTES; at += 64) fetched |= load<i32>(at);
  store<i32>(ROWS_AT, fetched);
  for (let rank = 0; rank < count; rank++) {
    const candidate = first + rank * CANDIDATE_BYTES;
    const row = ROWS_AT + rank * ROW_BYTES;
    for (let column = 0; column < EVIDENCE; column += 4) {
      const fixed = widen(candidate + FIXED_EVIDENCE + column);
      v128.store(row + 4 * column, f32x4.mul(fixed, f32x4.splat(1 / <f32>TRAIT_SCALE)));
    }
    store<f32>(row, compareVectors(candidate), 4 * VECTOR_FIT);
    countSignals(candidate, ownStem, row);
    const slots = SLOTS_AT + 4 * rank * SLOTS_PER_SENSE;
    const cues =
      weighCues(CUES, load<i32>(candidate, SENSE_SEED), slots) +
      weighCues(CUES, load<i32>(candidate, CATEGORY_SEED), slots + 4 * CUES) +
      weighCues(FAMILY_CUES, load<i32>(candidate, FAMILY_SEED), slots + 8 * CUES);
    store<f32>(row, <f32>cues / <f32>CUE_SCALE / 2, 4 * CUE_FIT);
  }
  // What all the senses share tells none apart.
  for (let column = ROWS_AT; column < ROWS_AT + 4 * FIRST_TRAIT; column += 4) {
    const end = column + count * ROW_BYTES;
    let mean: f32 = 0;
    for (let at = column; at < end; at += ROW_BYTES) mean += load<f32>(at);
    mean /= <f32>count;
    for (let at = column; at < end; at += ROW_BYTES) store<f32>(at, load<f32>(at) - mean);
  }
}

/** Scores the first rows of evidence, and leaves the hidden units' activations for training. */
export function judge(count: i32): void {
  for (let rank = 0; rank < count; rank++) {
    const activations = ACTIVATIONS_AT + 4 * rank * UNITS;
    let score: f32 = 0;
    for (let unit = 0; unit < UNITS; unit++) {
      const sum = dot(HIDDEN_AT + unit * ROW_BYTES, ROWS_AT + rank * ROW_BYTES, EVIDENCE);
      const activation = unit === 0 ? sum : (sum + abs(sum)) * 0.5;
      store<f32>(activations + 4 * unit, activation);
      score += activation * load<f32>(4 * unit, OUTPUT_AT);
    }
    store<f32>(4 * rank, score, SCORES_AT);
  }
}
