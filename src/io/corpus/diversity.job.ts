import type { PassageUnit } from '../../diversity/scorer.ts';
import type { Document } from '../documents/document.ts';
import { openAnalyzer } from '../load-analyzer.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { type CorpusFormat, type Delivery, deliveriesOf, outgoingRecord } from './outgoing.ts';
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
  function* resultsOf(document: Document): Generator<object> {
    const input = inputOf(document);
    if (by === 'document') yield Object.assign(analyzer.diversity(input, options), stated);
    else {
      let number = 0;
      for (const passage of analyzer.diversityBy(input, by, options))
        yield { [by]: ++number, ...passage, ...stated };
    }
  }
  return (document, original): Iterable<Delivery> => {
    if (key === undefined) return deliveriesOf(document, resultsOf(document), format);
    const results = [...resultsOf(document)];
    const value = by === 'document' ? results[0] : results;
    return [{ rows: [outgoingRecord(document, original, format, { key, value })] }];
  };
});

export default job;
