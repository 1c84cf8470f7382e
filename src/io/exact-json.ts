import { LimitError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';

/** Stands before the digits of a large integer while it travels as a string. Noncharacters are for such use. */
const LARGE = '\uFDD0\uFDEF';
const MARKED = new RegExp(`"${LARGE}(-?\\d+)"`, 'g');

function holdsLargeInteger(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (typeof value !== 'object' || value === null) return false;
  if (depth > LIMITS.nesting)
    throw new LimitError(`nested deeper than the limit of ${LIMITS.nesting} levels.`);
  let found = false;
  for (const member of Object.values(value)) found = holdsLargeInteger(member, depth + 1) || found;
  return found;
}

/** Just past the quote that closes the string in which `from` lies. */
function stringEnd(json: string, from: number): number {
  for (let quote = json.indexOf('"', from); ; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}

function markLargeIntegers(json: string): string {
  const token = /"|-?\d[\d.eE+-]*/g;
  let marked = '';
  let copied = 0;
  for (let match = token.exec(json); match; match = token.exec(json)) {
    const [text] = match;
    if (text === '"') token.lastIndex = stringEnd(json, token.lastIndex);
    else if (/^-?\d{16,1000}$/.test(text) && !Number.isSafeInteger(Number(text))) {
      marked += `${json.slice(copied, match.index)}"${LARGE}${text}"`;
      copied = token.lastIndex;
    }
  }
  return marked + json.slice(copied);
}

/** `JSON.parse`, except that an integer which a double cannot hold is a bigint. */
export function parseExactJson(json: string): unknown {
  const value = JSON.parse(json);
  if (!holdsLargeInteger(value, 1)) return value;
  return JSON.parse(markLargeIntegers(json), (_, member) =>
    typeof member === 'string' && member.startsWith(LARGE) ? BigInt(member.slice(LARGE.length)) : member,
  );
}

/** `JSON.stringify`, except that a bigint is written as its digits. */
export function exactJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    // Only here, since a replacer is several times slower.
    const marked = JSON.stringify(value, (_, member) =>
      typeof member === 'bigint' ? LARGE + member : member,
    );
    return marked.replace(MARKED, '$1');
  }
}
