import { zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { LimitError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { readBytes, type Source } from '../source.ts';
import type { TableRow } from '../table.ts';
import { inParts, type Reader, unreadable } from './document.ts';
import { belowHeader, missingColumn, sizeOfRow, type TablePart, tableEntries } from './tables.ts';
import { unzip } from './zip.ts';

function cellText(cell: unknown): string {
  return cell instanceof Date ? cell.toISOString().replace('T00:00:00.000Z', '') : String(cell ?? '');
}

/** The library fills the whole rectangle up to a sheet's farthest cell, however few cells there are. */
function cellsSpanned(xml: Uint8Array): number {
  let [rows, columns] = [0, 0];
  const places = /<(?:\w+:)?(?:c|row)\s(?:[^<>]{0,200}\s)?r=["']([A-Z]*)(\d+)/g;
  for (const [, letters, row] of new TextDecoder().decode(xml).matchAll(places)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      1,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  return rows * columns;
}

async function readSheets(source: Source): Promise<{ name: string; rows: TableRow[] }[]> {
  const members = unzip(await readBytes(source), /\.(xml|rels)$/, 'xlsx', source.name);
  if (Object.values(members).reduce((sum, xml) => sum + cellsSpanned(xml), 0) > LIMITS.spreadsheetCells) {
    const reason = `its sheets span more than the limit of ${LIMITS.spreadsheetCells.toLocaleString('en')} cells. Delete stray cells, or save it as CSV.`;
    throw new LimitError(reason, { file: source.name });
  }
  try {
    // Stored again without compression, the library can unpack no more than has passed the limit.
    const workbook = zipSync(members, { level: 0 }).buffer as ArrayBuffer;
    const sheets = await readWorkbook(workbook, { trim: false, parseNumber: (digits: string) => digits });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((cells, index) => ({ cells: cells.map(cellText), line: index + 1 }))
        .filter(({ cells }) => cells.some((cell) => cell.trim() !== '')),
    }));
  } catch (error) {
    throw unreadable('xlsx', error, source.name);
  }
}

/** Reads every sheet that has the text's column. If there are several, places name theirs: `book.xlsx[May]:2`. */
export const spreadsheet: Reader<TablePart & { sheet: string }> = {
  async *split(source, { field }) {
    const sheets = (await readSheets(source)).filter(({ rows }) => rows.length > 0);
    const tables = sheets.flatMap(({ name, rows }) => {
      const table = belowHeader(rows, field);
      return table ? [{ name, ...table }] : [];
    });
    if (tables.length === 0 && sheets.length > 0) throw missingColumn(sheets[0].rows, field, source.name);
    for (const { name, header, rows } of tables) {
      const sheet = tables.length > 1 ? `[${name}]` : '';
      for (const { part, size } of inParts(rows, sizeOfRow))
        yield { part: { header, rows: part, sheet }, size };
    }
  },

  open: (part, file, { field }) => tableEntries(part, file + part.sheet, field),
};
