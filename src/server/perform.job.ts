import { availableParallelism, constants, getPriority, setPriority } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import { type Executor, type Job, type Progress, sharedArray } from '../core/executor.ts';
import { workerPool } from '../io/worker-pool.ts';
import { type Failure, failureOf } from './failure.ts';
import { parseRequest } from './operation.ts';
import { ALL_OPERATIONS } from './operations/all.ts';
import { type Stored, Workspace } from './workspace.ts';

export interface ThreadSetup {
  /** Whether the thread gives way to the ones that answer requests. */
  readonly background: boolean;
}

/** One request, as a thread gets it. Threads keep nothing that matters, so any of them can be ended. */
export interface Errand {
  readonly path: string;
  readonly body: Uint8Array;
  readonly stored: ReadonlyMap<string, Stored>;
  readonly progress?: MessagePort;
}

export interface Answer {
  /** JSON in shared memory, or why there is none. */
  readonly result: Uint8Array | Failure;
  /** The stored graphs and models that the request used or made. */
  readonly touched: ReadonlyMap<string, Stored | undefined>;
}

const REPORT_EVERY_MS = 100;

function reporter(port: MessagePort): (progress: Progress) => void {
  let last = { stage: '', time: 0 };
  return (progress) => {
    if (progress.stage === last.stage && Date.now() - last.time < REPORT_EVERY_MS) return;
    last = { stage: progress.stage, time: Date.now() };
    port.postMessage(progress);
  };
}

async function perform({ path, body, stored, progress }: Errand, executor: Executor): Promise<Answer> {
  const onProgress = progress && reporter(progress);
  const workspace = new Workspace(stored, { executor, onProgress });
  try {
    onProgress?.({ stage: 'Starting', done: 0 });
    const [operation] = ALL_OPERATIONS.filter((each) => each.path === path);
    const json = JSON.stringify(await operation.run(parseRequest(operation, body), workspace));
    const result = sharedArray(Uint8Array, Buffer.byteLength(json));
    Buffer.from(result.buffer).write(json);
    return { result, touched: workspace.touched };
  } catch (error) {
    return { result: failureOf(error), touched: new Map() };
  }
}

export default {
  name: 'server/perform',
  prepare({ background }) {
    // Only on Linux does a priority belong to a thread; elsewhere this would slow the whole server.
    const givesWay = background && process.platform === 'linux';
    if (givesWay) setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    // Work that does not give way leaves a core for answering requests.
    const executor = workerPool(availableParallelism() - (givesWay ? 0 : 1));
    return (errand) => perform(errand, executor);
  },
} satisfies Job<ThreadSetup, Errand, Answer>;
