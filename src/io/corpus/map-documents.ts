import { InputError, unpackError } from '../../core/errors.ts';
import { breathe, inline, type RunOptions, runJob } from '../../core/executor.ts';
import { blocksOf } from '../documents/blocks.ts';
import { PART_BYTES, type ReaderOptions } from '../documents/document.ts';
import { holdsOneDocument } from '../documents/formats.ts';
import { type DocumentOptions, readerOptions } from '../documents/read-documents.ts';
import type { Source } from '../source.ts';
import type { DocumentJob, Outcome, Task } from './document-job.ts';

export interface Corpus extends DocumentOptions, RunOptions {
  readonly sources: readonly Source[];
  /** All fields, unless it says otherwise. */
  readonly columns?: ReaderOptions['columns'];
  /**
   * Whether the results replace a file. Then the run fails if an input breaks off after some of its records,
   * or if there are only bad ones, as with a wrong field.
   */
  readonly replacesFile?: boolean;
}

/** Each thread loads its own code and data and warms up alone, which less work than this does not pay for. */
const SECONDS_WORTH_THREADS = 0.4;
/** A thread returns all of a task's results at once, and those of a larger one would take gigabytes. */
const MOST_BYTES_FOR_A_THREAD = 1 << 24;
/** What opening a file costs, in bytes of text. */
const BLOCK_OVERHEAD = 2048;

const sizeOf = (task: Task): number => task.reduce((sum, { block }) => sum + block.size, 0);

/** Small files travel together. A pipe's blocks go at once, since the next may be long in coming. */
async function* tasksOf(sources: readonly Source[], reading: ReaderOptions): AsyncGenerator<Task> {
  let task: Task[number][] = [];
  let size = 0;
  for (const [index, source] of sources.entries()) {
    for await (const block of blocksOf(source, reading)) {
      task.push({ source: index, block });
      size += block.size + BLOCK_OVERHEAD;
      if (size < PART_BYTES * 0.75 && source.size !== undefined) continue;
      yield task;
      task = [];
      size = 0;
    }
  }
  if (task.length > 0) yield task;
}

/** How much of the input the calling thread does alone, before any threads start. */
function bytesWithoutThreads({ sources, executor = inline }: Corpus, bytesPerSecond: number): number {
  if (executor.workers === 1 || (sources.length === 1 && holdsOneDocument(sources[0])))
    return Number.POSITIVE_INFINITY;
  const worthThreads = bytesPerSecond * SECONDS_WORTH_THREADS;
  // A pipe has no size, and a packed file is larger than its size: they show what they are as they are read.
  return sources.reduce((sum, { size = 0 }) => sum + size, 0) >= worthThreads ? 0 : worthThreads;
}

async function* outcomesOf<Settings, Result>(
  job: DocumentJob<Settings, Result>,
  settings: Settings,
  corpus: Corpus,
): AsyncGenerator<Outcome<Result>> {
  const shared = { settings, reading: readerOptions(corpus, corpus.columns) };
  const tasks = tasksOf(corpus.sources, shared.reading);
  const alone = bytesWithoutThreads(corpus, job.bytesPerSecond);
  let next = await tasks.next();
  async function* whileSmall(): AsyncGenerator<Task> {
    for (; !next.done && sizeOf(next.value) <= MOST_BYTES_FOR_A_THREAD; next = await tasks.next()) {
      yield next.value;
    }
  }
  let here: ReturnType<typeof job.stream> | undefined;
  try {
    for (let seen = 0; !next.done; ) {
      const size = sizeOf(next.value);
      if (seen >= alone && size <= MOST_BYTES_FOR_A_THREAD) {
        for await (const outcomes of runJob(job, shared, whileSmall(), corpus.executor)) yield* outcomes;
        continue;
      }
      here ??= job.stream(shared);
      yield* (await here)(next.value);
      seen += size;
      next = await tasks.next();
    }
  } finally {
    await tasks.return(undefined);
  }
}

function report({ errors, warnings }: Outcome<unknown>, { onError, onWarning }: Corpus): void {
  for (const warning of warnings) onWarning?.(unpackError(warning) as InputError);
  for (const error of errors) {
    if (!onError) throw unpackError(error);
    onError(unpackError(error) as InputError);
  }
}

/** What each block of the corpus gave, in order. Its errors and warnings have been reported by then. */
export async function* mapBlocks<Settings, Result>(
  job: DocumentJob<Settings, Result>,
  settings: Settings,
  corpus: Corpus,
): AsyncGenerator<Outcome<Result>> {
  const { sources, onProgress, signal } = corpus;
  let done = 0;
  let lastRead: number | undefined;
  let failed = false;
  for await (const outcome of outcomesOf(job, settings, corpus)) {
    await breathe();
    signal?.throwIfAborted();
    const { source, documents } = outcome;
    report(outcome, corpus);
    if (outcome.brokeOff && source === lastRead && corpus.replacesFile) {
      throw new InputError('it could be read only in part, so nothing is written.', {
        file: sources[source].name,
      });
    }
    if (documents > 0) lastRead = source;
    failed ||= outcome.errors.length > 0;
    done += documents;
    const file = sources.length > 1 ? ` (file ${source + 1} of ${sources.length})` : '';
    onProgress?.({ stage: `Documents${file}`, done });
    yield outcome;
  }
  if (failed && done === 0 && corpus.replacesFile)
    throw new InputError('no document could be read, so nothing is written.');
}

/** Results are gathered to this many, so that a folder of small files is one table and few writes. */
export const BATCH_RESULTS = 1000;

/** The results of a job over a corpus, in batches, in the order of the input on any number of workers. */
export async function* mapDocuments<Settings, Result>(
  job: DocumentJob<Settings, Result>,
  settings: Settings,
  corpus: Corpus,
): AsyncGenerator<Result[]> {
  const batch: Result[] = [];
  for await (const { source, results } of mapBlocks(job, settings, corpus)) {
    for (const result of results) if (batch.push(result) === BATCH_RESULTS) yield batch.splice(0);
    if (batch.length > 0 && corpus.sources[source].size === undefined) yield batch.splice(0);
  }
  if (batch.length > 0) yield batch;
}
