import { InputError } from '../../core/errors.ts';
import { parseConllu } from '../../language/conllu.ts';
import { countLineBreaks, limitLength, streamBlocks } from '../text.ts';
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
      limitLength(
        'the document',
        content.length,
        { file: source.name, line },
        'Divide it with "# newdoc" lines.',
      );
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
