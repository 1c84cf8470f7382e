import { exactJson } from './exact-json.ts';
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
const field = (row: object, key: string): unknown =>
  Object.hasOwn(row, key) ? (row as Record<string, unknown>)[key] : undefined;

/** Turns batches of rows into the pieces of one file. */
export interface Encoder<Row> {
  encode(rows: readonly Row[]): Chunk;
  end(): Iterable<Chunk>;
}

export async function* formatRows<Row extends object>(
  batches: Batches<Row>,
  format: RowFormat,
  layout: RowLayout<Row> = {},
): AsyncIterable<Chunk> {
  const encoder = await rowEncoder(format, layout);
  for await (const rows of batches) yield encoder.encode(rows);
  yield* encoder.end();
}

export async function rowEncoder<Row extends object>(
  format: RowFormat,
  layout: RowLayout<Row> = {},
): Promise<Encoder<Row>> {
  if (format === 'json' || format === 'jsonl') return jsonEncoder(format);
  if (format !== 'table') return delimitedEncoder(await lineWriter(DELIMITERS[format], true), layout.columns);
  const encode = terminalTable<Row>((first) => layout.table ?? everyColumn(layout.columns ?? keysOf(first)));
  return { encode, end: () => [] };
}

function everyColumn<Row extends object>(columns: readonly string[]): TableView<Row> {
  return { columns: Object.fromEntries(columns.map((key) => [key, (row: Row) => field(row, key)])) };
}

/** A row that is a string is JSON already. */
export function jsonEncoder(format: 'json' | 'jsonl'): Encoder<object | string> {
  const json = (row: object | string): string => (typeof row === 'string' ? row : exactJson(row));
  if (format === 'jsonl')
    return { encode: (rows) => rows.map((row) => `${json(row)}\n`).join(''), end: () => [] };
  let written = 0;
  return {
    encode: (rows) => rows.map((row) => `${written++ === 0 ? '[' : ','}\n${json(row)}`).join(''),
    end: () => [written === 0 ? '[]\n' : '\n]\n'],
  };
}

export const DELIMITERS = { csv: ',', tsv: '\t' } as const;

type LineWriter = (rows: readonly (readonly unknown[])[]) => string;

/** Writes rows of cells. In a `report`, a cell that a spreadsheet would run as a formula is escaped. */
export async function lineWriter(delimiter: string, report: boolean): Promise<LineWriter> {
  const { default: Papa } = await import('papaparse');
  // The library's own pattern misses a formula that holds a line break. A cell that looks escaped is escaped
  // again, so that a reader can take off exactly one apostrophe.
  const escapeFormulae = report && /^'*[=+\-@\t\r]/;
  const cell = (value: unknown): unknown =>
    typeof value === 'object' && value !== null ? exactJson(value) : value;
  return (rows) => {
    const cells = rows.map((row) => row.map(cell));
    return rows.length === 0 ? '' : `${Papa.unparse(cells, { delimiter, newline: '\n', escapeFormulae })}\n`;
  };
}

export function delimitedEncoder<Row extends object>(
  lines: LineWriter,
  given?: readonly string[],
): Encoder<Row> {
  let columns = given;
  let started = false;
  return {
    encode(rows) {
      if (rows.length === 0) return '';
      const keys = columns ?? keysOf(rows);
      const header = started ? '' : lines([keys]);
      columns = keys;
      started = true;
      return header + lines(rows.map((row) => keys.map((key) => field(row, key))));
    },
    end: () => (started || !columns ? [] : [lines([columns])]),
  };
}
