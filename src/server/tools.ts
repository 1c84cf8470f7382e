import type { Analyzer } from '../diversity/analyzer.ts';
import type { Extractor } from '../extraction/extractor.ts';
import { loadAnalyzer } from '../io/load-analyzer.ts';

/** Each thread loads these once, when it first needs them. */
const analyzers: Partial<Record<'first' | 'context', Promise<Analyzer>>> = {};
let extractor: Promise<Extractor> | undefined;

export function sharedAnalyzer(senses: 'first' | 'context' = 'first'): Promise<Analyzer> {
  analyzers[senses] ??= loadAnalyzer({ senses });
  return analyzers[senses];
}

export function sharedExtractor(): Promise<Extractor> {
  extractor ??= import('../io/load-extractor.ts').then(({ loadExtractor }) => loadExtractor());
  return extractor;
}
