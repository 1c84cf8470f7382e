import { InputError } from '../../core/errors.ts';
import { hasColumn, streamTable, type TableRow, TITLE_LINES, withoutTitle } from '../table.ts';
import type { Entries, Reader, TableHeader } from './document.ts';
import { missingField, recordEntry } from './fields.ts';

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
export function belowHeader(rows: TableRow[], field: string): TablePart | undefined {
  const first = rows.slice(0, TITLE_LINES + 1).filter(({ cells }) => hasColumn(cells, field));
  // A title may itself read "Text".
  const [row] = withoutTitle(first);
  if (!row) return undefined;
  const header = { keys: distinctKeys(row.cells), text: row.text, delimiter: row.delimiter };
  return { header, rows: rows.slice(rows.indexOf(row) + 1) };
}

export function missingColumn(rows: TableRow[], field: string, file: string): InputError {
  const [{ cells, line, fault }] = withoutTitle(rows);
  return new InputError(fault ?? missingField(field, cells), { file, line });
}

export function* tableEntries({ header, rows }: TablePart, file: string, field: string): Entries {
  const { keys } = header;
  for (const { cells, line, text, fault } of rows) {
    if (fault) yield new InputError(fault, { file, line });
    else if (cells.slice(keys.length).some((cell) => cell.trim() !== '')) {
      const reason = `${cells.length} cells under a header of ${keys.length}. Put quotes around a cell that holds the separator.`;
      yield new InputError(reason, { file, line });
    } else {
      const fields = Object.fromEntries(keys.slice(0, cells.length).map((key, index) => [key, cells[index]]));
      yield recordEntry(fields, { kind: 'row', header, cells: cells.length, text }, field, { file, line });
    }
  }
}

export const sizeOfRow = ({ cells }: TableRow): number =>
  cells.reduce((sum, cell) => sum + cell.length + 1, 0);

export const delimited: Reader<TablePart> = {
  async *split(source, { field }) {
    let header: TableHeader | undefined;
    let above: TableRow[] = [];
    for await (const rows of streamTable(source, { column: field, quotedTabs: true, lenient: true })) {
      if (!header) above = above.concat(rows);
      const part = header ? { header, rows } : belowHeader(above, field);
      header = part?.header;
      if (part) yield { part, size: rows.reduce((sum, row) => sum + sizeOfRow(row), 0) };
      else if (above.length > TITLE_LINES) break;
    }
    if (!header && above.length > 0) throw missingColumn(above, field, source.name);
  },

  open: (part, file, { field }) => tableEntries(part, file, field),
  formOf: ({ header }) => ({ header }),
};
