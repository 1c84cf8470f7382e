import { parquetSchema, type SchemaElement } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { InputError } from '../../core/errors.ts';
import type { Fields, ParquetForm } from '../documents/document.ts';
import { isFields } from '../documents/fields.ts';
import { sizeOf, storedSchema } from '../documents/parquet-values.ts';
import type { Encoder } from '../rows.ts';

/** The writer has its own copy of the reader's types. */
type WriterSchema = ParquetWriter['schema'];

/** A row group is held whole while it is written, several times over. */
const GROUP_BYTES = 8 << 20;

const MAP_ENTRIES = 'key_value';

/** A map was read as a struct around its entries, and the library wants the entries. */
function withEntries(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withEntries);
  if (!isFields(value)) return value;
  if (Array.isArray(value[MAP_ENTRIES])) return withEntries(value[MAP_ENTRIES]);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withEntries(member)]));
}

/** Arrow refuses a file with an integer's logical type as the library writes it. The converted type says the same. */
function writable(element: SchemaElement): SchemaElement {
  const { logical_type: type } = element;
  if (type?.type !== 'INTEGER') return element;
  const converted_type =
    `${type.isSigned ? 'INT' : 'UINT'}_${type.bitWidth}` as SchemaElement['converted_type'];
  return { ...element, converted_type, logical_type: undefined };
}

/** Writes rows whose values are as `storedSchema` has them, a row group at a time. */
export function parquetEncoder({ schema, notes }: ParquetForm): Encoder<Fields> {
  const bytes = new ByteWriter();
  const stored = storedSchema(schema) as WriterSchema;
  // Statistics of stored values would be in the wrong order for decimals and unsigned integers.
  const writer = new ParquetWriter({ writer: bytes, schema: stored, statistics: false, kvMetadata: notes });
  const names = parquetSchema({ schema }).children.map(({ element }) => element.name);
  const hasMaps = schema.some(({ name }) => name === MAP_ENTRIES);
  const group: Fields[] = [];
  let groupSize = 0;

  const writeGroup = (): void => {
    const rows = group.splice(0);
    groupSize = 0;
    if (rows.length === 0) return;
    const columnData = names.map((name) => ({
      name,
      data: rows.map((row) => (hasMaps ? withEntries(row[name]) : row[name])),
      offsetIndex: false,
    }));
    try {
      writer.write({ columnData, rowGroupSize: rows.length });
    } catch (error) {
      throw new InputError(
        `cannot write these records as Parquet: ${(error as Error).message}. Write JSONL instead.`,
      );
    }
  };
  const drain = (): Uint8Array => {
    const written = bytes.getBytes().slice();
    bytes.index = 0;
    return written;
  };

  return {
    encode(rows) {
      for (const row of rows) {
        group.push(row);
        groupSize += sizeOf(row);
        if (groupSize >= GROUP_BYTES) writeGroup();
      }
      return drain();
    },
    *end() {
      writeGroup();
      const leaves = schema.filter(({ type }) => type !== undefined);
      for (const { columns } of writer.row_groups) {
        for (const [index, { meta_data }] of columns.entries())
          Object.assign(meta_data ?? {}, { type: leaves[index].type });
      }
      writer.schema = schema.map(writable) as WriterSchema;
      writer.finish();
      yield drain();
    },
  };
}
