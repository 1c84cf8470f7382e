import { createReadStream } from 'node:fs';
import { InputError, LimitError } from '../core/errors.ts';
import { LIMITS, megabytes } from '../core/limits.ts';
import { fileError } from './system-errors.ts';

type Chunks = AsyncIterable<Uint8Array>;

/** Bytes to be read: a file, standard input or an upload. */
export interface Source {
  /** What messages call it. */
  readonly name: string;
  /** The file's extension in lower case, without `.gz` or `.zst`, unless the user named a format. May be empty. */
  readonly format: string;
  /** For text without a byte-order mark; UTF-8 if not given. */
  readonly encoding?: string;
  /** The bytes, unpacked. */
  chunks(): Chunks;
}

export interface SourceOptions {
  readonly format?: string;
  readonly encoding?: string;
}

const CHUNK_BYTES = 1 << 18;

/** `a.JSONL.gz` is format `jsonl`, compression `gz`. */
export function fileKind(name: string): { format: string; compression: string } {
  const [, format = '', compression = ''] =
    /(?:\.(?!(?:gz|zstd?)$)(\w+))?(?:\.(gz|zst)d?)?$/.exec(name.toLowerCase()) ?? [];
  return { format, compression };
}

/** `-` is standard input. */
export function fileSource(path: string, options: SourceOptions = {}): Source {
  if (path === '-') return source('stdin', () => process.stdin, options);
  return source(path, () => createReadStream(path, { highWaterMark: CHUNK_BYTES }), options);
}

export function memorySource(
  name: string,
  content: string | Uint8Array,
  options: SourceOptions = {},
): Source {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return source(name, () => slices([bytes], CHUNK_BYTES), options);
}

function source(name: string, open: () => Chunks, options: SourceOptions): Source {
  const { format, compression } = fileKind(name);
  return {
    name,
    format: options.format ?? format,
    encoding: options.encoding,
    async *chunks() {
      try {
        if (compression === 'gz') yield* gunzipped(open);
        else if (compression === 'zst') yield* unzstded(open, name);
        else yield* open();
      } catch (error) {
        throw fileError(error, 'read', name);
      }
    },
  };
}

async function* slices(chunks: Chunks | Iterable<Uint8Array>, size: number): Chunks {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += size) yield chunk.subarray(start, start + size);
  }
}

async function* gunzipped(open: () => Chunks): Chunks {
  const [{ createGunzip }, { pipeline }] = await Promise.all([import('node:zlib'), import('node:stream')]);
  yield* pipeline(open(), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

async function* unzstded(open: () => Chunks, file: string): Chunks {
  const { Decompress } = await import('fzstd');
  const unpacked: Uint8Array[] = [];
  const decompress = new Decompress((chunk) => unpacked.push(chunk));
  const push = (chunk: Uint8Array, last: boolean): Uint8Array[] => {
    try {
      decompress.push(chunk, last);
    } catch (error) {
      throw new InputError(`cannot unpack it: ${(error as Error).message}.`, { file });
    }
    return unpacked.splice(0);
  };
  // Four bytes can unpack to 128 KB, so small slices bound what is held at once.
  for await (const chunk of slices(open(), 4096)) yield* push(chunk, false);
  yield* push(new Uint8Array(), true);
}

/** All the bytes at once, for formats that cannot be streamed. */
export async function readBytes(source: Source, limit: number = LIMITS.wholeFileBytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source.chunks()) {
    size += chunk.length;
    if (size > limit) {
      throw new LimitError(`larger than the limit of ${megabytes(limit)}. Split it into several files.`, {
        file: source.name,
      });
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
