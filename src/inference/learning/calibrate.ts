import type { RunOptions } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { buildAdjacency, degreeOf, forward, hasEdge, relationOf, triplesOf } from '../../graph/adjacency.ts';
import { tripleOf } from '../../rules/ground.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { type Calibration, drawCandidates, fitCalibration } from '../calibration.ts';
import { type Quality, qualityOf, rankRun } from '../evaluation/ranks.ts';
import { Best } from '../evidence/best.ts';
import { Runs } from '../evidence/runs.ts';
import type { LogOddsCurve } from '../log-odds-curve.ts';
import type { Model } from '../model/model.ts';
import { filterTriples, joinTriples } from '../model/numbered.ts';
import { openScorer, type ScorerSetup } from '../model/open-scorer.ts';
import { askingSteps } from '../model/query-scorer.ts';
import type { Scorer } from '../model/scorer.ts';
import { type Clock, STAGE_ENDS } from './clock.ts';
import { type Fold, isReserved, typicalFolds } from './folds.ts';

/** A fold, and the scorer as it would be had the fold's hidden facts never been known. */
export interface Rehearsal {
  readonly fold: Fold;
  readonly setup: Omit<ScorerSetup, 'rules'>;
}

/** What a method learned. */
export interface Learned extends Pick<Model, 'judge' | 'network' | 'comparisons' | 'embeddings'> {
  readonly rehearsals: readonly Rehearsal[];
}

export interface TrialOptions extends Omit<RunOptions, 'signal'> {
  readonly rules: RuleSet;
  readonly missingRate: number;
  readonly seed: number;
  readonly clock: Clock;
}

const ENOUGH_HIDDEN = 1500;
const SUREST = 7;
const RANKED_QUERIES = 1000;
const FEWEST_RANKED = 30;
/** A relation for which rules propose fewer facts than this is calibrated on the scorer's own best answers too. */
const FEWEST_PROPOSALS = 20;
const UNPROPOSED_QUERIES = 400;
const UNPROPOSED_ANSWERS = 8;

/**
 * Tries the scorer on the hidden facts, to turn its scores into probabilities and to say how good it is. A judge
 * is too small to learn them by heart, so all calibrate it; only those that it never saw speak for its quality.
 */
export async function calibrate(
  all: readonly Rehearsal[],
  options: TrialOptions,
): Promise<{ calibration: Calibration; quality: Quality | null } | undefined> {
  const { missingRate, clock, onProgress } = options;
  const typical = typicalFolds(all.map(({ fold }) => fold));
  const rehearsals = all.filter(({ fold }) => typical.includes(fold));
  const examples: Examples = { scores: [], labels: [], relations: [] };
  const ranks: number[][] = [];
  for (const [done, rehearsal] of rehearsals.entries()) {
    if (done > 0 && clock.isPast(STAGE_ENDS.calibration)) break;
    onProgress?.({ stage: 'Calibrating', done, total: rehearsals.length });
    const trial = new Trial(rehearsal, options);
    ranks.push(trial.ranks(RANKED_QUERIES / rehearsals.length));
    if (examples.labels.filter(Boolean).length >= ENOUGH_HIDDEN) continue;
    const proposed = await trial.proposals();
    trial.mark(
      joinTriples(proposed, trial.bestAnswers(proposed, UNPROPOSED_QUERIES / rehearsals.length)),
      examples,
    );
  }
  const shares = { hiddenShare: typical[0].hiddenShare, missingRate };
  // A judge's score is already the logarithm of a rate, which serves where too few candidates are hidden facts.
  const unfitted = all[0].setup.judge && ({ basis: 'held-out', curve: shiftedCurve(0), ...shares } as const);
  const calibration =
    fitCalibration(examples.scores, examples.labels, shares, examples.relations) ?? unfitted;
  return calibration && { calibration, quality: ranks.flat().length > 0 ? qualityOf(ranks.flat()) : null };
}

/** For a score that is a log-odds already, but for `shift`. */
export function shiftedCurve(shift: number): LogOddsCurve {
  const knots = [-SUREST, SUREST];
  return { knots: knots.map((logOdds) => logOdds - shift), logOdds: knots, offsets: [] };
}

export type Examples = Record<'scores' | 'labels' | 'relations', number[]>;

/** One rehearsal's scorer, tried on its fold. */
export class Trial {
  private readonly fold: Fold;
  private readonly scorer: Scorer;
  private readonly visible: Runs;
  private readonly asking: Int32Array;
  private readonly options: TrialOptions;
  /** A judge scores a fact from one end, and was taught on the hidden facts of all but the reserved queries. */
  private readonly isJudge: boolean;

  constructor({ fold, setup }: Rehearsal, options: TrialOptions) {
    this.fold = fold;
    this.scorer = openScorer({ ...setup, rules: options.rules });
    this.visible = new Runs(fold.visible);
    this.asking = askingSteps(fold.visible);
    this.options = options;
    this.isJudge = setup.judge !== undefined;
  }

  /** Scores facts, and marks the hidden ones among them. */
  mark(triples: Int32Array, { scores, labels, relations }: Examples): void {
    for (const [fact, score] of this.scorer.scoreFacts(triples).entries()) {
      const [subject, relation, object] = triples.subarray(3 * fact, 3 * fact + 3);
      scores.push(score);
      labels.push(Number(hasEdge(this.fold.hidden, subject, forward(relation), object)));
      relations.push(relation);
    }
  }

  /** An entity that lost all its facts to the fold could not have been asked about. */
  ranks(queries: number): number[] {
    const { visible, hidden } = this.fold;
    const askable = filterTriples(
      triplesOf(hidden),
      (subject, _, object) => degreeOf(visible, subject) * degreeOf(visible, object) > 0,
    );
    const sought = new Runs(buildAdjacency(askable, visible.entityCount, visible.relationCount));
    const filters = [this.visible, new Runs(hidden)];
    return Array.from(this.sample(sought, queries, this.isJudge ? isReserved : () => true), (run) =>
      rankRun(this.scorer, sought, run, filters),
    ).flat();
  }

  /** What `complete` would score. */
  async proposals(): Promise<Int32Array> {
    const { rules, seed, executor, clock } = this.options;
    const drawn = await clock.attempt(STAGE_ENDS.calibration, (signal) =>
      drawCandidates(this.fold.visible, rules, { seed, executor, signal }),
    );
    return drawn ?? new Int32Array();
  }

  /** The best answers to some queries of the relations that have few proposals, chosen blind to the hidden facts. */
  bestAnswers(proposed: Int32Array, queries: number): Int32Array {
    const { visible, asking } = this;
    const counts = new Int32Array(asking.length);
    for (let at = 1; at < proposed.length; at += 3) counts[proposed[at]]++;
    const isWanted = (_source: number, step: number): boolean =>
      (!this.isJudge || asking[relationOf(step)] === step) && counts[relationOf(step)] < FEWEST_PROPOSALS;
    const triples: number[] = [];
    for (const run of this.sample(visible, queries, isWanted)) {
      const [source, step] = [visible.owners[run], visible.steps[run]];
      const best = new Best(UNPROPOSED_ANSWERS);
      for (const [entity, score] of this.scorer.scoreAnswers(source, step).entries()) {
        if (score > best.floor && !hasEdge(visible.adjacency, source, step, entity))
          best.offer(entity, score);
      }
      for (const answer of best.items) {
        triples.push(...tripleOf(source, step, answer));
      }
    }
    return Int32Array.from(triples);
  }

  private *sample(
    runs: Runs,
    count: number,
    isWanted: (source: number, step: number) => boolean,
  ): Generator<number> {
    const { seed, clock } = this.options;
    const wanted = [...runs.steps.keys()].filter((run) => isWanted(runs.owners[run], runs.steps[run]));
    for (const [done, run] of new Random(seed).shuffle(wanted).slice(0, count).entries()) {
      if (done >= FEWEST_RANKED && clock.isPast(STAGE_ENDS.calibration)) return;
      yield run;
    }
  }
}
