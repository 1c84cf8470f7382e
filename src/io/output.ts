import { EventEmitter, once } from 'node:events';
import { fstatSync, readdirSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { access, constants, type FileHandle, open, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../core/errors.ts';
import { fileKind } from './source.ts';
import { fileError } from './system-errors.ts';
import { zlibFeeder } from './zlib-feeder.ts';

export type Chunk = string | Uint8Array;

/** Where output goes. A file appears, whole, only on `commit`. */
export interface Sink {
  write(chunk: Chunk): Promise<void>;
  commit(): Promise<void>;
  /** Leaves an existing file as it was. Does nothing after `commit`. */
  discard(): Promise<void>;
}

/** Of the target's name, so that the draft's stays under the 255 bytes that file systems allow. */
const DRAFT_NAME_LENGTH = 60;
const unfinished = new Set<string>();

function removeUnfinished(): void {
  for (const path of unfinished) rmSync(path, { force: true });
}

const drafts = new EventEmitter().once('open', () => process.on('exit', removeUnfinished));

/** From the first draft on, the process must exit, rather than die, to leave none behind. */
export function beforeFirstDraft(listener: () => void): void {
  drafts.once('open', listener);
}

function openDraft(path: string, mode?: number): Promise<FileHandle> {
  drafts.emit('open');
  unfinished.add(path);
  return open(path, 'wx', mode);
}

function writeToStandardFile(chunk: Chunk): void {
  try {
    writeFileSync(1, chunk);
  } catch (error) {
    throw fileError(error, 'write', 'standard output');
  }
}

const standardOutput: Sink = {
  async write(chunk) {
    // To a file, Node's stream takes a short write for a whole one, and so would hide a full disk.
    if (fstatSync(1).isFile()) writeToStandardFile(chunk);
    else if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  },
  commit: async () => {},
  discard: async () => {},
};

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Removes the unfinished files that a killed run left in a folder. */
export function removeAbandonedDrafts(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = /^\..+\.(\d+)-[a-z\d]{1,6}\.part$/.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) rmSync(join(folder, name), { force: true });
  }
}

/** No path, or `-`, is standard output. A path that ends in `.gz` is compressed. */
export async function openSink(path?: string): Promise<Sink> {
  if (path === undefined || path === '-' || path === '/dev/stdout') return standardOutput;
  const { compression } = fileKind(path);
  if (compression === 'zst')
    throw new UsageError(`cannot write ${path}: zstd is only read. End the name in .gz.`);
  const sink = await fileSink(path);
  return compression === 'gz' ? gzipped(sink) : sink;
}

async function gzipped(sink: Sink): Promise<Sink> {
  const { createGzip } = await import('node:zlib');
  // Higher levels take three times as long, and would hold up the workers, to save about a tenth.
  const feed = zlibFeeder(createGzip({ level: 3, chunkSize: 1 << 18 }));
  const pass = async (chunk?: Chunk): Promise<void> => {
    for await (const packed of feed(chunk)) await sink.write(packed);
  };
  return { write: pass, commit: () => pass().then(sink.commit), discard: sink.discard };
}

async function fileSink(path: string): Promise<Sink> {
  const failed = (error: unknown): never => {
    throw fileError(error, 'write', path);
  };
  const existing = await stat(path).catch(() => undefined);
  // A device or a pipe is written in place: renaming would replace it.
  const sink = await (existing?.isFile() === false ? inPlace(path) : drafted(path, existing)).catch(failed);
  return {
    write: (chunk) => sink.write(chunk).catch(failed),
    commit: () => sink.commit().catch(failed),
    discard: sink.discard,
  };
}

async function inPlace(path: string): Promise<Sink> {
  const handle = await open(path, 'w');
  const close = (): Promise<void> => handle.close();
  return { write: (chunk) => handle.writeFile(chunk), commit: close, discard: close };
}

/**
 * Writes a hidden file beside the target, which takes the target's name once it is all on the disk. It is made on
 * the first write, so that a process that is killed before then leaves nothing.
 */
async function drafted(path: string, existing?: Stats): Promise<Sink> {
  const target = existing ? await realpath(path) : path;
  // Renaming would get round a file's being read-only.
  if (existing) await access(target, constants.W_OK);
  const tag = `${process.pid}-${Math.random().toString(36).slice(2, 8)}`;
  const draft = join(dirname(target), `.${basename(target).slice(0, DRAFT_NAME_LENGTH)}.${tag}.part`);
  let handle: Promise<FileHandle> | undefined;
  const opened = (): Promise<FileHandle> => {
    handle ??= openDraft(draft, existing?.mode);
    return handle;
  };
  return {
    write: async (chunk) => (await opened()).writeFile(chunk),
    async commit() {
      const file = await opened();
      await file.sync();
      await file.close();
      await rename(draft, target);
      unfinished.delete(draft);
    },
    async discard() {
      await handle?.then((file) => file.close()).catch(() => {});
      if (unfinished.delete(draft)) rmSync(draft, { force: true });
    },
  };
}

/** Writes all the chunks, or nothing. */
export async function writeOutput(
  path: string | undefined,
  chunks: Iterable<Chunk> | AsyncIterable<Chunk>,
): Promise<void> {
  const sink = await openSink(path);
  try {
    for await (const chunk of chunks) await sink.write(chunk);
    await sink.commit();
  } finally {
    await sink.discard();
  }
}
