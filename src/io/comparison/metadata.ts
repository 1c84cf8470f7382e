import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { unknownName } from '../../core/nearest.ts';
import { findKey } from '../documents/fields.ts';
import { namedFormat } from '../documents/formats.ts';
import type { Source } from '../source.ts';
import { readTable, type TableRow, withoutTitle } from '../table.ts';
import type { ScoredDocument } from './score.job.ts';

/** A table that says more about the documents, such as each participant's group. */
export interface Metadata {
  readonly file: string;
  readonly columns: readonly string[];
  readonly rows: readonly TableRow[];
}

/** Of a workbook, the first sheet that holds anything. */
async function readRows(source: Source): Promise<TableRow[]> {
  if (namedFormat(source.format) !== 'xlsx') return readTable(source, { quotedTabs: true });
  const [sheet] = await (await import('../documents/workbook.ts')).readWorkbook(source);
  return withoutTitle(sheet?.rows ?? []);
}

export async function readMetadata(source: Source): Promise<Metadata> {
  const [header, ...rows] = await readRows(source);
  const file = source.name;
  if (rows.length === 0) throw new InputError('expected a header and at least one row.', { file });
  const wide = rows.find(({ cells }) => cells.slice(header.cells.length).some((cell) => cell.trim() !== ''));
  if (wide) {
    throw new InputError(`expected ${header.cells.length} columns, found ${wide.cells.length}.`, {
      file,
      line: wide.line,
    });
  }
  return { file, columns: header.cells.map((cell) => cell.trim()), rows };
}

export const folderOf = (file: string): string => basename(dirname(resolve(file)));
const stemOf = (file: string): string => basename(file).replace(/\.\w+(?:\.gz|\.zstd?)?$/i, '');

/** The names under which a table may list a document, the most specific first. */
const NAMES: ((document: ScoredDocument, column: string) => string | undefined)[] = [
  ({ id }) => String(id),
  ({ file }) => basename(file),
  ({ file }) => `${folderOf(file)}/${basename(file)}`,
  ({ file }) => stemOf(file),
  ({ fields }, column) => fields[column],
  ({ fields }) => fields.name,
  ({ file }) => stemOf(file).replace(/[-_][^-_]*$/, ''),
  ({ file }) => folderOf(file),
];

/** Spreadsheets drop leading zeros, and people vary letter case. */
export const keyOf = (name: string = ''): string =>
  name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^0+(?=\d+$)/, '');

/** A column's rows by their value there, and the first row that repeats a value with other cells. */
function indexBy(
  rows: readonly TableRow[],
  column: number,
): { index: Map<string, TableRow>; repeat?: TableRow } {
  const index = new Map<string, TableRow>();
  let repeat: TableRow | undefined;
  for (const row of rows) {
    const key = keyOf(row.cells[column]);
    const earlier = index.get(key);
    if (earlier && String(earlier.cells) !== String(row.cells)) repeat ??= row;
    if (key !== '') index.set(key, row);
  }
  return { index, repeat };
}

/**
 * Each document's row, or undefined. The join is the column and kind of name that find a row for the most
 * documents, unless `key` names the column.
 */
export function joinMetadata(
  { file, columns, rows }: Metadata,
  documents: readonly ScoredDocument[],
  key?: string,
): (TableRow | undefined)[] {
  const named = key === undefined ? undefined : findKey(columns, key);
  if (key !== undefined && named === undefined)
    throw new InputError(unknownName('column', key, columns), { file });
  const candidates = columns
    .map((column, at) => ({ column, at, ...indexBy(rows, at) }))
    .filter(({ column }) => named === undefined || column === named);
  let best: { found: (TableRow | undefined)[]; count: number; by: (typeof candidates)[number] } | undefined;
  for (const nameOf of NAMES) {
    for (const by of candidates) {
      if (best?.count === documents.length && !best.by.repeat) break;
      const found = documents.map((document) => by.index.get(keyOf(nameOf(document, by.column))));
      const count = found.filter(Boolean).length;
      // A column that repeats itself, as a group's does, is taken only to say what is wrong with it.
      const better =
        best && Boolean(by.repeat) !== Boolean(best.by.repeat) ? !by.repeat : count > (best?.count ?? 0);
      if (count > 0 && better) best = { found, count, by };
    }
  }
  if (!best) {
    throw new InputError(
      `no column names the documents, such as ${JSON.stringify(documents[0]?.id)}. Add one with their ids or file names.`,
      { file },
    );
  }
  const { column, at, repeat } = best.by;
  if (repeat) {
    throw new InputError(`${column} ${JSON.stringify(repeat.cells[at])} has two different rows. Keep one.`, {
      file,
      line: repeat.line,
    });
  }
  return best.found;
}
