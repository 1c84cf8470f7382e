import type { Progress, RunOptions } from '../core/executor.ts';
import { type Failure, failureOf, Refusal } from './failure.ts';
import { newId } from './ids.ts';
import { SERVER_LIMITS } from './limits.ts';
import { Shelf } from './shelf.ts';

export const JOB_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;

export interface JobState extends Partial<Failure> {
  readonly id: string;
  readonly status: (typeof JOB_STATUSES)[number];
  readonly progress?: Progress;
}

export interface JobRecord {
  readonly state: JobState;
  /** JSON, once the job is done. */
  readonly result?: Uint8Array;
}

/** What a job does. It resolves to its result as JSON, or to why there is none. */
type Work = (options: RunOptions) => Promise<Uint8Array | Failure>;

/** Long work that callers start, follow and cancel by id. */
export class Jobs {
  private readonly unfinished = new Map<string, { state: JobState; readonly stop: AbortController }>();
  private readonly finished = new Shelf<JobRecord>(
    SERVER_LIMITS.finishedJobs,
    (job) => job.result?.length ?? 0,
  );

  start(work: Work): JobRecord {
    if (this.unfinished.size >= SERVER_LIMITS.unfinishedJobs) {
      throw new Refusal('busy', `${this.unfinished.size} jobs are unfinished. Wait for one, or cancel it.`);
    }
    const id = newId('job');
    const job = { state: { id, status: 'queued' } as JobState, stop: new AbortController() };
    this.unfinished.set(id, job);
    const onProgress = (progress: Progress): void => {
      job.state = { id, status: 'running', progress };
    };
    work({ signal: job.stop.signal, onProgress })
      .catch(failureOf)
      .then((result) => {
        if (result instanceof Uint8Array) this.finish({ state: { id, status: 'done' }, result });
        else this.finish({ state: { id, status: 'failed', ...result } });
      });
    return { state: job.state };
  }

  get(id: string): JobRecord {
    const job = this.unfinished.get(id) ?? this.finished.use(id);
    if (job) return job;
    throw new Refusal('not_found', `there is no job ${JSON.stringify(id)}. Only the latest jobs are kept.`);
  }

  list(): JobState[] {
    return [...this.finished.all.values(), ...this.unfinished.values()].map(({ state }) => state);
  }

  /** A job that has finished stays as it is. */
  cancel(id: string): JobRecord {
    this.unfinished.get(id)?.stop.abort();
    this.finish({ state: { id, status: 'cancelled' } });
    return this.get(id);
  }

  private finish(job: JobRecord): void {
    if (this.unfinished.delete(job.state.id)) this.finished.put(job.state.id, job);
  }
}
