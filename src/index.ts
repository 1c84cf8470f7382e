export { InputError, LimitError, UsageError } from './core/errors.ts';
export type { Executor, Progress, RunOptions } from './core/executor.ts';
export { type Fact, type Feature, Graph } from './graph/graph.ts';
export { workerPool } from './io/worker-pool.ts';
