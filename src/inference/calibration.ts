import { UsageError } from '../core/errors.ts';
import type { RunOptions } from '../core/executor.ts';
import type { Adjacency } from '../graph/adjacency.ts';
import { proposeFacts } from '../rules/propose.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { fitLogOdds, type LogOddsCurve, logOddsAt, sigmoid } from './log-odds-curve.ts';

/** What a probability rests on. */
export type Basis = 'held-out' | 'labelled' | 'rule-confidence';

export interface HeldOutShares {
  /** h: the share of the known facts that was hidden. */
  readonly hiddenShare: number;
  /** m: the share of the true facts that the graph is supposed to lack. */
  readonly missingRate: number;
}

/** Turns a model's scores into probabilities. Plain data. */
export type Calibration = { readonly curve: LogOddsCurve } & (
  | ({ readonly basis: 'held-out' } & HeldOutShares)
  | { readonly basis: 'labelled' }
);

export const DEFAULT_THRESHOLD = 0.5;
export const DEFAULT_MISSING_RATE = 0.1;
/** With fewer true examples than this, a curve says less than the rules' own confidence. */
export const FEWEST_EXAMPLES = 10;
/** Enough known facts that the hidden ones among their subjects' candidates fix a curve. */
const FACTS_IN_SAMPLE = 40_000;

export function requireMissingRate(rate: number): number {
  if (rate > 0 && rate < 1) return rate;
  throw new UsageError(`the missing rate must lie between 0 and 1, not ${rate}.`);
}

/** How many queries `complete` scores, which bounds its time by the size of the graph. */
export function queryBudget({ steps }: Adjacency): number {
  return Math.max(80_000, steps.length / 8);
}

/** The candidates that `complete` would score, as [facts × 3]; in a large graph, for a sample of the subjects. */
export async function drawCandidates(
  visible: Adjacency,
  rules: RuleSet,
  options: RunOptions & { readonly seed?: number } = {},
): Promise<Int32Array> {
  const share = Math.min(1, FACTS_IN_SAMPLE / (visible.steps.length / 2));
  return (await proposeFacts(visible, rules, { ...options, share, queries: queryBudget(visible) })).triples;
}

const countOf = (labels: ArrayLike<number>): number =>
  Uint8Array.from(labels).reduce((sum, label) => sum + label, 0);

/**
 * Fits p, the chance that a candidate is a hidden fact; several folds may be given end to end. `relations`
 * lets each relation have an offset. Undefined if too few candidates are hidden facts.
 */
export function fitCalibration(
  scores: ArrayLike<number>,
  isHidden: ArrayLike<number>,
  { hiddenShare, missingRate }: HeldOutShares,
  relations?: ArrayLike<number>,
): Calibration | undefined {
  requireMissingRate(missingRate);
  if (countOf(isHidden) < FEWEST_EXAMPLES) return undefined;
  return { basis: 'held-out', curve: fitLogOdds(scores, isHidden, relations), hiddenShare, missingRate };
}

/** Fits the chance that a fact is true to true (1) and false (0) examples. Undefined if either kind is too rare. */
export function fitLabelled(
  scores: ArrayLike<number>,
  labels: ArrayLike<number>,
  relations?: ArrayLike<number>,
): Calibration | undefined {
  if (Math.min(countOf(labels), labels.length - countOf(labels)) < FEWEST_EXAMPLES) return undefined;
  return { basis: 'labelled', curve: fitLogOdds(scores, labels, relations) };
}

/**
 * Held out: min(1, p / (1 - p) · m / (h · (1 - m))). For each hidden fact among the candidates there are
 * m / (h · (1 - m)) missing ones, and those are among the candidates that were not hidden.
 */
export function probabilityOf(calibration: Calibration, score: number, relation?: number): number {
  const logOdds = logOddsAt(calibration.curve, score, relation);
  if (calibration.basis === 'labelled') return sigmoid(logOdds);
  const { hiddenShare, missingRate } = calibration;
  return Math.min(1, (Math.exp(logOdds) * missingRate) / (hiddenShare * (1 - missingRate)));
}
