import { InputError, type PackedError, packError } from '../../core/errors.ts';
import type { Job } from '../../core/executor.ts';
import { type Block, formOf, openBlock } from '../documents/blocks.ts';
import type { Document, Form, Original, ReaderOptions } from '../documents/document.ts';

/** What one document gives. An `InputError` that it throws is reported as a bad record. */
export type Visit<Result> = (document: Document, original: Original) => Iterable<Result>;

/** A block, with the number of the source that it is from. */
export type Task = readonly { readonly source: number; readonly block: Block }[];

/** What one block gave. */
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

export interface DocumentJob<Settings, Result>
  extends Job<{ settings: Settings; reading: ReaderOptions }, Task, Outcome<Result>[]> {
  /** Roughly, on one core. It tells how much input makes threads worth their start. */
  readonly bytesPerSecond: number;
}

async function visitBlock<Result>(
  { source, block }: Task[number],
  visit: Visit<Result>,
  reading: ReaderOptions,
): Promise<Outcome<Result>> {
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
      for (const result of visit(entry.document, entry.original)) results.push(result);
      documents++;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push({ ...packError(error), file: entry.document.file, line: entry.document.line });
    }
  }
  return {
    source,
    form: await formOf(block),
    documents,
    results,
    errors,
    warnings,
    brokeOff: 'fault' in block,
  };
}

/** A job that reads raw blocks and visits each document in them. `prepare` runs once in each thread. */
export function documentJob<Settings, Result>(
  name: string,
  prepare: (settings: Settings) => Visit<Result> | Promise<Visit<Result>>,
  bytesPerSecond: number = 20_000_000,
): DocumentJob<Settings, Result> {
  return {
    name,
    bytesPerSecond,
    async prepare({ settings, reading }) {
      const visit = await prepare(settings);
      return async (task) => {
        const outcomes: Outcome<Result>[] = [];
        for (const item of task) outcomes.push(await visitBlock(item, visit, reading));
        return outcomes;
      };
    },
  };
}
