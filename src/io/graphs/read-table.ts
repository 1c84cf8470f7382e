import { InputError } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { streamTable, type TableOptions, type TableRow, withoutTitle } from '../table.ts';
import { chosenColumn, headingKey, isColumnNumber, type Roles, usualColumns } from './columns.ts';
import { isEscaped, unescaped, withoutFormulaGuard } from './escapes.ts';
import { type GraphInputOptions, quoteIn, type RecordSink } from './records.ts';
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

function layoutOf({ cells, line }: TableRow, roles: Roles, options: GraphInputOptions, file: string): Layout {
  const usual = options.header === false ? undefined : usualColumns(cells, roles);
  const named = options.columns?.some((column) => !isColumnNumber(column));
  const header = (options.header ?? (usual !== undefined || named)) ? cells : undefined;
  const columns = options.columns?.map((column) => chosenColumn(column, cells, { file, line })) ?? usual;
  if (!columns) return { columns: [0, 1, 2], header, width: 3 };
  return { columns, header, width: header?.length ?? Number.POSITIVE_INFINITY };
}

/** Reads three columns of a CSV or TSV file. */
export async function readTableRecords(
  source: Source,
  dialect: TableOptions,
  roles: Roles,
  options: GraphInputOptions,
  sink: RecordSink,
): Promise<void> {
  let take: ((row: TableRow) => void) | undefined;
  for await (let rows of streamTable(source, dialect)) {
    if (!take) {
      rows = rows.filter((row) => !isComment(row));
      if (rows.length === 0) continue;
      const table = withoutTitle(rows);
      const layout = layoutOf(table[0], roles, options, source.name);
      const wide = roles.hasValues && !layout.header && hasColumnPerAttribute(table);
      // With no header under it, a line of one cell may be a mistyped fact rather than a title.
      if (layout.header || wide) rows = table.slice(1);
      take = wide
        ? attributeReader(table[0].cells, source.name, sink)
        : rowReader(layout, roles, source.name, sink);
    }
    for (const row of rows) take(row);
  }
}

/** A first row of headings, over rows that cannot be entity, attribute and value. */
function hasColumnPerAttribute([first, second]: readonly TableRow[]): boolean {
  const isNumber = (cell: string = ''): boolean => typeof featureValue(cell) === 'number';
  const width = widthOf(first.cells);
  if (!second || width < 2 || first.cells.some(isNumber)) return false;
  return width === 3 ? isNumber(second.cells[1]) : first.cells.length !== 3;
}

function attributeReader(header: readonly string[], file: string, sink: RecordSink): (row: TableRow) => void {
  const width = widthOf(header);
  return ({ cells, line }) => {
    if (widthOf(cells) > width || isBlank(cells[0])) {
      throw new InputError(`expected an entity and up to ${width - 1} values, as in the header.`, {
        file,
        line,
      });
    }
    for (let column = 1; column < cells.length; column++)
      sink.row(cells[0], header[column], cells[column], line);
  };
}

function rowReader(layout: Layout, roles: Roles, file: string, sink: RecordSink): (row: TableRow) => void {
  const { columns, header, width } = layout;
  const [first, second, third] = columns;
  const keys = header?.map(headingKey) ?? [];
  const quoted = keys.includes('sentence');
  const isReport = quoted || keys.includes('probability');
  const restored = (cell: string): string => (isReport ? withoutFormulaGuard(cell) : cell);

  const fault = ({ cells, line }: TableRow): InputError => {
    const found = cells.length > width ? widthOf(cells) : cells.length;
    const expected = `expected ${Number.isFinite(width) ? width : Math.max(...columns) + 1} columns, found ${found}.`;
    if (found > width) {
      const advice =
        header && width > 3 ? 'Is a separator unquoted?' : 'Name the ones to use with --columns.';
      return new InputError(`${expected} ${advice}`, { file, line });
    }
    if (columns.some((column) => column >= found)) {
      const names = roles.headings.map(([name]) => name).join(', ');
      return new InputError(`${expected} Give ${names}, with tabs between them (commas in a .csv file).`, {
        file,
        line,
      });
    }
    const empty = roles.headings[columns.findIndex((column) => cells[column] === '')][0];
    return new InputError(`the ${empty} is empty. Fill it in, or remove the row.`, { file, line });
  };

  return (row) => {
    const { cells, line } = row;
    const subject = cells[first];
    const relation = cells[second];
    const object = cells[third];
    if (cells.length > width && widthOf(cells) > width) throw fault(row);
    if (!subject || !relation || !object) {
      // A table of nodes and edges has rows with none of the three.
      if (isComment(row) || !(subject || relation || object)) return;
      if (subject && relation && (quoted || (roles.hasValues && object === ''))) return;
      throw fault(row);
    }
    // Files that were joined repeat their header.
    if (header && subject === header[first] && relation === header[second] && object === header[third])
      return;
    const quote = quoted ? quoteIn((name) => restored(cells[keys.indexOf(name)] ?? '')) : undefined;
    if (isEscaped(subject, relation, object))
      sink.row(unescaped(subject), unescaped(relation), unescaped(object), line, quote);
    else sink.row(restored(subject), restored(relation), restored(object), line, quote);
  };
}
