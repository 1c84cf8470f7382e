import Papa from 'papaparse';
import { InputError } from '../core/errors.ts';
import { columnKey } from './column-key.ts';
import { streamMarkedBlocks } from './line-blocks.ts';
import type { Source } from './source.ts';
import { countLineBreaks, limitLength, notText, streamBlocks } from './text.ts';

export interface TableRow {
  readonly cells: string[];
  readonly line: number;
  /** Only when reading leniently: the row as written, with its line break; its separator; why it is unusable. */
  readonly text?: string;
  readonly delimiter?: string;
  readonly fault?: string;
}

export interface TableOptions {
  /** Left to the CSV library unless given. */
  readonly delimiter?: string;
  /** Whether `"` encloses cells in a tab-separated file too. By default it is an ordinary character there. */
  readonly quotedTabs?: boolean;
  /** A column that the header should have. It settles the separator where cells are prose, full of commas. */
  readonly column?: string;
  /** A row with wrong quotes or bytes has a `fault`, and reading goes on. */
  readonly lenient?: boolean;
}

interface Dialect {
  readonly delimiter: string;
  readonly newline: '\n' | '\r';
  /** Whether a quote is an ordinary character. */
  ignoresQuotes: boolean;
}

/** How many lines of title may stand above a table. */
export const TITLE_LINES = 8;

/** Stands around a table that was copied from Markdown. */
const FENCE = /^```\w*\s*$/;

const BAD_QUOTES = 'a quoted cell is not closed properly. Inside quotes, write a quote twice ("").';

const faultOf = (text: string): string | undefined => (text.isWellFormed() ? undefined : notText());

export const isFilled = (cell: string): boolean => cell.trim() !== '';
const filled = (cells: readonly string[]): number => cells.filter(isFilled).length;

/** The separator under which one of the first lines has the column, among the most cells. */
function delimiterAround(column: string, head: string, usual: string): string | undefined {
  const lines = head.split(/[\r\n]+/, TITLE_LINES + 1);
  const candidates = [usual, ',', '\t', ';', '|'];
  const widths = candidates.map((delimiter) => {
    const rows = lines.map((line) => Papa.parse<string[]>(line, { delimiter }).data[0] ?? []);
    return Math.max(0, ...rows.filter((cells) => hasColumn(cells, column)).map((cells) => cells.length));
  });
  return widths.some(Boolean) ? candidates[widths.indexOf(Math.max(...widths))] : undefined;
}

/** The library's guess. It wants the same separator in every line, so those without any are left out, then a title. */
function guessedDelimiter(head: string): string | undefined {
  const lines = head.split(/[\r\n]+/).filter((line) => /[,\t;|"]/.test(line));
  for (let skipped = 0; skipped <= TITLE_LINES; skipped++) {
    const { errors, meta } = Papa.parse(lines.slice(skipped).join('\n'), { preview: 1 });
    if (!errors.some(({ type }) => type === 'Delimiter')) return meta.delimiter;
  }
  return undefined;
}

function dialect(text: string, format: string, options: TableOptions): Dialect {
  const head = text.slice(0, 1 << 18);
  const usual = format === 'tsv' || format === 'tab' ? '\t' : ',';
  const delimiter =
    options.delimiter ??
    (options.column ? delimiterAround(options.column, head, usual) : undefined) ??
    (usual === '\t' && head.includes(usual) ? usual : guessedDelimiter(head)) ??
    usual;
  return {
    delimiter,
    // Splitting at LF alone also serves files that mix it with CRLF.
    newline: Papa.parse(head, { delimiter, preview: 1 }).meta.linebreak === '\r' ? '\r' : '\n',
    ignoresQuotes: delimiter === '\t' && !options.quotedTabs,
  };
}

const withoutReturn = (text: string): string => (text.endsWith('\r') ? text.slice(0, -1) : text);

/** A quote that merely starts a cell pairs up with one in a later row, and swallows the tabs between them. */
const swallowsRows = (cell: string): boolean => cell.includes('\n') && cell.includes('\t');

const isUnclosed = ({ code }: Papa.ParseError): boolean => code === 'MissingQuotes';
const isMisquoted = ({ code }: Papa.ParseError): boolean => code === 'InvalidQuotes';

/** Turns blocks of whole lines into rows. */
class RowParser {
  private readonly config: Dialect;
  private readonly file: string;
  private readonly lenient: boolean;
  private readonly take: (row: TableRow) => void;
  private line = 1;
  /** A quoted cell may run on into later blocks. Its row waits, and is tried again each time it has doubled. */
  private waiting = '';
  private retryAt = 0;

  constructor(config: Dialect, file: string, lenient: boolean, take: (row: TableRow) => void) {
    this.config = config;
    this.file = file;
    this.lenient = lenient;
    this.take = take;
  }

  push(text: string, last: boolean = false): void {
    this.waiting += text;
    limitLength(
      'the row',
      this.waiting.length,
      { file: this.file, line: this.line },
      'Is a quote left open?',
    );
    if (this.waiting.length < this.retryAt && !last) return;
    // The library follows a wrong quote to the end of its text, so after one it gets a line, then ever more.
    for (let span = this.waiting.length, whole = false; !whole; span *= 2) {
      const end = this.endOfLine(span);
      whole = end === this.waiting.length;
      if (this.parseUpTo(end, last && whole)) continue;
      this.recover();
      [span, whole] = [1, false];
    }
    this.retryAt = this.waiting.length * 2;
  }

  private endOfLine(from: number): number {
    return this.waiting.indexOf(this.config.newline, from) + 1 || this.waiting.length;
  }

  /** Returns false if it stopped at a row whose quotes are wrong. */
  private parseUpTo(end: number, last: boolean): boolean {
    const { waiting, lenient } = this;
    const { delimiter, newline } = this.config;
    const hasQuotes = waiting.slice(0, end).includes('"');
    let rowStart = 0;
    let sound = true;
    const step = (
      { data: cells, errors, meta }: Papa.ParseStepResult<string[]>,
      parser: Papa.Parser,
    ): void => {
      const unclosed = errors.some(isUnclosed);
      sound = !(
        errors.some(isMisquoted) ||
        (unclosed && last) ||
        (lenient && delimiter === '\t' && cells.some(swallowsRows))
      );
      if (!sound) parser.abort();
      if (!sound || unclosed || meta.cursor === rowStart) return;
      cells[cells.length - 1] = withoutReturn(cells[cells.length - 1]);
      const { line } = this;
      const text = waiting.slice(rowStart, meta.cursor);
      if (cells.some(isFilled) && !(cells[0][0] === '`' && FENCE.test(text)))
        this.take(lenient ? { cells, line, text, delimiter, fault: faultOf(text) } : { cells, line });
      this.line += hasQuotes && newline === '\n' ? countLineBreaks(text) : 1;
      rowStart = meta.cursor;
    };
    // The library's "fast mode" is the slower of its two, so it is used only to disregard quotes.
    const fastMode = hasQuotes && this.config.ignoresQuotes;
    Papa.parse(waiting.slice(0, end), { delimiter, newline, fastMode, step });
    this.waiting = waiting.slice(rowStart);
    return sound;
  }

  private recover(): void {
    if (!this.lenient) throw new InputError(BAD_QUOTES, { file: this.file, line: this.line });
    if (this.config.delimiter === '\t') {
      // So this is the kind of tab-separated file in which a quote is an ordinary character.
      this.config.ignoresQuotes = true;
      return;
    }
    this.take({ cells: [], line: this.line++, fault: BAD_QUOTES });
    this.waiting = this.waiting.slice(this.endOfLine(0));
  }
}

/** Gives `take` the rows, and pauses after each block of the file. */
async function* parseBlocks(
  source: Source,
  options: TableOptions,
  take: (row: TableRow) => void,
): AsyncGenerator<void> {
  const { lenient = false } = options;
  let parser: RowParser | undefined;
  for await (const { text } of lenient ? streamMarkedBlocks(source) : streamBlocks(source)) {
    parser ??= new RowParser(dialect(text, source.format, options), source.name, lenient, take);
    yield parser.push(text);
  }
  parser?.push('', true);
}

/** The rows of a CSV or TSV file that are not blank, in batches, with cells verbatim. */
export async function* streamTable(source: Source, options: TableOptions = {}): AsyncGenerator<TableRow[]> {
  const rows: TableRow[] = [];
  for await (const _ of parseBlocks(source, options, (row) => rows.push(row))) yield rows.splice(0);
  if (rows.length > 0) yield rows;
}

/** The same rows, one at a time. Millions of short ones go twice as fast, since they die young. */
export async function forEachRow(
  source: Source,
  options: TableOptions,
  take: (row: TableRow) => void,
): Promise<void> {
  for await (const _ of parseBlocks(source, options, take));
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

export function hasColumn(cells: readonly string[], name: string): boolean {
  return cells.some((cell) => columnKey(cell) === columnKey(name));
}
