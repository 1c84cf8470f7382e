import { openAnalyzer } from '../load-analyzer.ts';
import { type Criterion, reasonToReject } from './criterion.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { type CorpusFormat, type Delivery, exactId, outgoingRecord } from './outgoing.ts';
import { inputOf, type Scoring } from './scoring.ts';

export interface FilterSettings extends Scoring {
  readonly criterion: Criterion;
  readonly format: CorpusFormat;
  /** None if rejected records are only counted. */
  readonly rejectsFormat?: CorpusFormat;
  /** To add the measures, and the reason for a rejection, under this key. */
  readonly key?: string;
}

const PREVIEW_LENGTH = 60;

const job: DocumentJob<FilterSettings, Delivery> = documentJob('io/corpus/filter', (settings) => {
  const { setup, options, criterion, key } = settings;
  const analyzer = openAnalyzer(setup);
  return (document, original) => {
    const measures = analyzer.diversity(inputOf(document), options);
    const rejected = reasonToReject(measures, criterion);
    const format = rejected === undefined ? settings.format : settings.rejectsFormat;
    if (format === undefined) return [{ rows: [], rejected }];
    if (format === 'table') {
      const text = document.text.trimStart().slice(0, PREVIEW_LENGTH).replace(/\s+/g, ' ');
      return [{ rows: [{ id: exactId(document), value: measures[criterion.measure], text }], rejected }];
    }
    const annotation =
      key === undefined ? undefined : { key, value: Object.assign(measures, { rejected: rejected ?? null }) };
    return [{ rows: [outgoingRecord(document, original, format, annotation)], rejected }];
  };
});

export default job;
