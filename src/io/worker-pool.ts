import { UsageError, unpackError } from '../core/errors.ts';
import { type Crew, type Executor, inline, type Job } from '../core/executor.ts';
import { packagePath } from './package-files.ts';
import type { Outcome } from './worker.ts';

/** An executor whose jobs always run on threads of their own, even on a single one. */
export function threads(workers: number, resourceLimits?: { maxYoungGenerationSizeMb: number }): Executor {
  return {
    workers,
    async start<Shared, Task, Result>(
      job: Job<Shared, Task, Result>,
      shared: Shared,
    ): Promise<Crew<Task, Result>> {
      const { Tinypool } = await import('tinypool');
      const pool = new Tinypool({
        filename: packagePath('worker.js'),
        minThreads: workers,
        maxThreads: workers,
        resourceLimits,
        workerData: { name: job.name, shared },
      });
      // A worker that dies also rejects its task, which is where the caller learns of it.
      pool.on('error', () => {});
      return {
        async run(task) {
          const outcome: Outcome<Result> = await pool.run(task);
          if ('error' in outcome) throw unpackError(outcome.error);
          return outcome.result;
        },
        close: () => pool.destroy(),
      };
    },
  };
}

/** Shares work between `workers` threads. One worker, or none, means the calling thread. */
export function workerPool(workers: number): Executor {
  if (!Number.isInteger(workers) || workers < 0)
    throw new UsageError(`workers must be a whole number, not ${workers}.`);
  return workers > 1 ? threads(workers) : inline;
}
