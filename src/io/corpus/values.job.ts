import { openAnalyzer } from '../load-analyzer.ts';
import { type FilterMeasure, measured } from './criterion.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { inputOf, type Scoring } from './scoring.ts';

export interface ValuesSettings extends Scoring {
  readonly measure: FilterMeasure;
}

/** One measure of each document that has a score. */
const job: DocumentJob<ValuesSettings, number> = documentJob(
  'io/corpus/values',
  ({ setup, options, measure }) => {
    const analyzer = openAnalyzer(setup);
    return (document) => {
      const value = measured(analyzer.diversity(inputOf(document), options), measure);
      return value === undefined ? [] : [value];
    };
  },
);

export default job;
