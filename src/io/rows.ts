import type { Chunk } from './output.ts';
import { type TableView, terminalTable } from './terminal-table.ts';

export const ROW_FORMATS = ['table', 'json', 'jsonl', 'csv', 'tsv'] as const;
export type RowFormat = (typeof ROW_FORMATS)[number];

/** Rows come in batches, so that a million of them cost few promises and few writes. */
export type Batches<Row> = Iterable<readonly Row[]> | AsyncIterable<readonly Row[]>;

export interface RowLayout<Row> {
  /** The columns of CSV and TSV. By default, every key of the first batch. */
  readonly columns?: readonly string[];
  /** What a terminal shows. By default, the columns. */
  readonly table?: TableView<Row>;
}

export function* inBatches<Row>(rows: Iterable<Row>, size: number = 1000): Generator<Row[]> {
  let batch: Row[] = [];
  for (const row of rows) {
    if (batch.push(row) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

const keysOf = (rows: readonly object[]): string[] => [...new Set(rows.flatMap(Object.keys))];
const field = (row: object, key: string): unknown => (row as Record<string, unknown>)[key];

export function formatRows<Row extends object>(
  batches: Batches<Row>,
  format: RowFormat,
  layout: RowLayout<Row> = {},
): AsyncIterable<Chunk> {
  switch (format) {
    case 'jsonl':
      return jsonLines(batches);
    case 'json':
      return jsonArray(batches);
    case 'csv':
    case 'tsv':
      return delimited(batches, format === 'csv' ? ',' : '\t', layout.columns);
    case 'table':
      return terminalTable(batches, (first) => layout.table ?? everyColumn(layout.columns ?? keysOf(first)));
  }
}

function everyColumn<Row extends object>(columns: readonly string[]): TableView<Row> {
  return { columns: Object.fromEntries(columns.map((key) => [key, (row: Row) => field(row, key)])) };
}

async function* jsonLines<Row>(batches: Batches<Row>): AsyncGenerator<string> {
  for await (const rows of batches) yield rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

async function* jsonArray<Row>(batches: Batches<Row>): AsyncGenerator<string> {
  let written = 0;
  for await (const rows of batches) {
    yield rows.map((row) => `${written++ === 0 ? '[' : ','}\n${JSON.stringify(row)}`).join('');
  }
  yield written === 0 ? '[]\n' : '\n]\n';
}

async function* delimited<Row extends object>(
  batches: Batches<Row>,
  delimiter: string,
  given: readonly string[] | undefined,
): AsyncGenerator<string> {
  const { default: Papa } = await import('papaparse');
  // The library's own pattern misses a formula that holds a line break.
  const escapeFormulae = /^[=+\-@\t\r]/;
  const lines = (rows: unknown[][]): string =>
    `${Papa.unparse(rows, { delimiter, newline: '\n', escapeFormulae })}\n`;
  const cell = (value: unknown): unknown =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
  let columns = given;
  if (columns) yield lines([[...columns]]);
  for await (const rows of batches) {
    if (rows.length === 0) continue;
    if (!columns) {
      columns = keysOf(rows);
      yield lines([[...columns]]);
    }
    const keys = columns;
    yield lines(rows.map((row) => keys.map((key) => cell(field(row, key)))));
  }
}
