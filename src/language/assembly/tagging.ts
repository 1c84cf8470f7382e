import {
  CANDIDATE_COUNT,
  CANDIDATES,
  CODE,
  FLAGS,
  NEAR_AT,
  SCORES_AT,
  TAG_WEIGHT_BITS,
  TAGS_AT,
  WEIGHTS_AT,
  WIDE_AT,
  WIDE_FEATURES,
} from '../layout';
import { advance, describeNear, describeWide, startSentence } from './context';
import { trait, wordAt } from './words';

/** A tag that trails the best by more than this on the near features is given up. */
const CLOSE_CALL = 100;

/** The weight for the tag of the feature stored at an address; see `linear-model.ts`. */
function weight(featureAt: i32, tag: i32): i32 {
  return load<i8>((load<i32>(featureAt) >>> (32 - TAG_WEIGHT_BITS)) + tag, WEIGHTS_AT);
}

/** Written out, since this is the tagger's innermost loop. */
function nearScore(tag: i32): i32 {
  return (
    weight(NEAR_AT, tag) +
    weight(NEAR_AT + 4, tag) +
    weight(NEAR_AT + 8, tag) +
    weight(NEAR_AT + 12, tag) +
    weight(NEAR_AT + 16, tag) +
    weight(NEAR_AT + 20, tag) +
    weight(NEAR_AT + 24, tag)
  );
}

function wideScore(tag: i32): i32 {
  let sum = 0;
  for (let at = WIDE_AT; at < WIDE_AT + 4 * WIDE_FEATURES; at += 8)
    sum += weight(at, tag) + weight(at + 4, tag);
  return sum;
}

/** Candidates are `score << 8 | tag`, so the best one is simply the largest. */
function chooseTag(token: i32, first: i32, end: i32): i32 {
  const slot = wordAt(token);
  const count = trait(slot, CANDIDATE_COUNT);
  if (count === 1) return trait(slot, CANDIDATES) & 0xff;
  describeNear(token, end);
  let best = i32.MIN_VALUE;
  let second = i32.MIN_VALUE;
  for (let index = 0; index < count; index++) {
    const own = trait(slot, CANDIDATES + index);
    const candidate = own + (nearScore(own & 0xff) << 8);
    store<i32>(4 * index, candidate, SCORES_AT);
    second = max(second, min(best, candidate));
    best = max(best, candidate);
  }
  const floor = best - (CLOSE_CALL << 8);
  if (second < floor) return best & 0xff;
  describeWide(token, first, end);
  best = i32.MIN_VALUE;
  for (let index = 0; index < count; index++) {
    const candidate = load<i32>(4 * index, SCORES_AT);
    if (candidate >= floor) best = max(best, candidate + (wideScore(candidate & 0xff) << 8));
  }
  return best & 0xff;
}

/** Returns the number of tokens that look like code. */
export function tagSentence(first: i32, end: i32): i32 {
  let codeMarks = 0;
  startSentence();
  for (let token = first; token < end; token++) {
    const tag = chooseTag(token, first, end);
    store<u8>(token, tag, TAGS_AT);
    advance(tag);
    codeMarks += i32((trait(wordAt(token), FLAGS) & CODE) !== 0);
  }
  return codeMarks;
}
