import { Tinypool } from 'tinypool';
import { type PackedError, packError } from '../core/errors.ts';
import type { Job } from '../core/executor.ts';

export type Outcome<Result> = { result: Result } | { error: PackedError };

const { name, shared } = Tinypool.workerData as { name: string; shared: unknown };
let prepared: Promise<(task: unknown) => unknown> | undefined;

async function prepare(): Promise<(task: unknown) => unknown> {
  // The build puts each job module there.
  const job: Job<unknown, unknown, unknown> = (await import(`./jobs/${name}.js`)).default;
  return job.prepare(shared);
}

export default async function perform(task: unknown): Promise<Outcome<unknown>> {
  try {
    prepared ??= prepare();
    return { result: await (await prepared)(task) };
  } catch (error) {
    return { error: packError(error) };
  }
}
