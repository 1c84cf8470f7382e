import {
  CANDIDATE_COUNT,
  CANDIDATES,
  CLOSE_CALL,
  DOUBTFUL_NOUN,
  FLAGS,
  LISTED_AT,
  NEAR_AT,
  NEAR_FEATURES,
  OPENS_AT,
  OPENS_SENTENCE,
  SCORES_AT,
  TAG_WEIGHT_BITS,
  TAGS_AT,
  WEIGHTS_AT,
  WIDE_AT,
  WIDE_FEATURES,
} from '../layout';
import { describeNear, describeWide, tagBefore, wordAfter } from './context';
import { fetch } from './fetch';
import { trait, wordAt } from './words';

/** A bit that no tag has. */
const UNSURE = 0x80;

/** The fields of a listed token, as offsets. Its near features come first. */
const TOKEN = 4 * NEAR_FEATURES;
const SUPPOSED_TAG = TOKEN + 2;
const FIRST_CHOICE = TOKEN + 3;
const ENTRY = TOKEN + 4;

/** The weight for the tag of the feature stored at an address; see `linear-model.ts`. */
function weight(featureAt: i32, tag: i32): i32 {
  return load<i8>((load<i32>(featureAt) >>> (32 - TAG_WEIGHT_BITS)) + tag, WEIGHTS_AT);
}

/** Written out, since this is the tagger's innermost loop. */
function nearScore(features: i32, tag: i32): i32 {
  return (
    weight(features, tag) +
    weight(features + 4, tag) +
    weight(features + 8, tag) +
    weight(features + 12, tag) +
    weight(features + 16, tag) +
    weight(features + 20, tag) +
    weight(features + 24, tag)
  );
}

function wideScore(tag: i32): i32 {
  let sum = 0;
  for (let at = WIDE_AT; at < WIDE_AT + 4 * WIDE_FEATURES; at += 8)
    sum += weight(at, tag) + weight(at + 4, tag);
  return sum;
}

/** The best candidate on the near features, as `score << 8 | tag`. A close call adds `UNSURE`. */
function bestByNear(token: i32, features: i32): i32 {
  const slot = wordAt(token);
  let best = i32.MIN_VALUE;
  let second = i32.MIN_VALUE;
  for (let index = 0, count = trait(slot, CANDIDATE_COUNT); index < count; index++) {
    const own = trait(slot, CANDIDATES + index);
    const candidate = own + (nearScore(features, own & 0xff) << 8);
    store<i32>(4 * index, candidate, SCORES_AT);
    second = max(second, min(best, candidate));
    best = max(best, candidate);
  }
  return best | (i32(second >= best - (CLOSE_CALL << 8)) * UNSURE);
}

function chooseTag(token: i32): i32 {
  describeNear(token, NEAR_AT);
  const near = bestByNear(token, NEAR_AT);
  if (!(near & UNSURE)) return near & 0xff;
  const floor = near - UNSURE - (CLOSE_CALL << 8);
  describeWide(token);
  let best = i32.MIN_VALUE;
  for (let index = 0, count = trait(wordAt(token), CANDIDATE_COUNT); index < count; index++) {
    const candidate = load<i32>(4 * index, SCORES_AT);
    if (candidate >= floor) best = max(best, candidate + (wideScore(candidate & 0xff) << 8));
  }
  return best & 0xff;
}

/** Gives each token its likeliest tag, lists those that need a choice, and returns the end of the list. */
function listDoubts(count: i32, nounsOnly: bool): i32 {
  let listed = LISTED_AT;
  for (let token = 0; token < count; token++) {
    const slot = wordAt(token);
    store<u8>(token, trait(slot, CANDIDATES), TAGS_AT);
    store<u16>(listed, token, TOKEN);
    const nearNoun = (trait(slot, FLAGS) | trait(wordAfter(token), FLAGS)) & DOUBTFUL_NOUN;
    listed += ENTRY * (i32(trait(slot, CANDIDATE_COUNT) > 1) & (i32(nearNoun !== 0) | i32(!nounsOnly)));
  }
  return listed;
}

/**
 * Tags from left to right. A choice needs the tag before it, so each would wait for the last one's weights to come
 * from memory. Instead all are first made as if the word before had its likeliest tag, and only those are made
 * again that were close, or wrong about that tag.
 */
export function tagBlock(count: i32, nounsOnly: bool): void {
  store<u8>(count, OPENS_SENTENCE, OPENS_AT);
  const listed = listDoubts(count, nounsOnly);
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY) {
    const token = load<u16>(entry, TOKEN);
    store<u8>(entry, tagBefore(token), SUPPOSED_TAG);
    describeNear(token, entry);
  }
  fetch(LISTED_AT, listed, 4, WEIGHTS_AT, 32 - TAG_WEIGHT_BITS);
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY) {
    store<u8>(entry, bestByNear(load<u16>(entry, TOKEN), entry), FIRST_CHOICE);
  }
  for (let entry = LISTED_AT; entry < listed; entry += ENTRY) {
    const token = <i32>load<u16>(entry, TOKEN);
    const choice = <i32>load<u8>(entry, FIRST_CHOICE);
    const again = (choice & UNSURE) | (tagBefore(token) ^ load<u8>(entry, SUPPOSED_TAG));
    store<u8>(token, again ? chooseTag(token) : choice, TAGS_AT);
  }
}
