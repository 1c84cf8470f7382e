import type { RecordedPaths } from '../evidence/path-records.ts';
import type { Rows } from '../perceptron/inputs.ts';
import type { Perceptron } from '../perceptron/perceptron.ts';

/** What the default method learns, as plain data. */
export interface Judge {
  /** By step. Absent without rules. */
  readonly paths?: readonly RecordedPaths[];
  readonly bias: boolean;
  /** Whether it learned from the user's sample of the facts to be predicted. */
  readonly likeSample: boolean;
  /** Orders a query's candidates. */
  readonly ranking: Perceptron;
  /**
   * From the row of a query's best candidate: the logarithm of the rate at which such candidates are missing
   * facts. A ranking says nothing of that, since it was taught only on queries that lack an answer.
   */
  readonly level: Perceptron;
  /** Added to a share of a fact's score, to tell true facts from false ones like those that the user labelled. */
  readonly verdict?: Perceptron;
}

/** What the level is added to: about one best candidate in fifty is a missing fact. */
export const BASE_LEVEL = -4;

/** Labelled false facts are plausible ones, so they score well too; the score counts only this much. */
export const SHARE_IN_VERDICT = 0.3;

/** The best of a shortlist, and its share of the softmax over the shortlist's scores. */
export interface Leader {
  readonly row: number;
  readonly share: number;
}

export function leaderOf(scores: Float32Array): Leader {
  let row = 0;
  for (let other = 1; other < scores.length; other++) if (scores[other] > scores[row]) row = other;
  let total = 0;
  for (let other = 0; other < scores.length; other++) total += Math.exp(scores[other] - scores[row]);
  return { row, share: 1 / total };
}

/** The level's input: the leader's odds against its rivals, then its row. */
export function levelRow(rows: Rows, { row, share }: Leader): Rows {
  const values = new Float32Array(rows.width + 1);
  values[0] = share / (1.01 - share);
  values.set(rowAt(rows, row).values, 1);
  return { values, width: values.length };
}

/** A copy of one row. */
export function rowAt({ values, width }: Rows, row: number): Rows {
  return { values: values.slice(row * width, (row + 1) * width), width };
}
