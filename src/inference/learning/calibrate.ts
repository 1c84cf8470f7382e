import { runJob } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { degreeOf, relationOf } from '../../graph/adjacency.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { type Calibration, drawCandidates, fitCalibration } from '../calibration.ts';
import { type Quality, qualityOf } from '../evaluation/ranks.ts';
import { Runs } from '../evidence/runs.ts';
import { type Examples, shiftedCurve } from '../log-odds-curve.ts';
import { askingSteps } from '../model/query-scorer.ts';
import { type Candidates, candidatesByQuery, sampleCandidates } from './candidates.ts';
import { STAGE_ENDS } from './clock.ts';
import { isReserved, typicalFolds } from './folds.ts';
import type { Context } from './options.ts';
import trialJob, { type Rehearsal, type TrialResult, type TrialTask } from './trial.job.ts';

const ENOUGH_HIDDEN = 1500;
/** Even when time is up, this many of the hidden facts that were proposed are scored. */
const FEWEST_HIDDEN = 100;
const RANKED_QUERIES = 1000;
/** A relation for which rules propose fewer facts than this is calibrated on the scorer's own best answers too. */
const FEWEST_PROPOSALS = 20;
const UNPROPOSED_QUERIES = 400;
const QUERIES_PER_TASK = 200;

const hiddenAmong = (queries: readonly Candidates[]): number =>
  queries.reduce((sum, { hidden }) => sum + hidden, 0);

/**
 * Tries the scorer on the hidden facts, to turn its scores into probabilities and to say how good it is. A judge
 * is too small to learn them by heart, so all calibrate it; only those that it never saw speak for its quality.
 */
export async function calibrate(
  all: readonly Rehearsal[],
  rules: RuleSet,
  missingRate: number,
  context: Context,
): Promise<{ calibration: Calibration; quality: Quality | null } | undefined> {
  const typical = typicalFolds(all.map(({ fold }) => fold));
  const rehearsals = all.filter(({ fold }) => typical.includes(fold));
  const tasks = planTrials(rehearsals, await propose(rehearsals, rules, context), new Random(context.seed));
  const results: TrialResult[] = [];
  for await (const result of runJob(
    trialJob,
    { rehearsals, rules },
    inTime(tasks, context),
    context.executor,
  )) {
    results.push(result);
    context.onProgress?.({ stage: 'Calibrating', done: results.length, total: tasks.length });
  }

  const joined = (field: keyof Examples): number[] => results.flatMap(({ examples }) => examples[field]);
  const examples = {
    scores: joined('scores'),
    labels: joined('labels'),
    relations: joined('relations'),
    weights: joined('weights'),
  };
  const shares = { hiddenShare: typical[0].hiddenShare, missingRate };
  // A judge's score is already the logarithm of a rate, which serves where too few candidates are hidden facts.
  const unfitted = all[0].setup.judge && ({ basis: 'held-out', curve: shiftedCurve(0), ...shares } as const);
  const calibration = fitCalibration(examples, shares) ?? unfitted;
  const ranks = results.flatMap((result) => result.ranks);
  return calibration && { calibration, quality: ranks.length > 0 ? qualityOf(ranks) : null };
}

/** What `complete` would score, for the first rehearsals: as many as it takes to meet enough hidden facts. */
async function propose(
  rehearsals: readonly Rehearsal[],
  rules: RuleSet,
  { seed, executor, clock }: Context,
): Promise<Candidates[][]> {
  const byFold: Candidates[][] = [];
  for (const { fold } of rehearsals) {
    if (hiddenAmong(byFold.flat()) >= ENOUGH_HIDDEN) break;
    const proposals = await clock.attempt(STAGE_ENDS.calibration, (signal) =>
      drawCandidates(fold.visible, rules, { seed, executor, signal }),
    );
    byFold.push(proposals ? candidatesByQuery(fold, proposals, rules) : []);
  }
  return byFold;
}

/** Each task is a fair sample of its rehearsal's queries, so the trials can stop after any of them. */
function planTrials(
  rehearsals: readonly Rehearsal[],
  candidates: Candidates[][],
  random: Random,
): TrialTask[] {
  const sampled = sampleCandidates(candidates, random);
  const some = (runs: number[], total: number): number[] =>
    random.shuffle(runs).slice(0, total / rehearsals.length);
  return rehearsals.flatMap((own, rehearsal) => {
    const ranked = some(rankableRuns(own), RANKED_QUERIES);
    const proposed = random.shuffle(sampled[rehearsal] ?? []);
    const unproposed =
      rehearsal < candidates.length
        ? some(unproposedRuns(own, candidates[rehearsal]), UNPROPOSED_QUERIES)
        : [];
    const count = Math.ceil((ranked.length + proposed.length + unproposed.length) / QUERIES_PER_TASK);
    return Array.from({ length: count }, (_, task) => {
      const isOwn = (_query: unknown, place: number): boolean => place % count === task;
      return {
        rehearsal,
        ranked: ranked.filter(isOwn),
        proposed: proposed.filter(isOwn),
        unproposed: unproposed.filter(isOwn),
      };
    });
  });
}

/** A judge was taught on the hidden facts of all but the reserved queries. */
function rankableRuns({ fold, setup }: Rehearsal): number[] {
  const hidden = new Runs(fold.hidden);
  const { owners, steps } = hidden;
  const isVisible = (entity: number): boolean => degreeOf(fold.visible, entity) > 0;
  return [...steps.keys()].filter(
    (run) =>
      (!setup.judge || isReserved(owners[run], steps[run], fold.turn)) &&
      isVisible(owners[run]) &&
      hidden.targets(run).some(isVisible),
  );
}

/** The queries of the relations that have few proposals. A judge scores a fact from one end only. */
function unproposedRuns({ fold, setup }: Rehearsal, candidates: readonly Candidates[]): number[] {
  const asking = askingSteps(fold.visible);
  const counts = new Int32Array(asking.length);
  for (const { step, targets } of candidates) counts[relationOf(step)] += targets.length;
  const { steps } = new Runs(fold.visible);
  return [...steps.keys()].filter((run) => {
    const relation = relationOf(steps[run]);
    return counts[relation] < FEWEST_PROPOSALS && (!setup.judge || asking[relation] === steps[run]);
  });
}

function* inTime(tasks: readonly TrialTask[], { clock }: Context): Generator<TrialTask> {
  let owed = Math.min(FEWEST_HIDDEN, hiddenAmong(tasks.flatMap(({ proposed }) => proposed)));
  for (const [done, task] of tasks.entries()) {
    if (done > 0 && owed <= 0 && clock.isPast(STAGE_ENDS.calibration)) return;
    owed -= hiddenAmong(task.proposed);
    yield task;
  }
}
