import { inParts, type Reader } from './document.ts';
import { belowHeader, missingColumn, sizeOfRow, type TablePart, tableEntries } from './tables.ts';
import { readWorkbook } from './workbook.ts';

/** Reads every sheet that has the text's column. If there are several, places name theirs: `book.xlsx[May]:2`. */
export const spreadsheet: Reader<TablePart & { sheet: string }> = {
  async *split(source, { field }) {
    const sheets = await readWorkbook(source);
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
