import { isUtf8 } from 'node:buffer';
import { peek, type Source } from './source.ts';
import { limitLength, MARK_BYTES, markedEncoding, streamText } from './text.ts';

/** Whole lines as UTF-8 that has not been checked, so that a bad byte costs one record and not the file. */
export interface LineBlock {
  readonly bytes: Uint8Array;
  readonly line: number;
}

const LINE_FEED = 0x0a;

async function* utf8Chunks(source: Source): AsyncGenerator<Uint8Array> {
  const { head, whole } = await peek(source, MARK_BYTES);
  const marked = markedEncoding(head);
  if ((marked ?? source.encoding ?? 'utf-8') !== 'utf-8') {
    for await (const text of streamText(whole)) yield Buffer.from(text);
    return;
  }
  let skip = marked ? MARK_BYTES : 0;
  for await (const chunk of whole.chunks()) {
    yield chunk.subarray(skip);
    skip = 0;
  }
}

/** Every block but the last ends in a line break. */
export async function* streamLineBlocks(source: Source): AsyncGenerator<LineBlock> {
  let rest: Uint8Array[] = [];
  let restSize = 0;
  let line = 1;
  for await (const chunk of utf8Chunks(source)) {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      const bytes = Buffer.concat([...rest, chunk.subarray(0, end)]);
      yield { bytes, line };
      for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) line++;
      rest = [];
      restSize = 0;
    }
    rest.push(chunk.subarray(end));
    restSize += chunk.length - end;
    limitLength('the line', restSize, { file: source.name, line });
  }
  if (restSize > 0) yield { bytes: Buffer.concat(rest), line };
}

/** The lines, without their line feeds. One that is not UTF-8 is `undefined`. */
export function* linesOf(block: Uint8Array): Generator<string | undefined> {
  const bytes = Buffer.from(block.buffer, block.byteOffset, block.length);
  const sound = isUtf8(bytes);
  for (let start = 0; start < bytes.length; ) {
    const found = bytes.indexOf(LINE_FEED, start);
    const end = found < 0 ? bytes.length : found;
    yield sound || isUtf8(bytes.subarray(start, end)) ? bytes.toString('utf8', start, end) : undefined;
    start = end + 1;
  }
}

/** Blocks of text in which bad bytes are lone surrogates, which no UTF-8 decodes to: see `String.isWellFormed`. */
export async function* streamMarkedBlocks(source: Source): AsyncGenerator<{ text: string; line: number }> {
  for await (const { bytes, line } of streamLineBlocks(source)) {
    const text = bytes.toString();
    if (isUtf8(bytes)) yield { text, line };
    else {
      const checked = [...linesOf(bytes)];
      const mark = (content: string, index: number): string =>
        checked[index] ?? content.replaceAll('\uFFFD', '\uD800');
      yield { text: text.split('\n').map(mark).join('\n'), line };
    }
  }
}
