import {
  BLOCK_UNITS,
  CLOSER,
  CURSOR_AT,
  ENDS_AT,
  FLAGS,
  LISTED_AT,
  OPENER,
  OPENS_AT,
  OPENS_PARAGRAPH,
  OPENS_SENTENCE,
  SENTENCE_TOKENS,
  STARTS_AT,
  TEXT_AT,
  WORDS_AT,
} from '../layout';
import { findChunk, TOKEN_COUNT, TOKENS, UNITS } from './chunks';
import { END, ENTRY, listChunks, RECORD_FOUND, START } from './listing';
import { endsSentence, isNumberStop, lineEndsSentence, MAY_END } from './sentence-ends';
import { breaksAt, byteAt, RETURN, SPACE, spaceAt } from './text';
import { trait } from './words';

function setCursor(position: i32, breaks: i32, lineStart: i32): void {
  store<i32>(CURSOR_AT, position);
  store<i32>(CURSOR_AT, breaks, 4);
  store<i32>(CURSOR_AT, lineStart, 8);
}

/** The flags of a chunk's first word, after any opening quote or bracket. */
function firstWordFlags(record: i32): i32 {
  const first = trait(load<i32>(record, TOKENS), FLAGS);
  return first & OPENER && load<i32>(record, TOKEN_COUNT) > 1
    ? trait(load<i32>(record + 8, TOKENS), FLAGS)
    : first;
}

/**
 * Cuts the window, which starts at the cursor, into tokens, sentences and paragraphs, and returns the number of
 * tokens. If the text goes on, the last sentence is left for the next window, unless it is the only one.
 */
export function scan(bytes: i32): i32 {
  const textEnd = TEXT_AT + bytes;
  store<u16>(textEnd, SPACE);
  listChunks(textEnd);
  const origin = load<i32>(CURSOR_AT);
  let breaks = load<i32>(CURSOR_AT, 4);
  let lineStart = load<i32>(CURSOR_AT, 8);
  let lineLength = 0;
  let position = origin;
  let count = 0;
  let sentenceStart = 0;
  let last = 0;
  let stop = 0;
  let at = TEXT_AT;
  let entry = LISTED_AT;
  while (at < textEnd && position - origin < BLOCK_UNITS) {
    if (at < load<i32>(entry, START)) {
      if (breaksAt(at) > 0) {
        breaks = min(breaks + breaksAt(at), 2);
        lineLength = position - lineStart - i32(byteAt(at - 1) === RETURN);
        lineStart = position + 1;
      }
      at += spaceAt(at);
      position++;
      continue;
    }
    const end = load<i32>(entry, END);
    const record = load<i32>(entry, RECORD_FOUND) || findChunk(at, end, position - origin);
    entry += ENTRY;
    const units = <i32>load<u16>(record, UNITS);
    const tokens = load<i32>(record, TOKEN_COUNT);
    if (tokens > 0) {
      let opening = 0;
      if (breaks > 1) opening = OPENS_PARAGRAPH;
      else if (count === 0 || count - sentenceStart >= SENTENCE_TOKENS) opening = OPENS_SENTENCE;
      else if ((last & MAY_END) | breaks) {
        const next = firstWordFlags(record);
        const endsHere =
          (endsSentence(last, stop, next) && !isNumberStop(sentenceStart, count, next)) ||
          (breaks > 0 && lineEndsSentence(last, next, lineLength + 1 + units, at, textEnd));
        opening = endsHere ? OPENS_SENTENCE : 0;
      }
      if (opening !== 0) {
        sentenceStart = count;
        setCursor(position, breaks, lineStart);
      }
      for (let piece = record; piece < record + 8 * tokens; piece += 8) {
        const slot = load<i32>(piece, TOKENS);
        store<i32>(4 * count, slot, WORDS_AT);
        store<i32>(4 * count, position + load<u16>(piece + 4, TOKENS), STARTS_AT);
        store<i32>(4 * count, position + load<u16>(piece + 6, TOKENS), ENDS_AT);
        store<u8>(count++, opening, OPENS_AT);
        opening = 0;
        last = trait(slot, FLAGS);
        stop = select(stop, last, last & CLOSER);
      }
      breaks = 0;
    }
    const gap = i32(byteAt(end) === SPACE);
    at = end + gap;
    position += units + gap;
  }
  if (at < textEnd && sentenceStart > 0) return sentenceStart;
  setCursor(position, breaks, lineStart);
  return count;
}
