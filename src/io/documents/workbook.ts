import { posix } from 'node:path';
import { InputError, LimitError } from '../../core/errors.ts';
import { LIMITS } from '../../core/limits.ts';
import { readBytes, type Source } from '../source.ts';
import { isFilled, type TableRow } from '../table.ts';
import { builtInFormat, numberWriter, UNIX_EPOCH } from './cell-formats.ts';
import { type Attributes, type ElementVisitor, walkElements } from './elements.ts';
import { unzip } from './zip.ts';

export interface Sheet {
  readonly name: string;
  /** Those that are not blank, from the first column in use to the last. `line` is the row's number. */
  readonly rows: TableRow[];
}

/** Walks one XML part of the workbook. One that is absent is empty. */
type Walk = (visitor: ElementVisitor) => void;

/** What cells refer to by number. */
interface Shared {
  readonly strings: readonly string[];
  readonly numberWriters: readonly ((stored: string) => string)[];
}

/** A sheet as it is stored: only its filled cells, so `cells` has holes. */
interface StoredSheet {
  readonly rows: TableRow[];
  /** The last row of each merged range, by the `column:row` of its first cell. */
  readonly mergedUntil: Map<string, number>;
}

const MAIN_PART = 'xl/workbook.xml';

/** The attributes of each element of this name, or only of those directly inside `parent`. */
function elements(walk: Walk, wanted: string, parent?: string): Attributes[] {
  const found: Attributes[] = [];
  walk({
    open(name, attributes, path) {
      if (name === wanted && (parent === undefined || path.at(-2) === parent)) found.push(attributes);
    },
  });
  return found;
}

/** `rPh` holds the pronunciation of Japanese text. */
const isInString = (path: readonly string[]): boolean => path.at(-1) === 't' && path.at(-2) !== 'rPh';

/** `_x000D_` stands for a character that XML cannot hold. */
const unescaped = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

function sharedStrings(walk: Walk): string[] {
  const strings: string[] = [];
  walk({
    open(name) {
      if (name === 'si') strings.push('');
    },
    text(text, path) {
      if (isInString(path)) strings[strings.length - 1] += text;
    },
  });
  return strings.map(unescaped);
}

function numberWriters(styles: Walk, unixEpoch: number): Shared['numberWriters'] {
  const own = new Map(
    elements(styles, 'numFmt', 'numFmts').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]),
  );
  return elements(styles, 'xf', 'cellXfs').map(({ numFmtId }) =>
    numberWriter(own.get(numFmtId) ?? builtInFormat(Number(numFmtId)), unixEpoch),
  );
}

function cellText({ t: type = 'n', s: style = '0' }: Attributes, stored: string, shared: Shared): string {
  if (type === 's') return shared.strings[Number(stored)] ?? '';
  if (type === 'b') return String(stored === '1' || stored === 'true');
  if (type === 'n') return shared.numberWriters[Number(style)]?.(stored) ?? stored;
  return unescaped(stored);
}

/** `C7` is in column 2, counted from 0. */
function columnOf(reference: string): number {
  const letters = /^[A-Z]{0,3}/.exec(reference)?.[0] ?? '';
  return Math.max(0, [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1);
}

const rowOf = (reference: string): number => Number(/\d+/.exec(reference)?.[0]);

function storedSheet(walk: Walk, shared: Shared): StoredSheet {
  const sheet: StoredSheet = { rows: [], mergedUntil: new Map() };
  let row: TableRow = { cells: [], line: 0 };
  let column = -1;
  let cell: Attributes = {};
  let stored = '';
  walk({
    open(name, attributes) {
      // A row or cell that does not give its place follows the one before.
      if (name === 'row') {
        row = { cells: [], line: Number(attributes.r) || row.line + 1 };
        column = -1;
      } else if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        cell = attributes;
        stored = '';
      } else if (name === 'mergeCell') {
        const [first, last = first] = (attributes.ref ?? '').split(':');
        sheet.mergedUntil.set(`${columnOf(first)}:${rowOf(first)}`, rowOf(last));
      }
    },
    text(text, path) {
      if (path.at(-1) === 'v' || isInString(path)) stored += text;
    },
    close(name) {
      if (name !== 'c' || stored === '') return;
      const text = cellText(cell, stored, shared);
      if (!isFilled(text)) return;
      if (row.cells.length === 0) sheet.rows.push(row);
      row.cells[column] = text;
    },
  });
  return sheet;
}

const widthOf = ({ rows }: StoredSheet): number =>
  rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);

/** A cell that is merged downward, such as a group's name, holds for each of its rows. */
function tableOf(sheet: StoredSheet): TableRow[] {
  const { rows, mergedUntil } = sheet;
  const first = rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  const columns = Array.from({ length: widthOf(sheet) - first }, (_, offset) => ({
    at: first + offset,
    text: '',
    until: 0,
  }));
  return rows.map(({ cells, line }) => ({
    line,
    cells: columns.map((column) => {
      if (line <= column.until) return column.text;
      column.text = cells[column.at] ?? '';
      if (mergedUntil.size > 0) column.until = mergedUntil.get(`${column.at}:${line}`) ?? 0;
      return column.text;
    }),
  }));
}

/** The sheets of an xlsx file that hold anything, with every cell as text. A formula is its saved result. */
export async function readWorkbook(source: Source): Promise<Sheet[]> {
  const { name: file } = source;
  const parts = unzip(
    await readBytes(source),
    /^xl\/(?!drawings|pivot|external|calcChain).*\.(?:xml|rels)$/,
    'xlsx',
    file,
  );
  if (!parts[MAIN_PART])
    throw new InputError('cannot read it as xlsx: it holds no Excel workbook.', { file });
  const part =
    (path: string): Walk =>
    (visitor) =>
      walkElements(new TextDecoder().decode(parts[path]), 'xml', file, visitor);

  const links = elements(part('xl/_rels/workbook.xml.rels'), 'Relationship');
  const pathOf = ({ Target = '' }: Attributes = {}): string => posix.resolve('/xl', Target).slice(1);
  const linked = (kind: string): Walk => part(pathOf(links.find(({ Type }) => Type?.endsWith(kind))));
  const from1904 = elements(part(MAIN_PART), 'workbookPr').some(
    ({ date1904 }) => date1904 === '1' || date1904 === 'true',
  );
  const shared = {
    strings: sharedStrings(linked('/sharedStrings')),
    numberWriters: numberWriters(linked('/styles'), from1904 ? UNIX_EPOCH.from1904 : UNIX_EPOCH.from1900),
  };

  const pathOfLink = new Map(links.map((link) => [link.Id, pathOf(link)]));
  const nameOfPath = new Map(
    elements(part(MAIN_PART), 'sheet').map((attributes) => {
      const [, link = ''] = Object.entries(attributes).find(([key]) => key.endsWith(':id')) ?? [];
      return [pathOfLink.get(link) ?? '', unescaped(attributes.name ?? '')];
    }),
  );
  let cells = 0;
  return [...nameOfPath].flatMap(([path, name]) => {
    const sheet = storedSheet(part(path), shared);
    cells += sheet.rows.length * widthOf(sheet);
    if (cells > LIMITS.spreadsheetCells) {
      const reason = `its sheets span more than the limit of ${LIMITS.spreadsheetCells.toLocaleString('en')} cells. Delete stray cells, or save it as CSV.`;
      throw new LimitError(reason, { file });
    }
    return sheet.rows.length > 0 ? { name, rows: tableOf(sheet) } : [];
  });
}
