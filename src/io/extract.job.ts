import type { Extraction } from '../extraction/extraction.ts';
import type { ExtractOptions } from '../extraction/extractor.ts';
import { MAX_SENTENCE } from '../language/layout.ts';
import type { Sentence } from '../language/sentence.ts';
import { documentJob } from './corpus/document-job.ts';
import type { Document } from './documents/document.ts';
import { type ExtractorSetup, openExtractor } from './load-extractor.ts';

export type ExtractionRow = Pick<Document, 'id' | 'file'> & Extraction;

const BYTES_PER_SECOND = 600_000;

/** CoNLL-U that is only tagged, or lacks the Penn tags that show tense, is parsed like plain text. */
function hasTree({ words }: Sentence): boolean {
  return (
    words.length <= MAX_SENTENCE && words.some(({ relation, xpos }) => relation === 'root' && xpos !== '_')
  );
}

export default documentJob<ExtractorSetup & ExtractOptions, ExtractionRow>(
  'io/extract',
  async (settings) => {
    const extractor = await openExtractor(settings);
    return function* rows({ id, file, text, sentences }) {
      const parsed = sentences?.every(hasTree) ? sentences : undefined;
      for (const extraction of extractor.eachFact(text, settings, parsed)) yield { id, file, ...extraction };
    };
  },
  BYTES_PER_SECOND,
);
