import { InputError } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { forEachRow, type TableOptions, type TableRow, TITLE_LINES, withoutTitle } from '../table.ts';
import { chosenColumn, headingKey, isColumnNumber, roleNames, usualColumns } from './columns.ts';
import { isEscaped, unescaped, withoutFormulaGuard } from './escapes.ts';
import { quoteIn, type Reading, type RecordSink } from './records.ts';
import { featureValue } from './values.ts';

interface Layout {
  readonly columns: readonly number[];
  readonly header?: readonly string[];
  /** No row has anything past this many cells. */
  readonly width: number;
}

const isBlank = (cell: string | undefined): boolean => cell === undefined || cell.trim() === '';
const isComment = ({ cells }: TableRow): boolean => cells[0][0] === '#' && cells.slice(1).every(isBlank);
const widthOf = (cells: readonly string[]): number => cells.findLastIndex((cell) => !isBlank(cell)) + 1;

function layoutOf({ cells, line }: TableRow, { roles, options }: Reading, file: string): Layout {
  const usual = options.header === false ? undefined : usualColumns(cells, roles);
  const named = options.columns?.some((column) => !isColumnNumber(column));
  const header = (options.header ?? (usual !== undefined || named)) ? cells : undefined;
  const columns = options.columns?.map((column) => chosenColumn(column, cells, { file, line })) ?? usual;
  if (!columns) return { columns: [0, 1, 2], header, width: 3 };
  return { columns, header, width: header?.length ?? Number.POSITIVE_INFINITY };
}

type RowReader = (row: TableRow) => void;

/** Enough to see past a title: the header, and a row under it. */
const OPENING_ROWS = TITLE_LINES + 2;

/** Reads three columns of a CSV or TSV file. */
export async function readTableRecords(
  source: Source,
  dialect: TableOptions,
  reading: Reading,
): Promise<void> {
  const opening: TableRow[] = [];
  let take: RowReader | undefined;
  await forEachRow(source, dialect, (row) => {
    if (take) take(row);
    else if (!isComment(row) && opening.push(row) === OPENING_ROWS)
      take = readOpening(opening, reading, source.name);
  });
  if (!take && opening.length > 0) readOpening(opening, reading, source.name);
}

/** Finds the table's layout from its first rows, reads those, and returns the reader for the rest. */
function readOpening(opening: TableRow[], reading: Reading, file: string): RowReader {
  const table = withoutTitle(opening);
  const layout = layoutOf(table[0], reading, file);
  if (layout.header && isSpaced(layout.header)) {
    const take = readOpening(opening.map(withoutSpacing), reading, file);
    return (row) => take(withoutSpacing(row));
  }
  const isWide = reading.roles.hasValues && !layout.header && hasColumnPerAttribute(table);
  const take = isWide
    ? attributeReader(table[0].cells, reading.sink, file)
    : rowReader(layout, reading, file);
  // With no header under it, a line of one cell may be a mistyped fact rather than a title.
  for (const row of layout.header || isWide ? table.slice(1) : opening) take(row);
  return take;
}

/** As some people type a table: `subject; relation; object`. */
const isSpaced = (header: readonly string[]): boolean =>
  header.length > 1 && header.slice(1).every((cell) => cell.startsWith(' '));

const withoutSpacing = ({ cells, line }: TableRow): TableRow => ({
  cells: cells.map((cell) => cell.trimStart()),
  line,
});

/** A first row of headings, over rows that cannot be entity, attribute and value. */
function hasColumnPerAttribute([first, second]: readonly TableRow[]): boolean {
  const isNumber = (cell: string = ''): boolean => typeof featureValue(cell) === 'number';
  const width = widthOf(first.cells);
  if (!second || width < 2 || first.cells.some(isNumber)) return false;
  return width === 3 ? isNumber(second.cells[1]) : first.cells.length !== 3;
}

function attributeReader(header: readonly string[], sink: RecordSink, file: string): RowReader {
  const width = widthOf(header);
  const entity = Math.max(0, header.map(headingKey).indexOf('entity'));
  return ({ cells, line }) => {
    if (widthOf(cells) > width || isBlank(cells[entity])) {
      throw new InputError(`expected an entity and up to ${width - 1} values, as in the header.`, {
        file,
        line,
      });
    }
    for (const [column, value] of cells.slice(0, width).entries())
      if (column !== entity) sink.row(cells[entity], header[column].trim(), value, line);
  };
}

/** Why a row is no record. */
function faultOf(cells: readonly string[], { columns, header, width }: Layout, names: string[]): string {
  const found = cells.length > width ? widthOf(cells) : cells.length;
  const expected = `expected ${Number.isFinite(width) ? width : Math.max(...columns) + 1} columns, found ${found}.`;
  if (found > width)
    return `${expected} ${header && width > 3 ? 'Is a separator unquoted?' : 'Name the ones to use with `columns`.'}`;
  if (columns.some((column) => column >= found))
    return `${expected} Give ${names.join(', ')}, with tabs between them (commas in a .csv file).`;
  return `the ${names[columns.findIndex((column) => cells[column] === '')]} is empty. Fill it in, or remove the row.`;
}

function rowReader(layout: Layout, { roles, sink }: Reading, file: string): RowReader {
  const { columns, header, width } = layout;
  const [first, second, third] = columns;
  const keys = header?.map(headingKey) ?? [];
  const hasSentences = keys.includes('sentence');
  const isReport = hasSentences || keys.includes('probability');
  const fault = ({ cells, line }: TableRow): InputError =>
    new InputError(faultOf(cells, layout, roleNames(roles)), { file, line });

  return (row) => {
    const { line } = row;
    const cells = isReport ? row.cells.map(withoutFormulaGuard) : row.cells;
    const subject = cells[first];
    const relation = cells[second];
    const object = cells[third];
    if (cells.length > width && widthOf(cells) > width) throw fault(row);
    if (!subject || !relation || !object) {
      // A table of nodes and edges has rows with none of the three.
      if (isComment(row) || !(subject || relation || object)) return;
      if (subject && relation && (hasSentences || (roles.hasValues && object === ''))) return;
      throw fault(row);
    }
    // Files that were joined repeat their header.
    if (header && subject === header[first] && header.every((heading, at) => heading === cells[at])) return;
    if (hasSentences) {
      const quote = quoteIn((name) => cells[keys.indexOf(name)]);
      sink.row(subject, relation, object, line, quote);
    } else if (!isReport && isEscaped(subject, relation, object))
      sink.row(unescaped(subject), unescaped(relation), unescaped(object), line);
    else sink.row(subject, relation, object, line);
  };
}
