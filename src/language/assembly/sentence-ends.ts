import {
  ABBREVIATION,
  BULLET,
  CAPITALISED,
  CAPITALS,
  CLOSER,
  ELLIPSIS,
  FLAGS,
  FULL_STOP,
  FUNCTION_WORD,
  LOWER_CASE,
  NAME,
  NUMBER,
  NUMBER_LABEL,
  PAUSE,
} from '../layout';
import { lineHas } from './text';
import { trait, wordAt } from './words';

/** No one wraps text at a greater width. */
const WIDEST_WRAP = 200;

/** Only after a token with one of these flags can `endsSentence` hold. */
export const MAY_END = FULL_STOP | ELLIPSIS | ABBREVIATION | CLOSER;

/**
 * Whether a sentence ends at a space, from the flags of the token before it, of the last token that is
 * no closing quote or bracket, and of the first word after it.
 */
export function endsSentence(last: i32, stop: i32, next: i32): bool {
  if (next & (CLOSER | PAUSE | FULL_STOP)) return false;
  // "Who is it?" she asked.
  if (stop & FULL_STOP) return !(last & CLOSER) || !(next & LOWER_CASE);
  if (!(next & CAPITALISED)) return false;
  if (stop & ELLIPSIS) return !(next & NAME);
  return (stop & ABBREVIATION) !== 0 && (next & FUNCTION_WORD) !== 0;
}

/** Whether the stop that ends the tokens from `first` to `end` belongs to a list's `1.`, or to `Fig. 3`. */
export function isNumberStop(first: i32, end: i32, next: i32): bool {
  if (end - first < 2) return false;
  const before = trait(wordAt(end - 2), FLAGS);
  return before & NUMBER ? end - first === 2 : (before & NUMBER_LABEL) !== 0 && (next & NUMBER) !== 0;
}

/**
 * Whether a line break ends a sentence, as after a heading or in a list. Mere wrapping must change nothing, so
 * the line has to have had room for the next chunk (`filled` counts both), judging by the line that starts at `start`.
 */
export function lineEndsSentence(last: i32, next: i32, filled: i32, start: i32, textEnd: i32): bool {
  if (last & PAUSE || (last & FUNCTION_WORD && last & LOWER_CASE)) return false;
  if (!(next & (CAPITALISED | CAPITALS | BULLET | NUMBER))) return false;
  return filled > WIDEST_WRAP || lineHas(filled, start, textEnd);
}
