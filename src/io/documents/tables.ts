import { InputError } from '../../core/errors.ts';
import { peek } from '../source.ts';
import { hasColumn, isFilled, streamTable, type TableRow, TITLE_LINES, withoutTitle } from '../table.ts';
import { MARK_BYTES, markedEncoding } from '../text.ts';
import type { Entries, Reader, TableHeader } from './document.ts';
import { findKey, missingField, recordEntry } from './fields.ts';

export interface TablePart {
  readonly header: TableHeader;
  readonly rows: readonly TableRow[];
}

function distinctKeys(names: readonly string[]): string[] {
  const keys = new Set<string>();
  names.forEach((name, index) => {
    let key = name.trim() || `column${index + 1}`;
    while (keys.has(key)) key += `_${index + 1}`;
    keys.add(key);
  });
  return [...keys];
}

/** Finds the header, which is the first row with the text's column, and drops any title above it. */
export function belowHeader(rows: TableRow[], field: string, mark: string = ''): TablePart | undefined {
  const first = rows.slice(0, TITLE_LINES + 1).filter(({ cells }) => hasColumn(cells, field));
  // A title may itself read "Text".
  const [row] = withoutTitle(first);
  if (!row) return undefined;
  const header = {
    keys: distinctKeys(row.cells),
    text: row.text && mark + row.text,
    delimiter: row.delimiter,
  };
  return { header, rows: rows.slice(rows.indexOf(row) + 1) };
}

export function missingColumn(rows: TableRow[], field: string, file: string): InputError {
  const [{ cells, line, fault }] = withoutTitle(rows);
  return new InputError(fault ?? missingField(field, cells), { file, line });
}

function faultOf({ cells, fault }: TableRow, width: number, textColumn: number): string | undefined {
  if (fault) return fault;
  if (cells.length <= textColumn)
    return `the row ends before its text, after ${cells.length} of ${width} cells.`;
  if (!cells.slice(width).some(isFilled)) return undefined;
  return `${cells.length} cells under a header of ${width}. Put quotes around a cell that holds the separator, with no space before them.`;
}

export function* tableEntries({ header, rows }: TablePart, file: string, field: string): Entries {
  const { keys } = header;
  const textColumn = keys.indexOf(findKey(keys, field) as string);
  // Files that were joined end to end repeat their header. In a single column, that could be a text.
  const isHeader = (cells: readonly string[]): boolean =>
    keys.length > 1 &&
    cells[textColumn]?.trim() === keys[textColumn] &&
    String(distinctKeys(cells)) === String(keys);
  for (const row of rows) {
    const { cells, line, text } = row;
    const fault = faultOf(row, keys.length, textColumn);
    if (fault) yield new InputError(fault, { file, line });
    else if (!isHeader(cells)) {
      const fields = Object.fromEntries(keys.slice(0, cells.length).map((key, index) => [key, cells[index]]));
      yield recordEntry(fields, { kind: 'row', header, cells: cells.length, text }, field, { file, line });
    }
  }
}

export const sizeOfRow = ({ cells }: TableRow): number =>
  cells.reduce((sum, cell) => sum + cell.length + 1, 0);

export const delimited: Reader<TablePart> = {
  async *split(source, { field }) {
    const { head, whole } = await peek(source, MARK_BYTES);
    // Excel reads UTF-8 only under a byte-order mark, so a header that is passed on keeps it.
    const mark = markedEncoding(head) ? '\uFEFF' : '';
    let header: TableHeader | undefined;
    let above: TableRow[] = [];
    for await (const rows of streamTable(whole, { column: field, quotedTabs: true, lenient: true })) {
      if (!header) above = above.concat(rows);
      const part = header ? { header, rows } : belowHeader(above, field, mark);
      header = part?.header;
      if (part) yield { part, size: rows.reduce((sum, row) => sum + sizeOfRow(row), 0) };
      else if (above.length > TITLE_LINES) break;
    }
    if (!header && above.length > 0) throw missingColumn(above, field, source.name);
  },

  open: (part, file, { field }) => tableEntries(part, file, field),
  formOf: ({ header }) => ({ header }),
};
