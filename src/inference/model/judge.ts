import type { RecordedPaths } from '../evidence/path-records.ts';
import { addForest, type Forest } from '../trees/forest.ts';

/** What the default method learns, as plain data. */
export interface Judge {
  /** By step. Absent without rules. */
  readonly paths?: readonly RecordedPaths[];
  readonly bias: boolean;
  /** Whether it learned from the user's sample of the facts to be predicted. */
  readonly likeSample: boolean;
  /** Orders a query's candidates, in any graph. */
  readonly ranking: Forest;
  /** Corrects that order where the entities have embeddings. */
  readonly embeddedRanking?: Forest;
  /**
   * From the row of a query's best candidate: the logarithm of the rate at which such candidates are missing
   * facts. A ranking says nothing of that, since it was taught only on queries that lack an answer.
   */
  readonly level: Forest;
}

/** Where the level's forest starts from: about one best candidate in fifty is a missing fact. */
export const BASE_LEVEL = -4;

/** `rows` is [count × width]. */
export function rankRows(
  forests: readonly Forest[],
  rows: Float32Array,
  width: number,
  count: number,
): Float32Array {
  const scores = new Float32Array(count);
  for (const forest of forests) addForest(forest, rows, width, scores);
  return scores;
}

/** The best of a shortlist, and its share of the softmax over `scores`. */
export function leaderOf(scores: Float32Array): { row: number; share: number } {
  let row = 0;
  for (let other = 1; other < scores.length; other++) if (scores[other] > scores[row]) row = other;
  let total = 0;
  for (let other = 0; other < scores.length; other++) total += Math.exp(scores[other] - scores[row]);
  return { row, share: 1 / total };
}

/** The level's input: the leader's row, with its share in place of the first column. */
export function levelRow(
  rows: Float32Array,
  width: number,
  { row, share }: { row: number; share: number },
): Float32Array {
  const input = rows.slice(row * width, (row + 1) * width);
  input[0] = share;
  return input;
}
