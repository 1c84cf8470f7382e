import { exactJson } from './exact-json.ts';

/** How rows look on a terminal. */
export interface TableView<Row> {
  /** Each heading, with the value under it. */
  readonly columns: Readonly<Record<string, (row: Row) => unknown>>;
  /** Lines to indent under a row, such as its explanation. */
  readonly details?: (row: Row) => readonly string[];
}

/** Users' text must not move the cursor or recolour the terminal. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]+/g, ' ').replace(/\p{Cc}/gu, '\uFFFD');
}

const DECIMALS = 4;
/** A longer cell pushes its own row's other cells along, and not every row's. */
const WIDEST_COLUMN = 100;

/** A number, one that a view has rounded itself, or a gap. */
const isFigure = (value: unknown): boolean =>
  typeof value === 'string' ? /^(?:-?\d+\.\d+|-)$/.test(value) : typeof (value ?? 0) === 'number';

/** A column's look so far. It carries over to later batches, so that they line up with the earlier ones. */
class Column {
  private width = 0;
  private hasFractions = false;
  private alignsRight = true;

  /** The heading, then each value, all of one width. */
  cells(heading: string, values: readonly unknown[]): string[] {
    this.hasFractions ||= values.some((value) => typeof value === 'number' && !Number.isInteger(value));
    this.alignsRight &&= values.every(isFigure);
    const cells = [heading, ...values].map((value) => this.text(value));
    for (const { length } of cells) this.width = Math.max(this.width, Math.min(length, WIDEST_COLUMN));
    return cells.map((cell) => (this.alignsRight ? cell.padStart(this.width) : cell.padEnd(this.width)));
  }

  private text(value: unknown): string {
    if (value === null || value === undefined) return '-';
    if (typeof value === 'number') return value.toFixed(this.hasFractions ? DECIMALS : 0);
    return printable(typeof value === 'object' ? exactJson(value) : String(value));
  }
}

/** Aligned columns, printed as the batches come. */
export function terminalTable<Row>(
  viewOf: (firstRows: readonly Row[]) => TableView<Row>,
): (rows: readonly Row[]) => string {
  let view: TableView<Row> | undefined;
  const looks: Column[] = [];
  return (rows) => {
    if (rows.length === 0) return '';
    const isFirst = view === undefined;
    view ??= viewOf(rows);
    const { columns, details = () => [] } = view;
    const cells = Object.entries(columns).map(([heading, read], index) => {
      looks[index] ??= new Column();
      return looks[index].cells(heading, rows.map(read));
    });
    const line = (index: number): string => cells.map((column) => column[index]).join('  ');
    const lines = rows.flatMap((row, index) => [
      line(index + 1),
      ...details(row).map((text) => `    ${printable(text)}`),
    ]);
    return [...(isFirst ? [line(0)] : []), ...lines].map((text) => `${text.trimEnd()}\n`).join('');
  };
}
