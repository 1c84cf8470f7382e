import { open } from 'node:fs/promises';
import {
  type AsyncBuffer,
  type DecodedArray,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type RowGroup,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { InputError, LimitError } from '../../core/errors.ts';
import { fileKind, readBytes, type Source } from '../source.ts';
import { fileError } from '../system-errors.ts';
import {
  type Fields,
  inParts,
  type ParquetForm,
  type Reader,
  type ReaderOptions,
  unreadable,
} from './document.ts';
import { findKey, missingField, recordEntry } from './fields.ts';
import { checkUnpackedSize, columnPages, DECOMPRESSORS, type Decoding } from './parquet-pages.ts';
import {
  exactDecimal,
  isWideDecimal,
  jsonValue,
  PARSERS,
  sizeOf,
  storedSchema,
  textOrBytes,
} from './parquet-values.ts';

export interface ParquetPart {
  readonly form: ParquetForm;
  readonly rows: readonly Fields[];
  readonly firstRow: number;
  /** The top-level column in which the text lies. */
  readonly textColumn: string;
}

/** The texts stay bytes until a worker opens them. */
type Reading = Decoding & { readonly textColumn: string };

/** Parquet is read from its end, so anything but a plain file is held whole. */
async function randomAccess(source: Source): Promise<AsyncBuffer & { close(): Promise<void> }> {
  const { path, size } = source;
  if (path === undefined || size === undefined || fileKind(path).compression) {
    const bytes = await readBytes(source);
    const slice = (start: number, end?: number): ArrayBuffer =>
      new Uint8Array(bytes.subarray(start, end)).buffer;
    return { byteLength: bytes.length, slice, close: async () => {} };
  }
  const handle = await open(path).catch((error) => Promise.reject(fileError(error, 'read', path)));
  return {
    byteLength: size,
    async slice(start, end = size) {
      if (start < 0 || end > size) throw new Error('the file is cut short');
      const bytes = new Uint8Array(end - start);
      await handle.read(bytes, 0, bytes.length, start);
      return bytes.buffer;
    },
    close: () => handle.close(),
  };
}

/** The file's metadata with the types under which its values are to be decoded. */
function decodedAs(metadata: FileMetaData, { columns }: ReaderOptions): FileMetaData {
  const stored = storedSchema(metadata.schema);
  if (columns !== 'stored') {
    const topLevel = new Set(parquetSchema(metadata).children.map(({ element }) => element));
    const raw = (element: SchemaElement): boolean => topLevel.has(element) && isWideDecimal(element);
    return {
      ...metadata,
      schema: metadata.schema.map((element, index) => (raw(element) ? stored[index] : element)),
    };
  }
  for (const { meta_data: chunk } of metadata.row_groups.flatMap((group) => group.columns)) {
    if (chunk?.type === 'INT96') chunk.type = 'FIXED_LEN_BYTE_ARRAY';
  }
  // As a struct around its entries, a map keeps the types and the order of its keys.
  const isMap = ({ converted_type, logical_type }: SchemaElement): boolean =>
    converted_type === 'MAP' || logical_type?.type === 'MAP';
  const asStruct = { converted_type: undefined, logical_type: undefined };
  return {
    ...metadata,
    schema: stored.map((element) => (isMap(element) ? { ...element, ...asStruct } : element)),
  };
}

async function* columnValues(
  column: SchemaTree,
  group: RowGroup,
  metadata: FileMetaData,
  { textColumn, ...decoding }: Reading,
): AsyncGenerator<DecodedArray> {
  const { name, repetition_type } = column.element;
  const chunks = group.columns.flatMap(({ meta_data }) =>
    meta_data?.path_in_schema[0] === name ? [meta_data] : [],
  );
  if (column.children.length === 0 && repetition_type !== 'REPEATED') {
    const undecoded = { ...decoding, parsers: { ...PARSERS, stringFromBytes: (bytes: Uint8Array) => bytes } };
    yield* columnPages(
      chunks[0],
      [parquetSchema(metadata), column],
      name === textColumn ? undecoded : decoding,
    );
    return;
  }
  checkUnpackedSize(chunks.reduce((sum, chunk) => sum + Number(chunk.total_uncompressed_size), 0));
  const alone = { ...metadata, row_groups: [group], num_rows: group.num_rows };
  const rows = await parquetReadObjects({ ...decoding, metadata: alone, columns: [name] });
  yield rows.map((row) => row[name]);
}

/** Rows, as many at a time as every column has decoded: the columns' pages end at different rows. */
async function* groupRows(
  columns: readonly SchemaTree[],
  group: RowGroup,
  metadata: FileMetaData,
  reading: Reading,
): AsyncGenerator<Iterable<Fields>> {
  const cursors = columns.map((column) => ({
    name: column.element.name,
    pages: columnValues(column, group, metadata, reading),
    page: [] as DecodedArray,
    at: 0,
  }));
  function* take(count: number): Generator<Fields> {
    for (let row = 0; row < count; row++) {
      yield Object.fromEntries(cursors.map((cursor) => [cursor.name, cursor.page[cursor.at++]]));
    }
  }
  for (let left = Number(group.num_rows); left > 0; ) {
    for (const cursor of cursors.filter(({ page, at }) => at === page.length)) {
      const { done, value } = await cursor.pages.next();
      if (done) throw new Error(`column ${cursor.name} has too few values`);
      Object.assign(cursor, { page: value, at: 0 });
    }
    const count = Math.min(left, ...cursors.map(({ page, at }) => page.length - at));
    yield take(count);
    left -= count;
  }
}

/** Gives the rows' bytes a buffer of their own: cloning a view would copy the whole page that it lies in. */
function detach(rows: readonly Fields[]): void {
  const views = rows.flatMap((row) =>
    Object.entries(row).flatMap(([key, bytes]) => (bytes instanceof Uint8Array ? [{ row, key, bytes }] : [])),
  );
  const own = Buffer.concat(views.map(({ bytes }) => bytes));
  let start = 0;
  for (const { row, key, bytes } of views) {
    row[key] = own.subarray(start, start + bytes.length);
    start += bytes.length;
  }
}

async function* parts(
  file: AsyncBuffer,
  options: ReaderOptions,
): AsyncGenerator<{ part: ParquetPart; size: number }> {
  const original = await parquetMetadataAsync(file);
  const form = { schema: original.schema, notes: original.key_value_metadata };
  const metadata = decodedAs(original, options);
  const all = parquetSchema(metadata).children;
  const names = all.map(({ element }) => element.name);
  const textColumn = findKey(names, options.field) ?? findKey(names, options.field.split('.')[0]);
  if (textColumn === undefined) throw new InputError(missingField(options.field, names));
  const needed = options.columns === 'text' ? [textColumn, findKey(names, 'id')] : names;
  const columns = all.filter(({ element }) => needed.includes(element.name));
  const reading = { file, compressors: DECOMPRESSORS, parsers: PARSERS, utf8: false, textColumn };
  let firstRow = 1;
  // Even a file without rows has a schema to pass on.
  yield { part: { form, rows: [], firstRow, textColumn }, size: 0 };
  for (const group of metadata.row_groups) {
    for await (const some of groupRows(columns, group, metadata, reading)) {
      for (const { part: rows, size } of inParts(some, sizeOf)) {
        detach(rows);
        yield { part: { form, rows, firstRow, textColumn }, size };
        firstRow += rows.length;
      }
    }
  }
}

export const parquet: Reader<ParquetPart> = {
  async *split(source, options) {
    const file = await randomAccess(source);
    const place = { file: source.name };
    try {
      yield* parts(file, options);
    } catch (error) {
      if (error instanceof LimitError) throw new LimitError(error.reason, place);
      throw error instanceof InputError
        ? new InputError(error.reason, place)
        : unreadable('Parquet', error, source.name);
    } finally {
      await file.close();
    }
  },

  formOf: ({ form }) => form,

  *open({ form, rows, firstRow, textColumn }, file, { field, columns }) {
    const decimals = parquetSchema(form).children.filter(({ element }) => isWideDecimal(element));
    for (const [index, stored] of rows.entries()) {
      const place = { file, line: firstRow + index };
      if (stored[textColumn] instanceof Uint8Array) stored[textColumn] = textOrBytes(stored[textColumn]);
      if (stored[textColumn] instanceof Uint8Array) {
        yield new InputError(`the field "${field}" is not valid UTF-8.`, place);
        continue;
      }
      for (const { element } of columns === 'stored' ? [] : decimals) {
        if (element.name in stored) stored[element.name] = exactDecimal(stored[element.name], element.scale);
      }
      yield recordEntry(columns === 'stored' ? stored : jsonValue(stored), { kind: 'fields' }, field, place);
    }
  },
};
