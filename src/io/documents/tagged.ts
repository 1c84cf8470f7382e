import { InputError, LimitError } from '../../core/errors.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { parseConllu } from '../../language/conllu.ts';
import { countLineBreaks, streamBlocks } from '../text.ts';
import type { Entry, Reader } from './document.ts';

/** The lines from one `# newdoc` to the next. */
export interface TaggedPart {
  readonly content: string;
  readonly line: number;
}

export const conllu: Reader<TaggedPart> = {
  async *split(source) {
    let content = '';
    let line = 1;
    for await (const block of streamBlocks(source)) {
      for (const piece of block.text.split(/^(?=#[ \t]*newdoc\b)/m)) {
        if (/^#[ \t]*newdoc\b/.test(piece)) {
          yield { part: { content, line }, size: content.length };
          line += countLineBreaks(content);
          content = '';
        }
        content += piece;
      }
      if (content.length > LIMITS.documentBytes) {
        const reason = `the document is longer than the limit of ${megabytes(LIMITS.documentBytes)}. Divide it with "# newdoc" lines.`;
        throw new LimitError(reason, { file: source.name, line });
      }
    }
    yield { part: { content, line }, size: content.length };
  },

  open({ content, line }, file) {
    try {
      return parseConllu(content, file).map(
        ({ id = `${file}:${line}`, text, sentences }): Entry => ({
          document: { id, text, file, line, fields: {}, sentences },
          original: { kind: 'file', text: content },
        }),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [new InputError(error.reason, { file, line: line - 1 + (error.line ?? 1) })];
    }
  },
};
