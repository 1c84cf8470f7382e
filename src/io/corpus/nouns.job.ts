import { openAnalyzer } from '../load-analyzer.ts';
import { type DocumentJob, documentJob } from './document-job.ts';
import { type CorpusFormat, type Delivery, exactId, outgoingRow } from './outgoing.ts';
import { inputOf, type Scoring } from './scoring.ts';

export interface NounsSettings extends Scoring {
  readonly format: CorpusFormat;
}

/** Rows share their glosses but JSON repeats them, so past this many characters they wait as objects. */
const LONG_TEXT = 1 << 20;

const job: DocumentJob<NounsSettings, Delivery> = documentJob(
  'io/corpus/nouns',
  ({ setup, options, format }) => {
    const analyzer = openAnalyzer(setup);
    return (document) => {
      const id = exactId(document);
      const rows = Array.from(analyzer.eachNoun(inputOf(document), options), (noun) => {
        const row = { id, ...noun };
        return document.text.length > LONG_TEXT ? row : outgoingRow(row, format);
      });
      return [{ rows }];
    };
  },
);

export default job;
