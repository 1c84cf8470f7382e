import type { Fields, Form, ParquetForm, TableHeader } from '../documents/document.ts';
import { DELIMITERS, delimitedEncoder, type Encoder, jsonEncoder, lineWriter, rowEncoder } from '../rows.ts';
import type { TableView } from '../terminal-table.ts';
import { type CorpusFormat, isJson, type Outgoing, type Passed } from './outgoing.ts';
import { fitted, type Shape, type Struct, schemaOf, widenStruct } from './shapes.ts';

/** What a command writes: rows of results, or the input's records. */
export type Layout = RowsLayout | RecordsLayout;

interface RowsLayout {
  /** An `unknown` shape is found from the rows. */
  readonly columns: Struct;
  readonly table: TableView<never>;
}

interface RecordsLayout {
  readonly annotation?: { readonly key: string; readonly shape: Shape };
}

/** Holds the rows on disk until the last has shown which columns and types the file needs. */
async function surveying(
  declared: Struct,
  encoderFor: (columns: Struct) => Encoder<Fields>,
): Promise<Encoder<Fields>> {
  const { Spool } = await import('./spool.ts');
  const spool = new Spool<readonly Fields[]>();
  const columns: Struct = new Map();
  return {
    encode(rows) {
      for (const row of rows) widenStruct(columns, row);
      spool.add(rows);
      return '';
    },
    *end() {
      for (const [key, shape] of declared)
        if (shape !== 'unknown' || !columns.has(key)) columns.set(key, shape);
      const encoder = encoderFor(columns);
      for (const rows of spool) yield encoder.encode(rows);
      spool.close();
      yield* encoder.end();
    },
  };
}

function mapping<Row>(encoder: Encoder<Fields>, convert: (row: Row) => Fields): Encoder<Row> {
  return { encode: (rows) => encoder.encode(rows.map(convert)), end: encoder.end };
}

async function newParquet(declared: Struct): Promise<Encoder<Fields>> {
  const { parquetEncoder } = await import('./parquet-writer.ts');
  return surveying(declared, (found) => {
    // Parquet needs a column even without rows.
    const columns: Struct = found.size > 0 ? found : new Map([['id', 'text']]);
    const [, ...schema] = schemaOf('root', columns);
    const encoder = parquetEncoder({ schema: [{ name: 'root', num_children: columns.size }, ...schema] });
    return mapping(encoder, (row: Fields) => fitted(row, columns) as Fields);
  });
}

async function parquetRecords(
  form: ParquetForm | undefined,
  { annotation }: RecordsLayout,
): Promise<Encoder<Passed>> {
  if (!form) {
    const encoder = await newParquet(new Map(annotation && [[annotation.key, annotation.shape]]));
    return mapping(encoder, ({ fields, added }) =>
      annotation ? { ...fields, [annotation.key]: added } : fields,
    );
  }
  const { parquetEncoder } = await import('./parquet-writer.ts');
  if (!annotation) return mapping(parquetEncoder(form), ({ fields }) => fields);
  const { key, shape } = annotation;
  const [root, ...columns] = form.schema;
  const wider = [
    { ...root, num_children: (root.num_children ?? 0) + 1 },
    ...columns,
    ...schemaOf(key, shape),
  ];
  // The notes are left out: a reader that trusts them would not see the new column.
  return mapping(parquetEncoder({ schema: wider }), ({ fields, added }) => ({
    ...fields,
    [key]: fitted(added, shape),
  }));
}

/** In a table an annotation is a column for each measure, such as `semlens.diversity`. */
function addedCells({ annotation }: RecordsLayout, added: unknown): Fields {
  if (!annotation) return {};
  const { key, shape } = annotation;
  if (!(shape instanceof Map)) return { [key]: added };
  return Object.fromEntries(
    [...shape.keys()].map((name) => [`${key}.${name}`, (added as Fields | undefined)?.[name]]),
  );
}

/** Rows that have the header and separator of the output are copied as they were written. */
async function tableRecords(
  header: TableHeader,
  format: 'csv' | 'tsv',
  layout: RecordsLayout,
): Promise<Encoder<Passed>> {
  const keepsDelimiter = header.delimiter !== undefined && (header.delimiter === '\t') === (format === 'tsv');
  const delimiter = (keepsDelimiter && header.delimiter) || DELIMITERS[format];
  const [plain, report] = [await lineWriter(delimiter, false), await lineWriter(delimiter, true)];
  const lineBreakOf = (text: string = ''): string => /\r?\n$|\r$/.exec(text.slice(-2))?.[0] ?? '';
  const usualBreak = lineBreakOf(header.text) || '\n';

  const line = (
    written: string | undefined,
    cells: readonly unknown[],
    missing: number,
    added: unknown[],
  ): string => {
    const text = written ?? plain([cells]);
    const lineBreak = lineBreakOf(text);
    const more = added.length === 0 ? '' : delimiter.repeat(missing + 1) + report([added]).slice(0, -1);
    return text.slice(0, text.length - lineBreak.length) + more + ((written && lineBreak) || usualBreak);
  };
  const record = ({ fields, original, added }: Passed): string => {
    const extra = Object.values(addedCells(layout, added));
    const row = keepsDelimiter && original?.kind === 'row' ? original : undefined;
    const missing = header.keys.length - (row?.cells ?? 0);
    const alike =
      row?.header.delimiter === delimiter && row.header.keys.every((key, at) => key === header.keys[at]);
    // Empty cells past the last column would push an annotation out of its own.
    if (alike && (missing >= 0 || extra.length === 0)) return line(row.text, [], missing, extra);
    return line(
      undefined,
      header.keys.map((key) => fields[key]),
      0,
      extra,
    );
  };

  let heading = line(
    keepsDelimiter ? header.text : undefined,
    header.keys,
    0,
    Object.keys(addedCells(layout, undefined)),
  );
  return {
    encode(rows) {
      const text = heading + rows.map(record).join('');
      heading = '';
      return text;
    },
    end: () => [heading],
  };
}

async function recordsEncoder(
  format: 'csv' | 'tsv' | 'parquet',
  layout: RecordsLayout,
  form: Form | undefined,
): Promise<Encoder<Passed>> {
  if (format === 'parquet') return parquetRecords(form && 'schema' in form ? form : undefined, layout);
  if (form && 'header' in form) return tableRecords(form.header, format, layout);
  const lines = await lineWriter(DELIMITERS[format], false);
  const encoder = await surveying(new Map(), (columns) =>
    delimitedEncoder(lines, columns.size > 0 ? [...columns.keys()] : undefined),
  );
  return mapping(encoder, ({ fields, added }) => ({ ...fields, ...addedCells(layout, added) }));
}

/** `form` is that of the input, where the output keeps it. The rows must be those that the layout describes. */
export async function corpusEncoder(
  format: CorpusFormat,
  layout: Layout,
  form?: Form,
): Promise<Encoder<Outgoing>> {
  if (isJson(format)) return jsonEncoder(format);
  if (!('columns' in layout)) return recordsEncoder(format as 'csv' | 'tsv' | 'parquet', layout, form);
  if (format === 'parquet') return newParquet(layout.columns);
  return rowEncoder(format, { columns: [...layout.columns.keys()], table: layout.table });
}
