import type { Runs } from '../evidence/runs.ts';
import type { Scorer } from '../model/scorer.ts';

export interface Quality {
  /** The ranks that the figures rest on: two for a fact, one from each end. */
  readonly queries: number;
  readonly mrr: number;
  readonly hits1: number;
  readonly hits3: number;
  readonly hits10: number;
}

/** A rank for an answer that cannot be named at all. */
export const NO_RANK = Number.POSITIVE_INFINITY;

export function qualityOf(ranks: readonly number[]): Quality {
  const mean = (value: (rank: number) => number): number =>
    ranks.reduce((sum, rank) => sum + value(rank), 0) / ranks.length;
  const hits = (top: number): number => mean((rank) => Number(rank <= top));
  return {
    queries: ranks.length,
    mrr: mean((rank) => 1 / rank),
    hits1: hits(1),
    hits3: hits(3),
    hits10: hits(10),
  };
}

/**
 * The rank of each of a run's answers among all entities but the other true ones: the run's own, and those in
 * `filters`. Answers that tie share their mean rank. The scorer is told the query and nothing else.
 */
export function rankRun(
  scorer: Pick<Scorer, 'scoreAnswers'>,
  sought: Runs,
  run: number,
  filters: readonly Runs[],
): number[] {
  const source = sought.owners[run];
  const step = sought.steps[run];
  const scores = scorer.scoreAnswers(source, step);
  const own = Array.from(sought.targets(run), (answer) => scores[answer]);
  for (const known of [sought, ...filters]) {
    for (const answer of known.targets(known.find(source, step))) scores[answer] = Number.NEGATIVE_INFINITY;
  }
  return own.map((score) => {
    let above = 0;
    let level = 0;
    for (let entity = 0; entity < scores.length; entity++) {
      above += +(scores[entity] > score);
      level += +(scores[entity] === score);
    }
    return Number.isNaN(score) ? NO_RANK : 1 + above + level / 2;
  });
}
