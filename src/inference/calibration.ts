import { UsageError } from '../core/errors.ts';
import type { RunOptions } from '../core/executor.ts';
import type { Adjacency } from '../graph/adjacency.ts';
import { type Proposals, proposeFacts } from '../rules/propose.ts';
import type { RuleSet } from '../rules/rule-set.ts';
import { type Examples, fitLogOdds, type LogOddsCurve, logOddsAt, sigmoid } from './log-odds-curve.ts';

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

/** The candidates that `complete` would score; in a large graph, for a sample of the subjects. */
export function drawCandidates(
  visible: Adjacency,
  rules: RuleSet,
  options: RunOptions & { readonly seed?: number } = {},
): Promise<Proposals> {
  const share = Math.min(1, FACTS_IN_SAMPLE / (visible.steps.length / 2));
  return proposeFacts(visible, rules, { ...options, share, queries: queryBudget(visible) });
}

const positivesOf = ({ labels }: Examples): number => labels.reduce((sum, label) => sum + label, 0);

/** Fits p, the chance that a candidate is a hidden fact (1). Undefined if too few are. */
export function fitCalibration(candidates: Examples, shares: HeldOutShares): Calibration | undefined {
  if (positivesOf(candidates) < FEWEST_EXAMPLES) return undefined;
  return { basis: 'held-out', curve: fitLogOdds(candidates), ...shares };
}

/** Fits the chance that a fact is true (1). Undefined if true or false examples are too rare. */
export function fitLabelled(examples: Examples): Calibration | undefined {
  const positives = positivesOf(examples);
  if (Math.min(positives, examples.labels.length - positives) < FEWEST_EXAMPLES) return undefined;
  return { basis: 'labelled', curve: fitLogOdds(examples) };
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
