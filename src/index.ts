export * from './browser.ts';
export type { Executor, Progress, RunOptions } from './core/executor.ts';
export { type Fact, type Feature, Graph } from './graph/graph.ts';
export { readFacts, readFeatures, readGraph } from './io/graphs/read.ts';
export type { GraphInputOptions } from './io/graphs/records.ts';
export { type AnalyzerOptions, loadAnalyzer } from './io/load-analyzer.ts';
export { workerPool } from './io/worker-pool.ts';
export type { Atom, Rule } from './rules/rule.ts';
