import { InputError, unpackError } from '../../core/errors.ts';
import { type Executor, inline, type RunOptions, runJob } from '../../core/executor.ts';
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
  /** Whether a file that breaks off after some of its records ends the run, as it must for one output file. */
  readonly wholeFiles?: boolean;
}

/** Each thread loads its own code and data and warms up alone, which less work than this does not pay for. */
const SECONDS_WORTH_THREADS = 0.4;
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

/** Runs tasks in the calling thread until they have come to `bytes`, and starts the threads only if more follow. */
function threadsAfter(bytes: number, executor: Executor): Executor {
  return {
    workers: executor.workers,
    async start(job, shared) {
      let seen = 0;
      let own: ReturnType<typeof inline.start> | undefined;
      let threads: typeof own;
      return {
        async run(task) {
          if (seen >= bytes) threads ??= executor.start(job, shared);
          else own ??= inline.start(job, shared);
          seen += sizeOf(task as Task);
          return (await (threads ?? own))?.run(task) as never;
        },
        close: async () => (await threads)?.close(),
      };
    },
  };
}

function executorFor({ sources, executor = inline }: Corpus, bytesPerSecond: number): Executor {
  if (executor.workers === 1 || (sources.length === 1 && holdsOneDocument(sources[0]))) return inline;
  const worthThreads = bytesPerSecond * SECONDS_WORTH_THREADS;
  // A pipe has no size, and a packed file is larger than its size.
  const known = sources.reduce((sum, { size = 0 }) => sum + size, 0);
  return known >= worthThreads ? executor : threadsAfter(worthThreads, executor);
}

/** What each block of the corpus gave, in order. Its errors and warnings have been reported by then. */
export async function* mapBlocks<Settings, Result>(
  job: DocumentJob<Settings, Result>,
  settings: Settings,
  corpus: Corpus,
): AsyncGenerator<Outcome<Result>> {
  const { sources, onError, onWarning, onProgress, signal } = corpus;
  const reading = readerOptions(corpus, corpus.columns);
  const executor = executorFor(corpus, job.bytesPerSecond);
  let done = 0;
  for await (const outcomes of runJob(job, { settings, reading }, tasksOf(sources, reading), executor)) {
    signal?.throwIfAborted();
    for (const outcome of outcomes) {
      for (const warning of outcome.warnings) onWarning?.(unpackError(warning) as InputError);
      for (const error of outcome.errors) {
        if (!onError) throw unpackError(error);
        onError(unpackError(error) as InputError);
      }
      done += outcome.documents;
      const file = sources.length > 1 ? ` (file ${outcome.source + 1} of ${sources.length})` : '';
      onProgress?.({ stage: `Documents${file}`, done });
      yield outcome;
    }
  }
}

/** Results are gathered to this many, so that a folder of small files is one table and few writes. */
const BATCH_RESULTS = 1000;

/** The results of a job over a corpus, in batches, in the order of the input on any number of workers. */
export async function* mapDocuments<Settings, Result>(
  job: DocumentJob<Settings, Result>,
  settings: Settings,
  corpus: Corpus,
): AsyncGenerator<Result[]> {
  const batch: Result[] = [];
  let lastRead = -1;
  let failed = false;
  for await (const { source, documents, results, errors, brokeOff } of mapBlocks(job, settings, corpus)) {
    if (brokeOff && source === lastRead && corpus.wholeFiles) {
      throw new InputError('it could be read only in part, so nothing is written.', {
        file: corpus.sources[source].name,
      });
    }
    if (documents > 0) lastRead = source;
    failed ||= errors.length > 0;
    for (const result of results) if (batch.push(result) === BATCH_RESULTS) yield batch.splice(0);
    if (batch.length > 0 && corpus.sources[source].size === undefined) yield batch.splice(0);
  }
  if (failed && lastRead < 0) throw new InputError('no document could be read.');
  if (batch.length > 0) yield batch;
}
