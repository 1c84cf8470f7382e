import { MAX_CHUNK } from '../layout';

// Reads UTF-8 that ends in a space.

export const SPACE = 0x20;
const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;
export const RETURN = 0x0d;
const ESCAPE = 0x1b;
const NEXT_LINE = 0x85;
const SOFT_HYPHEN = 0xad;
const LINE_SEPARATOR = 0x2028;
const PARAGRAPH_SEPARATOR = 0x2029;

export function byteAt(at: i32): i32 {
  return load<u8>(at);
}

function isContinuation(at: i32): bool {
  return (byteAt(at) & 0xc0) === 0x80;
}

/** The character that starts at `at`, or -1 for a later byte of one, or for one too high to be a space. */
function characterAt(at: i32): i32 {
  const lead = byteAt(at);
  if (lead < 0x80) return lead;
  if (lead < 0xc0 || lead >= 0xf0) return -1;
  const second = byteAt(at + 1) & 0x3f;
  return lead < 0xe0
    ? ((lead & 0x1f) << 6) | second
    : ((lead & 0x0f) << 12) | (second << 6) | (byteAt(at + 2) & 0x3f);
}

export function unitsIn(start: i32, end: i32): i32 {
  let units = 0;
  for (let at = start; at < end; at++) units += i32(!isContinuation(at)) + i32(byteAt(at) >= 0xf0);
  return units;
}

/** The bytes of the space at `at`, or 0 if there is none. Control characters count, but for a colour code's escape. */
export function spaceAt(at: i32): i32 {
  const code = characterAt(at);
  if (code < 0x800)
    return code === 0xa0 || code === NEXT_LINE ? 2 : i32(code >= 0 && code <= SPACE && code !== ESCAPE);
  const isSeparator = code === LINE_SEPARATOR || code === PARAGRAPH_SEPARATOR;
  return isSeparator ||
    (code >= 0x2000 && code <= 0x200a) ||
    code === 0x202f ||
    code === 0x205f ||
    code === 0x3000
    ? 3
    : 0;
}

/** 1 for a line break at `at`, and 2 for a paragraph separator. */
export function breaksAt(at: i32): i32 {
  const code = characterAt(at);
  if (code === RETURN) return i32(byteAt(at + 1) !== LINE_FEED);
  if (code === PARAGRAPH_SEPARATOR) return 2;
  return i32(code === LINE_FEED || code === FORM_FEED || code === NEXT_LINE || code === LINE_SEPARATOR);
}

function isLetter(at: i32): bool {
  return <u32>((byteAt(at) | 0x20) - 0x61) < 26;
}

/** Whether the space at `at` is a line break after the hyphen of a word that goes on. */
function wrapsWord(start: i32, at: i32): bool {
  const lineFeed = byteAt(at) === RETURN ? at + 1 : at;
  if (byteAt(lineFeed) !== LINE_FEED || !isLetter(lineFeed + 1)) return false;
  const end = byteAt(lineFeed - 1) === RETURN ? lineFeed - 1 : lineFeed;
  return (
    end - start > 1 &&
    (characterAt(end - 2) === SOFT_HYPHEN || (byteAt(end - 1) === 0x2d && isLetter(end - 2)))
  );
}

/** Most chunks are short, in ASCII and before a plain space, and one vector finds their end. */
export function chunkEnd(start: i32): i32 {
  const unusual = i8x16.bitmask(i8x16.le_s(v128.load(start), i8x16.splat(<i8>SPACE)));
  const end = start + ctz(unusual | 0x10000);
  return byteAt(end) === SPACE ? end : unusualChunkEnd(start, end);
}

function unusualChunkEnd(start: i32, from: i32): i32 {
  const limit = start + MAX_CHUNK;
  for (let at = from; at < limit; at++) {
    if (<i8>byteAt(at) <= SPACE && spaceAt(at) > 0 && !wrapsWord(start, at)) return at;
  }
  // An overlong chunk ends after a comma, semicolon or hyphen if one is near, and never inside a character.
  for (let at = limit; at > limit - MAX_CHUNK / 2; at--) {
    const before = byteAt(at - 1);
    if (before === 0x2c || before === 0x3b || before === 0x2d) return at;
  }
  let end = limit;
  while (isContinuation(end)) end--;
  return end;
}

/** Whether the line from `start` on has at least this many characters. */
export function lineHas(characters: i32, start: i32, textEnd: i32): bool {
  let seen = 0;
  for (
    let at = start;
    at < textEnd && seen < characters && byteAt(at) !== RETURN && breaksAt(at) === 0;
    at++
  ) {
    seen += i32(!isContinuation(at));
  }
  return seen === characters;
}
