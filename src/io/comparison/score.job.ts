import { type FilterMeasure, measured } from '../corpus/criterion.ts';
import { documentJob } from '../corpus/document-job.ts';
import { inputOf, type Scoring } from '../corpus/scoring.ts';
import { fieldValue } from '../documents/fields.ts';
import { openAnalyzer } from '../load-analyzer.ts';

export interface ScoreSettings extends Scoring {
  readonly measure: FilterMeasure;
  /** The fields to keep. */
  readonly fields: readonly string[];
}

/** As little of a document as a comparison needs. */
export interface ScoredDocument {
  readonly id: string | number;
  readonly file: string;
  readonly line?: number;
  readonly value: number | null;
  readonly length: number;
  readonly fields: Readonly<Record<string, string | undefined>>;
}

const asText = (value: unknown): string | undefined =>
  typeof value === 'object' || value === undefined ? undefined : String(value);

export default documentJob<ScoreSettings, ScoredDocument>(
  'io/comparison/score',
  ({ setup, options, measure, fields }) => {
    const analyzer = openAnalyzer(setup);
    return (document) => {
      const { id, file, line } = document;
      const scores = analyzer.diversity(inputOf(document), options);
      const kept = Object.fromEntries(
        fields.map((name) => [name, asText(fieldValue(document.fields, name))]),
      );
      return [
        { id, file, line, value: measured(scores, measure) ?? null, length: scores.nouns, fields: kept },
      ];
    };
  },
);
