import { InputError, LimitError, type Place } from '../core/errors.ts';
import { LIMITS, limitFileSize, megabytes } from '../core/limits.ts';
import type { Source } from './source.ts';

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Of the longest byte-order mark, which is UTF-8's. */
export const MARK_BYTES = 3;

/** The encoding that a byte-order mark names. */
export function markedEncoding([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return first === 0xef && second === 0xbb && third === 0xbf ? 'utf-8' : undefined;
}

export function notText(encoding: string = 'utf-8', likely: string = 'windows-1252'): string {
  return `not valid ${encoding.toUpperCase()}. Save it as UTF-8. For documents and graphs, \`encoding\` may name another, such as ${likely}.`;
}

/** Latin letters in UTF-16 are valid UTF-8 too, with a zero byte beside each. */
const UNMARKED_UTF_16 = /^\0?(?:[^\0]\0){2}/;

/** Refuses a line, row, record or text that is longer than a document may be. */
export function limitLength(what: string, length: number, place: Place, advice: string = ''): void {
  if (length <= LIMITS.documentBytes) return;
  throw new LimitError(
    `${what} is longer than the limit of ${megabytes(LIMITS.documentBytes)}. ${advice}`.trim(),
    place,
  );
}

/** A source's text, piece by piece. Bytes that are not text are refused, since replacing them would merge names. */
export async function* streamText(source: Source): AsyncGenerator<string> {
  // Node's decoder reads Unicode at once; the library loads slowly, but is also right about older encodings.
  const { TextDecoder } = source.encoding ? await import('@exodus/bytes/encoding.js') : globalThis;
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  const decode = (chunk: Uint8Array, stream: boolean): string => {
    decoder ??= new TextDecoder(markedEncoding(chunk) ?? source.encoding, { fatal: true });
    try {
      return decoder.decode(chunk, { stream });
    } catch {
      const lossy = new TextDecoder(decoder.encoding).decode(chunk);
      // The first bytes may be the end of a character that began in the chunk before.
      line += countLineBreaks(lossy.slice(0, Math.max(0, lossy.indexOf('\uFFFD', line === 1 ? 0 : 3))));
      throw new InputError(notText(decoder.encoding), { file: source.name, line });
    }
  };
  for await (const chunk of source.chunks()) {
    const text = decode(chunk, true);
    if (line === 1 && UNMARKED_UTF_16.test(text)) {
      const likely = text.startsWith('\0') ? 'utf-16be' : 'utf-16le';
      throw new InputError(notText(decoder?.encoding, likely), { file: source.name, line });
    }
    line += countLineBreaks(text);
    yield text;
  }
  yield decode(new Uint8Array(), false);
}

export async function readText(source: Source, limit: number = LIMITS.wholeFileBytes): Promise<string> {
  const pieces: string[] = [];
  let size = 0;
  for await (const piece of streamText(source)) {
    size += piece.length;
    limitFileSize(size, limit, source.name);
    pieces.push(piece);
  }
  return pieces.join('');
}

/** Whole lines, a block at a time. Every block but the last ends in a line break. */
export async function* streamBlocks(source: Source): AsyncGenerator<{ text: string; line: number }> {
  let rest = '';
  let line = 1;
  for await (const piece of streamText(source)) {
    const end = piece.lastIndexOf('\n') + 1;
    if (end > 0) {
      const text = rest + piece.slice(0, end);
      yield { text, line };
      line += countLineBreaks(text);
      rest = '';
    }
    rest += piece.slice(end);
    limitLength('the line', rest.length, { file: source.name, line });
  }
  if (rest !== '') yield { text: rest, line };
}
