import { InputError, LimitError } from '../../core/errors.ts';
import { parseExactJson } from '../exact-json.ts';
import { type LineBlock, linesOf, streamLineBlocks } from '../line-blocks.ts';
import { notText } from '../text.ts';
import type { Entry, Reader } from './document.ts';
import { type RecordPlace, recordEntry } from './fields.ts';

export function jsonEntry(json: string, field: string, place: RecordPlace): Entry | InputError {
  try {
    return recordEntry(parseExactJson(json), { kind: 'json', text: json }, field, place);
  } catch (error) {
    if (error instanceof LimitError) return new LimitError(error.reason, place);
    return new InputError(`not valid JSON: ${(error as Error).message.replace(/\s+/g, ' ')}.`, place);
  }
}

export const jsonLines: Reader<LineBlock> = {
  async *split(source) {
    for await (const part of streamLineBlocks(source)) yield { part, size: part.bytes.length };
  },

  *open(block, file, { field }) {
    let { line } = block;
    for (const text of linesOf(block.bytes)) {
      // Files that were joined end to end keep their byte-order marks.
      const json = text?.startsWith('\uFEFF') ? text.slice(1) : text;
      if (json === undefined) yield new InputError(notText(), { file, line });
      else if (/\S/.test(json)) yield jsonEntry(json, field, { file, line });
      line++;
    }
  },
};
