import { availableParallelism } from 'node:os';
import { MessageChannel } from 'node:worker_threads';
import { Tinypool } from 'tinypool';
import { unpackError } from '../core/errors.ts';
import type { RunOptions } from '../core/executor.ts';
import { packagePath } from '../io/package-files.ts';
import type { Outcome } from '../io/worker.ts';
import { Refusal } from './failure.ts';
import { SERVER_LIMITS } from './limits.ts';
import type { Answer, Errand, ThreadSetup } from './perform.job.ts';

const IDLE_MS = 120_000;

export const LANE_SHAPES = {
  quick: { minThreads: 2, maxThreads: 2, background: false },
  heavy: { minThreads: 0, maxThreads: Math.max(4, availableParallelism()), background: false },
  job: { minThreads: 0, maxThreads: 2, background: true },
} as const;

/** Threads for one kind of request, so that no kind waits behind another. Aborting an errand ends its thread. */
export class Lane {
  private readonly pool: Tinypool;
  private readonly load = { count: 0, bytes: 0 };

  constructor(name: keyof typeof LANE_SHAPES) {
    const { minThreads, maxThreads, background } = LANE_SHAPES[name];
    this.pool = new Tinypool({
      filename: packagePath('worker.js'),
      minThreads,
      maxThreads,
      idleTimeout: IDLE_MS,
      workerData: { name: 'server/perform', shared: { background } satisfies ThreadSetup },
    });
    // A thread that dies also rejects its errand, which is where the caller learns of it.
    this.pool.on('error', () => {});
  }

  async run(errand: Errand, { signal, onProgress }: RunOptions = {}): Promise<Answer> {
    const { count, bytes } = SERVER_LIMITS.waiting;
    if (this.load.count >= count || this.load.bytes + errand.body.length > bytes) {
      throw new Refusal('busy', 'too many requests are waiting. Try again when some have been answered.');
    }
    const channel = onProgress && new MessageChannel();
    channel?.port1.on('message', (progress) => onProgress?.(progress));
    this.load.count++;
    this.load.bytes += errand.body.length;
    try {
      const transferList = (channel ? [channel.port2] : []) as never;
      const task = { ...errand, progress: channel?.port2 };
      const outcome: Outcome<Answer> = await this.pool.run(task, { signal, transferList });
      if ('error' in outcome) throw unpackError(outcome.error);
      return outcome.result;
    } finally {
      this.load.count--;
      this.load.bytes -= errand.body.length;
      channel?.port1.close();
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
