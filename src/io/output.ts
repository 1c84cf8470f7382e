import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { fileError } from './system-errors.ts';

export type Chunk = string | Uint8Array;

/** Where output goes. A file appears, whole, only on `commit`. */
export interface Sink {
  write(chunk: Chunk): Promise<void>;
  commit(): Promise<void>;
  /** Leaves an existing file as it was. Does nothing after `commit`. */
  discard(): Promise<void>;
}

const unfinished = new Set<string>();

function removeUnfinished(): void {
  for (const path of unfinished) rmSync(path, { force: true });
}

const standardOutput: Sink = {
  async write(chunk) {
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  },
  commit: async () => {},
  discard: async () => {},
};

/** No path, or `-`, is standard output. */
export async function openSink(path?: string): Promise<Sink> {
  if (path === undefined || path === '-') return standardOutput;
  const failed = (error: unknown): never => {
    throw fileError(error, 'write', path);
  };
  const existing = await stat(path).catch(() => undefined);
  // A device or a pipe is written in place: renaming would replace it.
  const inPlace = existing !== undefined && !existing.isFile();
  const target = existing?.isFile() ? await realpath(path) : path;
  const draft = join(
    dirname(target),
    `.${basename(target)}.${process.pid}-${Math.random().toString(36).slice(2, 8)}.part`,
  );
  const handle = await (inPlace ? open(path, 'w') : open(draft, 'wx', existing?.mode)).catch(failed);
  if (!process.listeners('exit').includes(removeUnfinished)) process.on('exit', removeUnfinished);
  if (!inPlace) unfinished.add(draft);
  return {
    write: (chunk) => handle.writeFile(chunk).catch(failed),
    async commit() {
      if (inPlace) return handle.close();
      await handle.sync().catch(failed);
      await handle.close();
      await rename(draft, target).catch(failed);
      unfinished.delete(draft);
    },
    async discard() {
      await handle.close();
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
