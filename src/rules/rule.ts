import { reversed } from '../graph/adjacency.ts';

/** `relation(from, to)`, between two variables. */
export interface Atom {
  readonly relation: string;
  readonly from: string;
  readonly to: string;
}

/**
 * A closed-path rule (eq. 1): where the body holds, so does `head(X, Y)`. The body's atoms lead from X through
 * A, B, … to Y, each running either way; or they are two atoms over X and Y. A count is null where a rule
 * from a file did not state it.
 */
export interface Rule {
  /** Such as `lives_in(X, Y) <= married_to(X, A), lives_in(A, Y)`. */
  readonly rule: string;
  readonly head: string;
  readonly body: readonly Atom[];
  /** The distinct pairs (X, Y) that satisfy both the body and the head. */
  readonly support: number | null;
  /** The distinct pairs that satisfy the body. */
  readonly bodySize: number | null;
  /** support / bodySize, or what the rule's author gave. */
  readonly confidence: number;
  /** As confidence, over only those pairs whose more functional side has some fact of the head relation. */
  readonly pcaConfidence: number | null;
  /** support / facts of the head relation. */
  readonly headCoverage: number | null;
  /** False where the counts are estimated from a sample. */
  readonly exact: boolean;
}

/** Whether a rule's variables must stand for different entities (as in AnyBURL) or may coincide (as in AMIE). */
export const BINDINGS = ['distinct', 'any'] as const;
export type Bindings = (typeof BINDINGS)[number];

/** A body in numbers: the steps from X to Y, or, if `parallel`, two steps that each lead from X to Y. */
export interface Body {
  readonly steps: readonly number[];
  readonly parallel: boolean;
}

/** The same body, from Y to X. Parallel steps stand in ascending order. */
export function reversedBody({ steps, parallel }: Body): Body {
  const turned = steps.map(reversed);
  return { steps: parallel ? turned.sort((a, b) => a - b) : turned.reverse(), parallel };
}
