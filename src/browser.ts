export { InputError, LimitError, UsageError } from './core/errors.ts';
export {
  type Analyzer,
  type AnalyzerAssets,
  type AnalyzerSetup,
  createAnalyzer,
  type Noun,
  type Provenance,
} from './diversity/analyzer.ts';
export type { Branch } from './diversity/branches.ts';
export type { ConceptDetails, NounSense } from './diversity/concepts.ts';
export type { Explanation } from './diversity/explanation.ts';
export type { Measures } from './diversity/measures.ts';
export type { TextInput } from './diversity/noun-reader.ts';
export type { DiversityOptions, NounOptions } from './diversity/options.ts';
export type { Diversity, PassageDiversity } from './diversity/scorer.ts';
export type { SenseTable } from './diversity/senses/sense-table.ts';
export type { DiversityStream } from './diversity/stream.ts';
export type { TimelineColumns, TimelinePoint } from './diversity/timeline.ts';
