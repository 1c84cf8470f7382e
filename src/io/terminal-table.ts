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

function cellText(value: unknown, decimals: number): string {
  if (value === null || value === undefined) return '-';
  if (typeof value === 'number') return value.toFixed(decimals);
  return printable(typeof value === 'object' ? exactJson(value) : String(value));
}

/** Aligned columns, printed as the batches come. A column widens when a later batch needs it. */
export function terminalTable<Row>(
  viewOf: (firstRows: readonly Row[]) => TableView<Row>,
): (rows: readonly Row[]) => string {
  let view: TableView<Row> | undefined;
  const widths: number[] = [];
  return (rows) => {
    if (rows.length === 0) return '';
    const first = view === undefined;
    view ??= viewOf(rows);
    const columns = Object.entries(view.columns).map(([heading, read], index) => {
      const values = rows.map(read);
      const numeric = values.some((value) => typeof value === 'number');
      const decimals = values.some((value) => typeof value === 'number' && !Number.isInteger(value)) ? 4 : 0;
      const cells = [printable(heading), ...values.map((value) => cellText(value, decimals))];
      widths[index] = cells.reduce(
        (width, cell) => Math.max(width, Math.min(cell.length, 100)),
        widths[index] ?? 0,
      );
      return cells.map((cell) => (numeric ? cell.padStart(widths[index]) : cell.padEnd(widths[index])));
    });
    const line = (index: number): string =>
      `${columns
        .map((cells) => cells[index])
        .join('  ')
        .trimEnd()}\n`;
    const details = (row: Row): string =>
      (view?.details?.(row) ?? []).map((text) => `    ${printable(text)}\n`).join('');
    return (first ? line(0) : '') + rows.map((row, index) => line(index + 1) + details(row)).join('');
  };
}
