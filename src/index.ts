export * from './browser.ts';
export type { Executor, Progress, RunOptions } from './core/executor.ts';
export {
  type CompareOptions,
  compareGroups,
  type GroupSummary,
  type Observation,
} from './diversity/compare.ts';
export type { Extraction } from './extraction/extraction.ts';
export type { ExtractOptions, Extractor } from './extraction/extractor.ts';
export { type Fact, type Feature, Graph } from './graph/graph.ts';
export { type Inspection, inspect } from './graph/inspect.ts';
export { type CheckedFact, type CheckOptions, check } from './inference/completion/check.ts';
export { type CompleteOptions, type Completion, complete } from './inference/completion/complete.ts';
export type { FiredRule } from './inference/completion/explainer.ts';
export type { InferredFact, InferredFacts } from './inference/completion/inferred-facts.ts';
export { type SimilarEntity, type SimilarOptions, similar } from './inference/embeddings/similar.ts';
export { type Evaluation, type EvaluationOptions, evaluate } from './inference/evaluation/evaluate.ts';
export { learn } from './inference/learning/learn.ts';
export type { LearnOptions } from './inference/learning/options.ts';
export type { Model } from './inference/model/model.ts';
export { type Prediction, type PredictOptions, predict } from './inference/prediction/predict.ts';
export type { Document } from './io/documents/document.ts';
export { type DocumentOptions, readDocuments } from './io/documents/read-documents.ts';
export { readFacts, readFeatures, readGraph } from './io/graphs/read.ts';
export type { GraphInputOptions } from './io/graphs/records.ts';
export { readRules, writeRules } from './io/graphs/rule-files.ts';
export { writeGraph } from './io/graphs/write.ts';
export { type AnalyzerOptions, loadAnalyzer } from './io/load-analyzer.ts';
export { type ExtractorOptions, loadExtractor } from './io/load-extractor.ts';
export { loadModel, saveModel } from './io/model-file.ts';
export { workerPool } from './io/worker-pool.ts';
export { mineRules } from './rules/describe.ts';
export type { MiningOptions } from './rules/mine-options.ts';
export type { Rule } from './rules/rule.ts';
