import type { RunOptions } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { forward, hasEdge, triplesOf } from '../../graph/adjacency.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { type Calibration, drawCandidates, fitCalibration, fitLabelled } from '../calibration.ts';
import { type Quality, qualityOf, rankRun } from '../evaluation/ranks.ts';
import { Runs } from '../evidence/runs.ts';
import type { Model } from '../model/model.ts';
import { filterTriples, joinTriples } from '../model/numbered.ts';
import { openScorer, type ScorerSetup } from '../model/open-scorer.ts';
import { asked, askingSteps } from '../model/query-scorer.ts';
import type { Scorer } from '../model/scorer.ts';
import { type Clock, STAGE_ENDS } from './clock.ts';
import { type Fold, isReserved, typicalFolds } from './folds.ts';

/** A fold, and the scorer as it would be had the fold's hidden facts never been known. */
export interface Rehearsal {
  readonly fold: Fold;
  readonly setup: Omit<ScorerSetup, 'rules'>;
}

/** What a method learned. */
export interface Learned extends Pick<Model, 'judge' | 'embeddings'> {
  readonly rehearsals: readonly Rehearsal[];
}

export interface CalibrationOptions extends Omit<RunOptions, 'signal'> {
  readonly rules: RuleSet;
  /** [facts × 3]: false facts. */
  readonly negatives: Int32Array;
  readonly missingRate: number;
  readonly seed: number;
  readonly clock: Clock;
}

const RANKED_QUERIES = 1000;
const FEWEST_RANKED = 30;
const MOST_POSITIVES = 5000;

/** Tries the scorer on reserved facts, to turn its scores into probabilities and to say how good it is. */
export async function calibrate(
  all: readonly Rehearsal[],
  options: CalibrationOptions,
): Promise<{ calibrations: Model['calibrations']; heldOut: Quality | null }> {
  const { rules, missingRate, seed, clock, executor, onProgress } = options;
  const typical = typicalFolds(all.map(({ fold }) => fold));
  const rehearsals = all.filter(({ fold }) => typical.includes(fold));
  const examples = new Examples();
  const ranks: number[] = [];
  for (const [done, { fold, setup }] of rehearsals.entries()) {
    if (done > 0 && clock.isPast(STAGE_ENDS.calibration)) break;
    onProgress?.({ stage: 'Calibrating', done, total: rehearsals.length });
    const scorer = openScorer({ ...setup, rules });
    ranks.push(...rankReserved(scorer, fold, RANKED_QUERIES / rehearsals.length, options));
    const drawn = await clock.attempt(STAGE_ENDS.calibration, (signal) =>
      drawCandidates(fold.visible, rules, { seed, executor, signal }),
    );
    examples.add(scorer, reservedOf(drawn ?? new Int32Array(), fold), (subject, relation, object) =>
      hasEdge(fold.hidden, subject, forward(relation), object),
    );
  }
  const shares = { hiddenShare: rehearsals[0].fold.hiddenShare, missingRate };
  // A judge's score is already the logarithm of a rate, which serves where rules propose too few hidden facts.
  const unfitted: Calibration = {
    basis: 'held-out',
    curve: { knots: [-1, 3], logOdds: [-1, 3], offsets: [] },
    ...shares,
  };
  return {
    calibrations: {
      heldOut: fitCalibration(examples.scores, examples.labels, shares, examples.relations) ?? unfitted,
    },
    heldOut: ranks.length > 0 ? qualityOf(ranks) : null,
  };
}

/** Tells the fold's hidden facts from the false ones, in equal numbers unless the user gave both. */
export function calibrateOnLabels(
  { fold, setup }: Rehearsal,
  options: CalibrationOptions,
): Calibration | undefined {
  const { rules, negatives, seed } = options;
  const hidden = triplesOf(fold.hidden);
  const random = new Random(seed);
  const wanted = fold.kind === 'sample' ? MOST_POSITIVES : Math.max(negatives.length / 3, FEWEST_RANKED);
  const positives = filterTriples(hidden, () => random.next() < wanted / (hidden.length / 3));
  const examples = new Examples();
  examples.add(
    openScorer({ ...setup, rules }),
    joinTriples(positives, negatives),
    (subject, relation, object) => hasEdge(fold.hidden, subject, forward(relation), object),
  );
  return fitLabelled(examples.scores, examples.labels, examples.relations);
}

class Examples {
  readonly scores: number[] = [];
  readonly labels: number[] = [];
  readonly relations: number[] = [];

  add(
    scorer: Scorer,
    triples: Int32Array,
    isTrue: (subject: number, relation: number, object: number) => boolean,
  ): void {
    for (const [fact, score] of scorer.scoreFacts(triples).entries()) {
      const [subject, relation, object] = triples.subarray(3 * fact, 3 * fact + 3);
      this.scores.push(score);
      this.labels.push(Number(isTrue(subject, relation, object)));
      this.relations.push(relation);
    }
  }
}

function reservedOf(triples: Int32Array, { visible }: Fold): Int32Array {
  const asking = askingSteps(visible);
  return filterTriples(triples, (subject, relation, object) => {
    const { source, step } = asked(asking, subject, relation, object);
    return isReserved(source, step);
  });
}

function rankReserved(
  scorer: Scorer,
  fold: Fold,
  wanted: number,
  { seed, clock }: CalibrationOptions,
): number[] {
  const hidden = new Runs(fold.hidden);
  const filters = [new Runs(fold.visible)];
  const reserved = [...hidden.steps.keys()].filter((run) =>
    isReserved(hidden.owners[run], hidden.steps[run]),
  );
  const ranks: number[][] = [];
  for (const run of new Random(seed).shuffle(reserved).slice(0, wanted)) {
    if (ranks.length >= FEWEST_RANKED && clock.isPast(STAGE_ENDS.calibration)) break;
    ranks.push(rankRun(scorer, hidden, run, filters));
  }
  return ranks.flat();
}
