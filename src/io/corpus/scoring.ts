import type { AnalyzerSetup } from '../../diversity/analyzer.ts';
import type { TextInput } from '../../diversity/noun-reader.ts';
import type { DiversityOptions } from '../../diversity/options.ts';
import type { Document } from '../documents/document.ts';

/** How to score, as plain data for a worker. */
export interface Scoring {
  readonly setup: AnalyzerSetup;
  readonly options: DiversityOptions;
}

/** What the analyzer takes: the tagged words where a document has them, else its text. */
export function inputOf({ text, sentences }: Document): TextInput {
  return sentences ? { text, sentences } : text;
}
