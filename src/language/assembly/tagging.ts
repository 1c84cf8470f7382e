import {
  CANDIDATE_COUNT,
  CANDIDATES,
  CLOSE_CALL,
  DOUBTFUL_NOUN,
  FLAGS,
  LISTED_AT,
  NEAR_AT,
  OPENS_AT,
  OPENS_SENTENCE,
  SCORES_AT,
  TAG_WEIGHT_BITS,
  TAGS_AT,
  WEIGHTS_AT,
  WIDE_AT,
  WIDE_FEATURES,
} from '../layout';
import { describeNear, describeWide, wordAfter } from './context';
import { trait, wordAt } from './words';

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
function chooseTag(token: i32): i32 {
  const slot = wordAt(token);
  const count = trait(slot, CANDIDATE_COUNT);
  describeNear(token);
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
  describeWide(token);
  best = i32.MIN_VALUE;
  for (let index = 0; index < count; index++) {
    const candidate = load<i32>(4 * index, SCORES_AT);
    if (candidate >= floor) best = max(best, candidate + (wideScore(candidate & 0xff) << 8));
  }
  return best & 0xff;
}

/** Gives each token its likeliest tag. Those that need a choice are listed without a branch, and then get it in order. */
export function tagBlock(count: i32, nounsOnly: bool): void {
  store<u8>(count, OPENS_SENTENCE, OPENS_AT);
  let listed = LISTED_AT;
  for (let token = 0; token < count; token++) {
    const slot = wordAt(token);
    store<u8>(token, trait(slot, CANDIDATES), TAGS_AT);
    store<i32>(listed, token);
    const nearNoun = (trait(slot, FLAGS) | trait(wordAfter(token), FLAGS)) & DOUBTFUL_NOUN;
    listed += 4 * (i32(trait(slot, CANDIDATE_COUNT) > 1) & (i32(nearNoun !== 0) | i32(!nounsOnly)));
  }
  for (let entry = LISTED_AT; entry < listed; entry += 4) {
    const token = load<i32>(entry);
    store<u8>(token, chooseTag(token), TAGS_AT);
  }
}
