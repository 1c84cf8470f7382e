import type { Feature, Graph } from '../../graph/graph.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import type { StepComparisons } from '../bias/comparison.ts';
import type { Basis, Calibration } from '../calibration.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import type { Quality } from '../evaluation/ranks.ts';
import type { Network } from '../network/train.ts';
import type { Judge } from './judge.ts';
import type { Part } from './scorer.ts';

export const METHODS = ['default', 'paper'] as const;
export type Method = (typeof METHODS)[number];

/** What `learn` reports. */
export interface Summary {
  readonly method: Method;
  readonly facts: number;
  readonly entities: number;
  readonly relations: number;
  readonly rules: number;
  /** The kinds of evidence that the model uses. */
  readonly parts: readonly Part[];
  readonly basis: Basis;
  /** Filtered ranks of facts that were hidden from it; null where there was too little to learn from. */
  readonly heldOut: Quality | null;
  /** Whether the budget or an interruption cut the learning short. */
  readonly stoppedEarly: boolean;
  /** What the user should know, in sentences. */
  readonly notes: readonly string[];
}

/** All but the graph is plain data, with relations numbered as in that graph. */
export interface Model {
  readonly method: Method;
  /** The graph that it learned from, and applies to unless it is given another. */
  readonly graph: Graph;
  /** Those given beside the graph's own. */
  readonly features: readonly Feature[];
  /** The rules that propose facts and explain them. */
  readonly rules: RuleSet;
  /** The default method's scorer. With neither this nor a network, a score is a rule's confidence. */
  readonly judge?: Judge;
  /** The paper's scorer, or one of the judge's witnesses. */
  readonly network?: Network;
  /** Which features the judge compares for each step. Absent where the scorer takes no features. */
  readonly comparisons?: readonly StepComparisons[];
  readonly embeddings?: Embeddings;
  /** `heldOut` is there whenever a scorer was learned. `labelled` is for `check` and `evaluate`. */
  readonly calibrations: { readonly heldOut?: Calibration; readonly labelled?: Calibration };
  readonly summary: Summary;
}
