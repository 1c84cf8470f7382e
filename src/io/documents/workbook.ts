import { posix } from 'node:path';
import { type Unzipped, zipSync } from 'fflate';
import readSheets from 'read-excel-file/universal';
import { LimitError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { readBytes, type Source } from '../source.ts';
import { isFilled, type TableRow } from '../table.ts';
import { unreadable } from './document.ts';
import { type Attributes, type ElementVisitor, walkElements } from './elements.ts';
import { unzip } from './zip.ts';

export interface Sheet {
  readonly name: string;
  /** Those that are not blank, from the first column in use to the last. `line` is the row's number. */
  readonly rows: TableRow[];
}

/** Both count from 1. */
interface Place {
  readonly row: number;
  readonly column: number;
}

/** What the library does not tell of a sheet. */
interface Outline {
  /** It fills the whole rectangle up to the farthest value, however few there are. */
  readonly cells: number;
  readonly merged: [first: Place, last: Place][];
}

function placeOf(reference: string = ''): Place {
  const [, letters, row] = /^([A-Z]*)(\d*)/.exec(reference) as string[];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row), column };
}

function outlineOf(walk: (visitor: ElementVisitor) => void): Outline {
  const merged: Outline['merged'] = [];
  let cell = placeOf();
  let [rows, columns, lastRow] = [0, 0, 0];
  walk({
    open(name, { r, ref = '' }) {
      if (name === 'row') lastRow = Math.max(lastRow, Number(r) || 0);
      else if (name === 'c') cell = placeOf(r);
      else if (name === 'v' || name === 'is') {
        rows = Math.max(rows, cell.row, lastRow);
        columns = Math.max(columns, cell.column);
      } else if (name === 'mergeCell') merged.push([placeOf(ref), placeOf(ref.split(':').at(-1))]);
    },
  });
  return { cells: Math.max(rows * columns, lastRow), merged };
}

/** By the sheet's name. */
function outlinesOf(parts: Unzipped, file: string): Map<string, Outline> {
  const walk = (path: string, visitor: ElementVisitor): void =>
    walkElements(new TextDecoder().decode(parts[path]), 'xml', file, visitor);
  const elements = (path: string, wanted: string): Attributes[] => {
    const found: Attributes[] = [];
    walk(path, { open: (name, attributes) => name === wanted && found.push(attributes) });
    return found;
  };
  const links = elements('xl/_rels/workbook.xml.rels', 'Relationship');
  const pathOf = new Map(links.map(({ Id, Target = '' }) => [Id, posix.resolve('/xl', Target).slice(1)]));
  const outlines = new Map<string, Outline>();
  return new Map(
    elements('xl/workbook.xml', 'sheet').map((sheet) => {
      const path = pathOf.get(sheet[Object.keys(sheet).find((key) => /(?:^|:)id$/.test(key)) ?? '']) ?? '';
      const outline = outlines.get(path) ?? outlineOf((visitor) => walk(path, visitor));
      outlines.set(path, outline);
      return [sheet.name, outline];
    }),
  );
}

function cellText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  // A time is stored as a fraction of a day, which may fall just short of its second.
  return new Date(Math.round(cell.getTime() / 1000) * 1000)
    .toISOString()
    .replace(/(?:T00:00:00)?\.000Z$/, '');
}

/** A cell that is merged downward, such as a group's name, holds for each of its rows. */
function tableOf(data: readonly unknown[][], merged: Outline['merged'] = []): TableRow[] {
  const mergedUntil = new Map(merged.map(([first, last]) => [`${first.column}:${first.row}`, last.row]));
  const above: { text: string; until: number }[] = [];
  const rows = data.flatMap((values, index) => {
    if (!values.some((value) => isFilled(cellText(value)))) return [];
    const line = index + 1;
    const cells = values.map((value, at) => {
      if (!(line <= above[at]?.until))
        above[at] = { text: cellText(value), until: mergedUntil.get(`${at + 1}:${line}`) ?? 0 };
      return above[at].text;
    });
    return { cells, line };
  });
  const margin = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(isFilled)), Infinity);
  return rows.map(({ cells, line }) => ({ cells: cells.slice(margin), line }));
}

/** The sheets of an xlsx file that hold anything, with every cell as text. A formula is its saved result. */
export async function readWorkbook(source: Source): Promise<Sheet[]> {
  const { name: file } = source;
  const wanted = /^xl\/(?!drawings|pivot|external|calcChain).*\.(?:xml|rels)$/;
  const parts = unzip(await readBytes(source), wanted, 'xlsx', file);
  const outlines = outlinesOf(parts, file);
  if ([...outlines.values()].reduce((sum, { cells }) => sum + cells, 0) > LIMITS.spreadsheetCells) {
    const reason = `its sheets span more than the limit of ${LIMITS.spreadsheetCells.toLocaleString('en')} cells. Delete stray cells, or save it as CSV.`;
    throw new LimitError(reason, { file });
  }
  try {
    // Stored again without compression, the library can unpack no more than has passed the limit.
    const workbook = zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
    const sheets = await readSheets(workbook, { trim: false, parseNumber: (digits: string) => digits });
    // A chart sheet has no data.
    return sheets
      .map(({ sheet, data = [] }) => ({ name: sheet, rows: tableOf(data, outlines.get(sheet)?.merged) }))
      .filter(({ rows }) => rows.length > 0);
  } catch (error) {
    throw unreadable('xlsx', error, file);
  }
}
