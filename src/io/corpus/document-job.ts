import { InputError, type PackedError, packError } from '../../core/errors.ts';
import type { Job } from '../../core/executor.ts';
import { type Block, formOf, openBlock } from '../documents/blocks.ts';
import type { Document, Form, Original, ReaderOptions } from '../documents/document.ts';

/** What one document gives. An `InputError` that it throws is reported as a bad record. */
export type Visit<Result> = (document: Document, original: Original) => Iterable<Result>;

/** A block, with the number of the source that it is from. */
export type Task = readonly { readonly source: number; readonly block: Block }[];

/** What one block gave, or a part of it. */
export interface Outcome<Result> {
  readonly source: number;
  readonly form?: Form;
  readonly documents: number;
  readonly results: Result[];
  readonly errors: PackedError[];
  readonly warnings: PackedError[];
  /** Whether the last error ended the reading of its source. */
  readonly brokeOff: boolean;
}

interface Shared<Settings> {
  readonly settings: Settings;
  readonly reading: ReaderOptions;
}

export interface DocumentJob<Settings, Result> extends Job<Shared<Settings>, Task, Outcome<Result>[]> {
  /** Roughly, on one core. It tells how much input makes threads worth their start. */
  readonly bytesPerSecond: number;
  /** As `prepare`, for the calling thread, which can take each outcome as it comes. */
  stream(shared: Shared<Settings>): Promise<(task: Task) => AsyncGenerator<Outcome<Result>>>;
}

/** A long document's results are handed on this many at a time. */
const RESULTS_TO_A_PART = 64;

async function* visitBlock<Result>(
  { source, block }: Task[number],
  visit: Visit<Result>,
  reading: ReaderOptions,
): AsyncGenerator<Outcome<Result>> {
  const form = await formOf(block);
  const results: Result[] = [];
  const errors: PackedError[] = [];
  const warnings: PackedError[] = [];
  let documents = 0;
  for (const entry of await openBlock(block, reading)) {
    if (entry instanceof InputError) {
      errors.push(packError(entry));
      continue;
    }
    for (const warning of entry.warnings ?? []) warnings.push(packError(warning));
    try {
      let count = 0;
      for (const result of visit(entry.document, entry.original)) {
        results.push(result);
        if (++count % RESULTS_TO_A_PART > 0) continue;
        yield {
          source,
          form,
          documents: 0,
          results: results.splice(0),
          errors: [],
          warnings: [],
          brokeOff: false,
        };
      }
      documents++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push({ ...packError(error), file: entry.document.file, line: entry.document.line });
    }
  }
  yield { source, form, documents, results, errors, warnings, brokeOff: 'fault' in block };
}

/** A job that reads raw blocks and visits each document in them. `prepare` runs once in each thread. */
export function documentJob<Settings, Result>(
  name: string,
  prepare: (settings: Settings) => Visit<Result> | Promise<Visit<Result>>,
  bytesPerSecond: number = 20_000_000,
): DocumentJob<Settings, Result> {
  const stream: DocumentJob<Settings, Result>['stream'] = async ({ settings, reading }) => {
    const visit = await prepare(settings);
    return async function* (task) {
      for (const item of task) yield* visitBlock(item, visit, reading);
    };
  };
  return {
    name,
    bytesPerSecond,
    stream,
    async prepare(shared) {
      const outcomesOf = await stream(shared);
      return async (task) => {
        const outcomes: Outcome<Result>[] = [];
        for await (const outcome of outcomesOf(task)) outcomes.push(outcome);
        return outcomes;
      };
    },
  };
}
