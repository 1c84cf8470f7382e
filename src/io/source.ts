import { createReadStream, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { InputError, UsageError } from '../core/errors.ts';
import { LIMITS, limitFileSize } from '../core/limits.ts';
import { fileError } from './system-errors.ts';
import { zlibFeeder } from './zlib-feeder.ts';

type Chunks = AsyncIterable<Uint8Array>;
type Open = () => Chunks | Iterable<Uint8Array>;

/** Bytes to be read: a file, standard input or an upload. */
export interface Source {
  /** What messages call it. */
  readonly name: string;
  /** The file's extension in lower case, without `.gz` or `.zst`, unless the user named a format. May be empty. */
  readonly format: string;
  /** For text without a byte-order mark; UTF-8 if not given. */
  readonly encoding?: string;
  /** Bytes as stored, where that is known. */
  readonly size?: number;
  /** Of a regular file, which unlike a pipe can be read twice. */
  readonly path?: string;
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
  const size = regularFileSize(path);
  // Setting up a stream takes longer than reading a small file, and a corpus may be a million of them.
  const open: Open = () =>
    size !== undefined && size <= CHUNK_BYTES
      ? [readFileSync(path)]
      : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  return { ...source(path, open, options), size, path: size === undefined ? undefined : path };
}

/** What a library function was given to read: a path, a `file:` URL or a source. Messages call it `what`. */
export function sourceOf(what: string, input: string | URL | Source, options: SourceOptions = {}): Source {
  if (typeof input === 'string') return fileSource(input, options);
  if (input instanceof URL) {
    if (input.protocol === 'file:') return fileSource(fileURLToPath(input), options);
  } else if (typeof input?.chunks === 'function') return input;
  throw new UsageError(`${what} must be the path of a file.`);
}

function regularFileSize(path: string): number | undefined {
  try {
    const status = statSync(path);
    return status.isFile() ? status.size : undefined;
  } catch {
    // Reading will say what is wrong with the path.
    return undefined;
  }
}

export function memorySource(
  name: string,
  content: string | Uint8Array,
  options: SourceOptions = {},
): Source {
  const bytes = typeof content === 'string' ? Buffer.from(content) : content;
  return { ...source(name, () => slices([bytes], CHUNK_BYTES), options), size: bytes.length };
}

/** `UTF8` and `latin1` are `utf-8` and `windows-1252`. */
function standardEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new UsageError(`unknown encoding "${label}". Give one such as utf-8, utf-16le or windows-1252.`);
  }
}

function source(name: string, open: Open, options: SourceOptions): Source {
  const { format, compression } = fileKind(name);
  return {
    name,
    format: options.format ?? format,
    encoding: options.encoding === undefined ? undefined : standardEncoding(options.encoding),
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

async function* gunzipped(open: Open): Chunks {
  const { createGunzip } = await import('node:zlib');
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  const feed = zlibFeeder(gunzip);
  try {
    // A byte can unpack to a thousand, so slices bound what is held at once.
    for await (const slice of slices(open(), CHUNK_BYTES / 4)) yield* feed(slice);
    yield* feed();
  } finally {
    gunzip.destroy();
  }
}

async function* unzstded(open: Open, file: string): Chunks {
  const { zstdUnpacker } = await import('./zstd.ts');
  const unpacked: Uint8Array[] = [];
  const unpacker = zstdUnpacker((block) => unpacked.push(block), file);
  const push = (chunk: Uint8Array, last: boolean): Uint8Array[] => {
    try {
      unpacker.push(chunk, last);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`cannot unpack it: ${(error as Error).message}.`, { file });
    }
    return unpacked.splice(0);
  };
  // Four bytes can unpack to 128 KB, so small slices bound what is held at once.
  for await (const chunk of slices(open(), 4096)) yield* push(chunk, false);
  yield* push(new Uint8Array(), true);
}

/** The first bytes, at least `length` of them if there are so many, and a source that can be read once, from its start. */
export async function peek(source: Source, length: number): Promise<{ head: Uint8Array; whole: Source }> {
  const rest = source.chunks()[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < length) {
    const { done, value } = await rest.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* chunks(): Chunks {
    try {
      if (head.length > 0) yield head;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return { head, whole: { ...source, chunks } };
}

/** All the bytes at once, for formats that cannot be streamed. */
export async function readBytes(source: Source, limit: number = LIMITS.wholeFileBytes): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source.chunks()) {
    size += chunk.length;
    limitFileSize(size, limit, source.name);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
