import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import type {
  AsyncBuffer,
  ColumnMetaData,
  Compressors,
  DecodedArray,
  ParquetParsers,
  SchemaTree,
} from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert } from 'hyparquet/src/convert.js';
import { compressors } from 'hyparquet-compressors';
import { LimitError } from '../../core/errors.ts';
import { LIMITS, megabytes } from '../../core/limits.ts';
import { zstdUnpacker } from '../zstd.ts';

export interface Decoding {
  readonly file: AsyncBuffer;
  readonly compressors: Compressors;
  readonly parsers: ParquetParsers;
  readonly utf8: boolean;
}

function unzstd(packed: Uint8Array, length: number): Uint8Array {
  const page = new Uint8Array(length);
  let size = 0;
  zstdUnpacker((block) => {
    if (size + block.length > length) throw new Error('a page is longer than it declares');
    page.set(block, size);
    size += block.length;
  }).push(packed, true);
  return page.subarray(0, size);
}

/** None unpacks more than the page's header declares, which is checked against the limit. */
export const DECOMPRESSORS: Compressors = {
  ...compressors,
  GZIP: (packed, length) => gunzipSync(packed, { maxOutputLength: Math.max(1, length) }),
  BROTLI: (packed, length) => brotliDecompressSync(packed, { maxOutputLength: Math.max(1, length) }),
  ZSTD: unzstd,
};

/** A header is some tens of bytes, unless its statistics hold two whole texts. */
const USUAL_HEADER_BYTES = 1 << 14;

type Header = ReturnType<typeof parquetHeader>;

export function checkUnpackedSize(bytes: number): void {
  if (bytes <= LIMITS.wholeFileBytes) return;
  throw new LimitError(
    `a part of a column unpacks to more than the limit of ${megabytes(LIMITS.wholeFileBytes)}. Write smaller row groups.`,
  );
}

async function readHeader(file: AsyncBuffer, start: number, end: number): Promise<[Header, length: number]> {
  for (let length = USUAL_HEADER_BYTES; ; length *= 8) {
    const reader = { view: new DataView(await file.slice(start, Math.min(end, start + length))), offset: 0 };
    try {
      const header = parquetHeader(reader);
      if (reader.offset < length) return [header, reader.offset];
    } catch (error) {
      if (start + length >= end) throw error;
    }
  }
}

/**
 * The values of a flat column in one row group, a page at a time. The library's own readers hold a whole row
 * group, which is often the whole file.
 */
export async function* columnPages(
  chunk: ColumnMetaData,
  schemaPath: SchemaTree[],
  decoding: Decoding,
): AsyncGenerator<DecodedArray> {
  const { element } = schemaPath[schemaPath.length - 1];
  const decoder = { ...decoding, ...chunk, pathInSchema: chunk.path_in_schema, element, schemaPath };
  let start = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = start + Number(chunk.total_compressed_size);
  let dictionary: DecodedArray | undefined;
  while (start < end) {
    const [header, length] = await readHeader(decoding.file, start, end);
    if (!(header.compressed_page_size >= 0)) throw new Error('a page is damaged');
    checkUnpackedSize(Math.max(header.uncompressed_page_size, header.compressed_page_size));
    const body = await decoding.file.slice(start + length, start + length + header.compressed_page_size);
    const { data = [] } = readPage({ view: new DataView(body), offset: 0 }, header, decoder, dictionary, 0);
    if (header.type === 'DICTIONARY_PAGE') dictionary = convert(data, decoder);
    else yield data;
    start += length + header.compressed_page_size;
  }
}
