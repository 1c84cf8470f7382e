import { InputError } from '../core/errors.ts';
import { columnKey } from './column-key.ts';
import type { Sheet } from './documents/workbook.ts';
import type { Source } from './source.ts';
import { isFilled, streamTable, type TableRow, TITLE_LINES, withoutTitle } from './table.ts';

/** For each column, the `columnKey`s that a header may give it, the best first. The first two columns are needed. */
export type Headings = readonly (readonly string[])[];

/** A table that people keep by hand: aliases, senses, or children and their parents. Its cells are trimmed. */
export interface LookupTable {
  /** Under a header, the cells are in the order of the headings. Any that lie beyond the header follow. */
  readonly rows: readonly TableRow[];
  /** Without a header, the rows of one cell that were taken for a title. */
  readonly title: readonly TableRow[];
  /** How many cells a row should fill at most. */
  readonly width: number;
}

async function sheetsOf(source: Source): Promise<Sheet[]> {
  if (source.format === 'xlsx') return (await import('./documents/workbook.ts')).readWorkbook(source);
  const batches: TableRow[][] = [];
  for await (const rows of streamTable(source, { quotedTabs: true, lenient: true })) {
    const faulty = rows.find(({ fault }) => fault);
    if (faulty?.fault) throw new InputError(faulty.fault, { file: source.name, line: faulty.line });
    batches.push(rows.map(({ cells, line }) => ({ cells, line })));
  }
  return [{ name: source.name, rows: batches.flat() }];
}

/** Where a row has each heading, or -1. */
function placesOf({ cells }: TableRow, headings: Headings): number[] {
  const keys = cells.map(columnKey);
  return headings.map((names) => {
    const place = keys.indexOf(names.find((name) => keys.includes(name)) as string);
    if (place >= 0) keys[place] = '';
    return place;
  });
}

/** A title is left out, so a row that only reads like a header must not turn the rows above it into one. */
function refuseRowsAbove(header: TableRow, rows: readonly TableRow[], file: string): void {
  const at = rows.indexOf(header);
  const recurs = (name: string): boolean => rows.slice(at).some(({ cells }) => cells.includes(name));
  const filled = ({ cells }: TableRow): string[] => cells.filter(isFilled);
  const above = rows.slice(0, at).find((row) => filled(row).length > 1 && filled(row).some(recurs));
  if (!above) return;
  throw new InputError(
    `this reads like a header, but line ${above.line} reads like a row of the table. Put a header first.`,
    { file, line: header.line },
  );
}

function underHeader(rows: readonly TableRow[], headings: Headings, file: string): LookupTable | undefined {
  const header = rows
    .slice(0, TITLE_LINES + 1)
    .find((row) => !placesOf(row, headings).slice(0, 2).includes(-1));
  if (!header) return undefined;
  refuseRowsAbove(header, rows, file);
  const places = placesOf(header, headings);
  const arranged = ({ cells, line }: TableRow): TableRow => ({
    cells: [...places.map((place) => cells[place] ?? ''), ...cells.slice(header.cells.length)],
    line,
  });
  return { rows: rows.slice(rows.indexOf(header) + 1).map(arranged), title: [], width: headings.length };
}

function withoutHeader(all: TableRow[]): LookupTable {
  const rows = withoutTitle(all);
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(isFilled)), Infinity);
  return {
    rows: rows.map(({ cells, line }) => ({ cells: cells.slice(margin), line })),
    title: all
      .slice(0, all.length - rows.length)
      .map(({ cells, line }) => ({ cells: cells.filter(Boolean), line })),
    width: 2,
  };
}

/** Reads CSV, TSV or xlsx. A row that starts with `# ` is a comment. */
export async function readLookupTable(source: Source, headings: Headings): Promise<LookupTable> {
  const sheets = (await sheetsOf(source)).map(({ name, rows: written }) => {
    const rows = written
      .map(({ cells, line }) => ({ cells: cells.map((cell) => cell.trim()), line }))
      .filter(({ cells }) => !/^#(?:\s|$)/.test(cells[0]));
    return { name, rows, table: underHeader(rows, headings, source.name) };
  });
  const candidates = sheets.some(({ table }) => table) ? sheets.filter(({ table }) => table) : sheets;
  if (candidates.length > 1) {
    const names = candidates.map(({ name }) => JSON.stringify(name)).join(', ');
    throw new InputError(
      `several sheets could be the table: ${names}. Put it on one, under the header "${headings[0][0]}", "${headings[1][0]}".`,
      { file: source.name },
    );
  }
  return candidates[0]?.table ?? withoutHeader(candidates[0]?.rows ?? []);
}
