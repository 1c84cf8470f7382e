import {
  CANDIDATES,
  CASING,
  IDENTITY,
  KIND,
  NEAR_AT,
  NO_WORD,
  OPENS_AT,
  ROLES_AT,
  SHAPES_CLAUSE_AT,
  TAGS_AT,
  WIDE_AT,
  WORDS_AT,
} from '../layout';
import { trait, wordAt } from './words';

// What the tagger knows of a token, given the tags to its left. Training calls the same functions.

const NO_TAG = 0xff;

/** Also true just after the block's last token. */
function opens(token: i32): bool {
  return load<u8>(token, OPENS_AT) !== 0;
}

function tagBefore(token: i32): i32 {
  return select<i32>(NO_TAG, load<u8>(TAGS_AT + token - 1), opens(token));
}

function wordBefore(token: i32): i32 {
  return select(NO_WORD, load<i32>(WORDS_AT + 4 * token - 4), opens(token));
}

export function wordAfter(token: i32): i32 {
  return select(NO_WORD, wordAt(token + 1), opens(token + 1));
}

function lastClauseTag(token: i32): i32 {
  for (let after = token; !opens(after); after--) {
    if (load<u8>(tagBefore(after), SHAPES_CLAUSE_AT)) return tagBefore(after);
  }
  return NO_TAG;
}

/** Hashes a value in a role; see `linear-model.ts`. */
function fact(value: i32, role: i32): i32 {
  return value * load<i32>(4 * role, ROLES_AT);
}

function put(features: i32, index: i32, feature: i32): void {
  store<i32>(features + 4 * index, feature);
}

function likeliestTag(slot: i32): i32 {
  return (trait(slot, CANDIDATES) & 0xff) + 1;
}

/** The few features that settle most words. */
export function describeNear(token: i32): void {
  const here = wordAt(token);
  const right = wordAfter(token);
  const word = fact(trait(here, IDENTITY), 0);
  const kind = fact(trait(here, KIND), 1);
  const leftTag = fact(tagBefore(token) + 1, 2);
  const rightTag = fact(likeliestTag(right), 3);

  put(NEAR_AT, 0, leftTag);
  put(NEAR_AT, 1, leftTag + word);
  put(NEAR_AT, 2, leftTag + kind);
  put(NEAR_AT, 3, rightTag);
  put(NEAR_AT, 4, rightTag + word);
  put(NEAR_AT, 5, fact(trait(right, IDENTITY), 4));
  put(NEAR_AT, 6, leftTag + fact(trait(here, CASING), 21));
}

/** The rest, which are only worked out for close calls. */
export function describeWide(token: i32): void {
  const here = wordAt(token);
  const left = wordBefore(token);
  const farLeft = opens(token) ? NO_WORD : wordBefore(token - 1);
  const right = wordAfter(token);
  const farRight = opens(token + 1) ? NO_WORD : wordAfter(token + 1);

  const word = fact(trait(here, IDENTITY), 5);
  const kind = fact(trait(here, KIND), 6);
  const casing = fact(trait(here, CASING), 7);
  const likeliest = fact(likeliestTag(here), 8);
  const leftWord = fact(trait(left, IDENTITY), 9);
  const leftKind = fact(trait(left, KIND), 10);
  const leftTag = fact(tagBefore(token) + 1, 11);
  const leftCasing = fact(trait(left, CASING), 12);
  const farLeftWord = fact(trait(farLeft, IDENTITY), 13);
  const farLeftTag = fact((opens(token) ? NO_TAG : tagBefore(token - 1)) + 1, 14);
  const rightWord = fact(trait(right, IDENTITY), 15);
  const rightKind = fact(trait(right, KIND), 16);
  const rightTag = fact(likeliestTag(right), 17);
  const rightCasing = fact(trait(right, CASING), 18);
  const farRightTag = fact(likeliestTag(farRight), 19);
  const clause = fact(lastClauseTag(token) + 1, 20);

  put(WIDE_AT, 0, leftTag + farLeftTag);
  put(WIDE_AT, 1, leftTag + casing + rightCasing);
  put(WIDE_AT, 2, leftTag + rightTag);
  put(WIDE_AT, 3, leftTag + clause);
  put(WIDE_AT, 4, leftTag + clause + likeliest);
  put(WIDE_AT, 5, leftTag + leftKind);
  put(WIDE_AT, 6, leftWord);
  put(WIDE_AT, 7, leftWord + word);
  put(WIDE_AT, 8, leftWord + farLeftTag);
  put(WIDE_AT, 9, farLeftWord);
  put(WIDE_AT, 10, rightWord + word);
  put(WIDE_AT, 11, rightWord + likeliest);
  put(WIDE_AT, 12, rightWord + farRightTag);
  put(WIDE_AT, 13, rightKind);
  put(WIDE_AT, 14, rightKind + casing);
  put(WIDE_AT, 15, rightTag + kind);
  put(WIDE_AT, 16, rightTag + farRightTag);
  put(WIDE_AT, 17, leftCasing + casing + rightCasing);
  put(WIDE_AT, 18, clause + rightTag);
  put(WIDE_AT, 19, leftTag + farLeftTag + likeliest);
}
