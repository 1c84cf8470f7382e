import type { Analyzer } from '../diversity/analyzer.ts';
import type { Extractor } from '../extraction/extractor.ts';
import { loadAnalyzer } from '../io/load-analyzer.ts';
import type { ExtractorOptions } from '../io/load-extractor.ts';

export const SENSE_METHODS = ['first', 'context', 'speech'] as const;
type SenseMethod = (typeof SENSE_METHODS)[number];

/** Each thread loads these once, when it first needs them. */
const analyzers: Partial<Record<SenseMethod, Promise<Analyzer>>> = {};
let extractor: Promise<Extractor> | undefined;

export function sharedAnalyzer(senses: SenseMethod = 'first'): Promise<Analyzer> {
  analyzers[senses] ??= loadAnalyzer({ senses });
  return analyzers[senses];
}

export async function newExtractor(options?: ExtractorOptions): Promise<Extractor> {
  return (await import('../io/load-extractor.ts')).loadExtractor(options);
}

export function sharedExtractor(): Promise<Extractor> {
  extractor ??= newExtractor();
  return extractor;
}
