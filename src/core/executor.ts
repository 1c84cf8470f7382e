/**
 * Work that can be shared out. A job is the default export of `src/<name>.job.ts`, which is how a worker
 * finds it. `Shared`, `Task` and `Result` must survive structured cloning; arrays from `sharedArray` reach
 * the workers without a copy.
 */
export interface Job<Shared, Task, Result> {
  /** Such as `rules/count`. */
  readonly name: string;
  /** Runs once in each worker, and returns the function that does one task. */
  prepare(shared: Shared): Perform<Task, Result> | Promise<Perform<Task, Result>>;
}

type Perform<Task, Result> = (task: Task) => Result | Promise<Result>;

/** The workers of one job. */
export interface Crew<Task, Result> {
  run(task: Task): Promise<Result>;
  close(): Promise<void>;
}

/** Where jobs run: in the calling thread, or on `workerPool(n)`. */
export interface Executor {
  readonly workers: number;
  start<Shared, Task, Result>(job: Job<Shared, Task, Result>, shared: Shared): Promise<Crew<Task, Result>>;
}

/** How far one stage of some long work has come. */
export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total?: number;
}

/** What every long-running function accepts. None of it changes a finished result. */
export interface RunOptions {
  readonly executor?: Executor;
  readonly onProgress?: (progress: Progress) => void;
  readonly signal?: AbortSignal;
}

const PAUSE_EVERY_MS = 100;
let lastPause = Date.now();

/** Now and then gives the event loop a turn, so that Ctrl-C and cancelling are seen during long work. */
export async function breathe(): Promise<void> {
  if (Date.now() - lastPause < PAUSE_EVERY_MS) return;
  await new Promise((resolve) => setTimeout(resolve));
  lastPause = Date.now();
}

export const inline: Executor = {
  workers: 1,
  async start(job, shared) {
    const perform = await job.prepare(shared);
    return { run: (task) => breathe().then(() => perform(task)), close: async () => {} };
  },
};

/** Gives a crew a few tasks per worker at a time, and yields the results in the tasks' order. */
export async function* runTasks<Task, Result>(
  crew: Crew<Task, Result>,
  workers: number,
  tasks: Iterable<Task> | AsyncIterable<Task>,
): AsyncGenerator<Result> {
  const inFlight = workers === 1 ? 1 : workers * 4;
  const pending: Promise<Result>[] = [];
  for await (const task of tasks) {
    const result = crew.run(task);
    // A failure is thrown when its turn comes; until then it must not count as unhandled.
    result.catch(() => {});
    pending.push(result);
    if (pending.length >= inFlight) yield* pending.splice(0, 1);
  }
  yield* pending;
}

/** As `runTasks`, with a crew that is started for them and then closed. */
export async function* runJob<Shared, Task, Result>(
  job: Job<Shared, Task, Result>,
  shared: Shared,
  tasks: Iterable<Task> | AsyncIterable<Task>,
  executor: Executor = inline,
): AsyncGenerator<Result> {
  const crew = await executor.start(job, shared);
  try {
    yield* runTasks(crew, executor.workers, tasks);
  } finally {
    await crew.close();
  }
}

interface ArrayType<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer): Values;
}

/** A zeroed typed array that workers see without a copy, where the platform has shared memory. */
export function sharedArray<Values>(type: ArrayType<Values>, length: number): Values {
  const Memory = globalThis.SharedArrayBuffer ?? ArrayBuffer;
  return new type(new Memory(length * type.BYTES_PER_ELEMENT) as unknown as ArrayBuffer);
}
