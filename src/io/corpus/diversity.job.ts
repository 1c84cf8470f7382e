import type { PassageUnit } from '../../diversity/scorer.ts';
import { openAnalyzer } from '../load-analyzer.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { type CorpusFormat, type Delivery, exactId, outgoingRecord, outgoingRow } from './outgoing.ts';
import { inputOf, type Scoring } from './scoring.ts';

export interface DiversitySettings extends Scoring {
  readonly format: CorpusFormat;
  readonly by: 'document' | PassageUnit;
  readonly provenance: boolean;
  /** To return each record, with its results under this key. */
  readonly key?: string;
}

const job: DocumentJob<DiversitySettings, Delivery> = documentJob('io/corpus/diversity', (settings) => {
  const { setup, options, format, by, key } = settings;
  const analyzer = openAnalyzer(setup);
  const stated = settings.provenance ? { provenance: analyzer.provenance(options) } : {};
  return (document, original) => {
    const input = inputOf(document);
    const results =
      by === 'document'
        ? [{ ...analyzer.diversity(input, options), ...stated }]
        : Array.from(analyzer.diversityBy(input, by, options), (passage, index) => ({
            [by]: index + 1,
            ...passage,
            ...stated,
          }));
    if (key === undefined) {
      const id = exactId(document);
      return [{ rows: results.map((result) => outgoingRow({ id, ...result }, format)) }];
    }
    const value = by === 'document' ? results[0] : results;
    return [{ rows: [outgoingRecord(document, original, format, { key, value })] }];
  };
});

export default job;
