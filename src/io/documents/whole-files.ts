import { LIMITS } from '../../core/limits.ts';
import { readBytes } from '../source.ts';
import { readText } from '../text.ts';
import { type Entry, fileEntry, type Reader, type ReaderOptions } from './document.ts';

/** A format in which each file is one document, and is text. */
function textFile(
  read: (content: string, file: string, options: ReaderOptions) => Promise<Entry>,
): Reader<string> {
  return {
    async *split(source) {
      const part = await readText(source, LIMITS.documentBytes);
      yield { part, size: part.length };
    },
    open: async (content, file, options) => [await read(content, file, options)],
  };
}

function binaryFile(prose: (bytes: Uint8Array, file: string) => Promise<string>): Reader<Uint8Array> {
  return {
    async *split(source) {
      const part = await readBytes(source);
      yield { part, size: part.length };
    },
    open: async (bytes, file) => [fileEntry(file, await prose(bytes, file))],
  };
}

export const plainText: Reader<string> = textFile(async (content, file) => fileEntry(file, content));

export const markdown: Reader<string> = textFile(async (content, file) => {
  const { markdownProse } = await import('./markdown.ts');
  return fileEntry(file, markdownProse(content), content);
});

export const html: Reader<string> = textFile(async (content, file) => {
  const { htmlProse } = await import('./markup.ts');
  return fileEntry(file, htmlProse(content, file), content);
});

export const chat: Reader<string> = textFile(async (content, file, { speakers }) => {
  const { readChat } = await import('./chat.ts');
  const { text, fields, warnings } = readChat(content, file, speakers);
  return { ...fileEntry(file, text, content, fields), warnings };
});

export const docx: Reader<Uint8Array> = binaryFile(async (bytes, file) =>
  (await import('./markup.ts')).docxProse(bytes, file),
);

export const pdf: Reader<Uint8Array> = binaryFile(async (bytes, file) =>
  (await import('./pdf.ts')).pdfProse(bytes, file),
);
