import Papa from 'papaparse';
import { InputError, LimitError } from '../core/errors.ts';
import { LIMITS, megabytes } from '../core/limits.ts';
import type { Source } from './source.ts';
import { countLineBreaks, streamBlocks } from './text.ts';

export interface TableRow {
  readonly cells: string[];
  readonly line: number;
}

export interface TableOptions {
  /** Left to the CSV library unless given. */
  readonly delimiter?: string;
  /** Whether `"` encloses cells in a tab-separated file too. By default it is an ordinary character there. */
  readonly quotedTabs?: boolean;
}

/** How many lines of title may stand above a table. */
const TITLE_LINES = 8;

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== '').length;

/** The library's reading of the first lines. A title has no separators and hides the table's, so it is skipped. */
function dialect(text: string, delimiter: string | undefined): Papa.ParseMeta {
  const attempts = Array.from({ length: TITLE_LINES + 1 }, (_, skipFirstNLines) => skipFirstNLines);
  const read = (skipFirstNLines: number): Papa.ParseResult<string[]> =>
    Papa.parse(text.slice(0, 1 << 18), { delimiter, preview: 1, skipEmptyLines: true, skipFirstNLines });
  const found = attempts.find((skip) => !read(skip).errors.some(({ type }) => type === 'Delimiter'));
  return read(found ?? 0).meta;
}

/** The rows of a CSV or TSV file that are not blank, in batches, with cells verbatim. */
export async function* streamTable(source: Source, options: TableOptions = {}): AsyncGenerator<TableRow[]> {
  let config: Papa.ParseConfig<string[]> | undefined;
  let line = 1;
  // A quoted cell may run on into later blocks. Its row waits, and is tried again each time it has doubled.
  let waiting = '';
  let retryAt = 0;

  const parse = (text: string, last: boolean): TableRow[] => {
    const rows: TableRow[] = [];
    let rowStart = 0;
    const step = ({ data: cells, errors, meta }: Papa.ParseStepResult<string[]>): void => {
      const unclosed = errors.some(({ code }) => code === 'MissingQuotes');
      if (errors.some(({ code }) => code === 'InvalidQuotes') || (unclosed && last)) {
        throw new InputError(
          'a quoted cell is not closed properly. Inside quotes, write a quote twice ("").',
          {
            file: source.name,
            line,
          },
        );
      }
      if (unclosed) return;
      if (cells[cells.length - 1].endsWith('\r'))
        cells[cells.length - 1] = cells[cells.length - 1].slice(0, -1);
      if (cells.some((cell) => cell.trim() !== '')) rows.push({ cells, line });
      line += meta.linebreak === '\r' ? 1 : countLineBreaks(text.slice(rowStart, meta.cursor));
      rowStart = meta.cursor;
    };
    Papa.parse(text, { ...config, step });
    waiting = text.slice(rowStart);
    retryAt = waiting.length * 2;
    return rows;
  };

  for await (const { text } of streamBlocks(source)) {
    if (!config) {
      const { delimiter, linebreak } = dialect(text, options.delimiter);
      // Splitting at LF alone also serves files that mix it with CRLF.
      const newline = linebreak === '\r' ? '\r' : '\n';
      config = { delimiter, newline, fastMode: (delimiter === '\t' && !options.quotedTabs) || undefined };
    }
    waiting += text;
    if (waiting.length > LIMITS.documentBytes) {
      throw new LimitError(
        `the row is longer than the limit of ${megabytes(LIMITS.documentBytes)}. Is a quote left open?`,
        {
          file: source.name,
          line,
        },
      );
    }
    if (waiting.length >= retryAt) yield parse(waiting, false);
  }
  if (waiting !== '') yield parse(waiting, true);
}

/** Drops the title from a table's first rows: those with one filled cell, above a row with several. */
export function withoutTitle(rows: TableRow[]): TableRow[] {
  const start = rows.slice(0, TITLE_LINES + 1).findIndex(({ cells }) => filled(cells) > 1);
  return rows.slice(Math.max(0, start));
}

/** A whole table, from its header or first row on. */
export async function readTable(source: Source, options: TableOptions = {}): Promise<TableRow[]> {
  const batches: TableRow[][] = [];
  for await (const rows of streamTable(source, options)) batches.push(rows);
  return withoutTitle(batches.flat());
}

/** A column's name as it is compared: without letter case, spaces, dashes or underscores. */
export function columnKey(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}
