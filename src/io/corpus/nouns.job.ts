import { openAnalyzer } from '../load-analyzer.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { type CorpusFormat, type Delivery, deliveriesOf } from './outgoing.ts';
import { inputOf, type Scoring } from './scoring.ts';

export interface NounsSettings extends Scoring {
  readonly format: CorpusFormat;
}

const job: DocumentJob<NounsSettings, Delivery> = documentJob(
  'io/corpus/nouns',
  ({ setup, options, format }) => {
    const analyzer = openAnalyzer(setup);
    return (document) => deliveriesOf(document, analyzer.eachNoun(inputOf(document), options), format);
  },
);

export default job;
