import {
  ABBREVIATION,
  BULLET,
  CAPITALISED,
  CAPITALS,
  CLOSER,
  ELLIPSIS,
  FULL_STOP,
  FUNCTION_WORD,
  LOWER_CASE,
  NAME,
  NUMBER,
  PAUSE,
} from './word-traits.ts';

/** Flags of the last token that `endsSentence` has to look at. */
export const MAY_END = FULL_STOP | ELLIPSIS | ABBREVIATION | CLOSER;

/**
 * Whether a sentence ends at a space, from the flags of the token before it, of the last token that is
 * no closing quote or bracket, and of the first word after it.
 */
export function endsSentence(last: number, stop: number, next: number): boolean {
  if (next & (CLOSER | PAUSE | FULL_STOP)) return false;
  // "Who is it?" she asked.
  if (stop & FULL_STOP) return !(last & CLOSER && next & LOWER_CASE);
  if (stop & ELLIPSIS) return (next & CAPITALISED) !== 0 && !(next & NAME);
  if (stop & ABBREVIATION) return (next & CAPITALISED) !== 0 && (next & FUNCTION_WORD) !== 0;
  return false;
}

/** Whether a line that was ended on purpose, as after a heading or in a list, ends its sentence too. */
export function lineEndsSentence(last: number, next: number): boolean {
  return !(last & PAUSE) && (next & (CAPITALISED | CAPITALS | BULLET | NUMBER)) !== 0;
}

/**
 * Whether the line that ends just before `start` had room for the chunk there, judging by the line that follows.
 * If not, the break may be mere wrapping, which must change nothing.
 */
export function hadRoom(text: string, lineLength: number, start: number, chunkLength: number): boolean {
  const needed = lineLength + 1 + chunkLength;
  const following = text.slice(start, start + needed);
  return following.length === needed && !/[\n\r]/.test(following);
}
