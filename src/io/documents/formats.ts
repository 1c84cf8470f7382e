import { InputError, UsageError } from '../../core/errors.ts';
import { peek, type Source } from '../source.ts';
import { markedEncoding } from '../text.ts';
import type { Reader } from './document.ts';
import { jsonLines } from './json-lines.ts';
import { chat, docx, html, markdown, pdf, plainText } from './whole-files.ts';

const delimited = async (): Promise<Reader<unknown>> => (await import('./tables.ts')).delimited;

const READERS = {
  txt: () => plainText,
  md: () => markdown,
  html: () => html,
  docx: () => docx,
  pdf: () => pdf,
  cha: () => chat,
  jsonl: () => jsonLines,
  json: async () => (await import('./json-values.ts')).jsonValues,
  csv: delimited,
  tsv: delimited,
  xlsx: async () => (await import('./spreadsheet.ts')).spreadsheet,
  parquet: async () => (await import('./parquet.ts')).parquet,
  conllu: async () => (await import('./tagged.ts')).conllu,
} satisfies Record<string, () => Reader<unknown> | Promise<Reader<unknown>>>;

export type DocumentFormat = keyof typeof READERS;
export const DOCUMENT_FORMATS = Object.keys(READERS) as DocumentFormat[];

const OTHER_NAMES = new Map<string, DocumentFormat>([
  ['text', 'txt'],
  ['markdown', 'md'],
  ['mdx', 'md'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['chat', 'cha'],
  ['ndjson', 'jsonl'],
  ['tab', 'tsv'],
  ['xlsm', 'xlsx'],
  ['docm', 'docx'],
  ['pq', 'parquet'],
  ['conll', 'conllu'],
]);

/** What to do with a file whose extension says that it is no plain text. */
const UNREAD: [extensions: RegExp, advice: string][] = [
  [/^(?:doc|odt|rtf|pages|epub)$/, 'Save it as docx or txt.'],
  [/^(?:xls|xlsb|ods|numbers)$/, 'Save it as xlsx or csv.'],
  [/^(?:zip|tar|tgz|7z|rar|bz2|xz)$/, 'Unpack it first.'],
];

/** The format that an extension stands for. */
export function namedFormat(name: string): DocumentFormat | undefined {
  return Object.hasOwn(READERS, name) ? (name as DocumentFormat) : OTHER_NAMES.get(name);
}

export function checkFormat(name: string): DocumentFormat {
  const format = namedFormat(name.toLowerCase());
  if (format) return format;
  throw new UsageError(`unknown input format "${name}". Choose from ${DOCUMENT_FORMATS.join(', ')}.`);
}

export function holdsOneDocument({ format }: Source): boolean {
  return ['txt', 'md', 'html', 'docx', 'pdf', 'cha'].includes(namedFormat(format) ?? '');
}

export async function readerOf(format: DocumentFormat): Promise<Reader<unknown>> {
  return READERS[format]();
}

/** Less than any record, so that a program which sends one line and waits gets its answer. */
const LEAST_HEAD_BYTES = 8;
const MOST_HEAD_BYTES = 1 << 16;

function formatOfHead(head: string, otherwise: DocumentFormat): DocumentFormat {
  const lines = head.split('\n').filter((line) => line.trim() !== '');
  // An array over several lines, or a whole file on one: an array, or records that end in CR alone.
  const unlined = /^\[[ \t]*[\r\n]/.test(head) || (lines.length === 1 && /^\[\s*\{|\}\r\{/.test(head));
  if (otherwise === 'jsonl') return unlined ? 'json' : 'jsonl';
  const records = lines.filter((line) => /^\{\s*".*\}\s*$/s.test(line)).length;
  if (/^\[\s*(\{|\]\s*$|$)/.test(head)) return 'json';
  // The first line may be a bad record, and the last is cut off.
  if (/^\{\s*("|\}|$)/.test(head)) return lines.length === 1 || records > 0 ? 'jsonl' : 'json';
  return records > 0 && records >= lines.length / 2 ? 'jsonl' : otherwise;
}

/**
 * Standard input and files of unknown kind are JSON if they look it, else plain text. A `.json` file is often
 * JSONL, as Spark names it, and is then read by the line, so that a bad one costs no more than itself.
 */
export async function settleFormat(source: Source): Promise<{ format: DocumentFormat; source: Source }> {
  const named = namedFormat(source.format);
  if (named !== undefined && named !== 'json' && named !== 'jsonl') return { format: named, source };
  const [, advice] = UNREAD.find(([extensions]) => extensions.test(source.format)) ?? [];
  if (advice)
    throw new InputError(`semlens reads no .${source.format} files. ${advice}`, { file: source.name });
  const { head, whole } = await peek(source, LEAST_HEAD_BYTES);
  const text = new TextDecoder(markedEncoding(head)).decode(head.subarray(0, MOST_HEAD_BYTES)).trimStart();
  return { format: formatOfHead(text, named ?? 'txt'), source: whole };
}
