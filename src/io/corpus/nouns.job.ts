import type { Document, Fields } from '../documents/document.ts';
import { openAnalyzer } from '../load-analyzer.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { type CorpusFormat, type Delivery, deliveriesOf, exactId } from './outgoing.ts';
import { inputOf, type Scoring } from './scoring.ts';

export interface NounsSettings extends Scoring {
  readonly format: CorpusFormat;
}

const job: DocumentJob<NounsSettings, Delivery> = documentJob(
  'io/corpus/nouns',
  ({ setup, options, format }) => {
    const analyzer = openAnalyzer(setup);
    function* rowsOf(document: Document): Generator<Fields> {
      const id = exactId(document);
      for (const noun of analyzer.eachNoun(inputOf(document), options)) yield { id, ...noun };
    }
    return (document) => deliveriesOf(rowsOf(document), format);
  },
);

export default job;
