import type { RunOptions } from '../../core/executor.ts';
import type { Graph } from '../../graph/graph.ts';
import { type GivenRule, withGivenRules } from '../../rules/given.ts';
import { mineRuleSet } from '../../rules/mine.ts';
import type { Proposals } from '../../rules/propose.ts';
import { packRules } from '../../rules/rule-set.ts';
import type { CountedRules } from './explainer.ts';

/** An entry for each proposed fact. */
export interface Judgements {
  readonly probabilities: Float64Array;
  /** Orders facts of equal probability. */
  readonly scores: Float32Array;
  /** 1 where the probability is a model's, 0 where it is a rule's confidence. */
  readonly calibrated: Uint8Array;
}

/** What proposes facts for a graph, and what judges them. */
export interface Reasoning {
  /** Its relations are numbered as those of `counted`. */
  readonly graph: Graph;
  readonly counted: CountedRules;
  /** Replaces the rules' confidence in `judgements` wherever a model knows better. */
  readonly judge?: (proposals: Proposals, judgements: Judgements) => Promise<void>;
  readonly notes: readonly string[];
}

export function givenRules(rules: readonly GivenRule[], graph: Graph): CountedRules {
  return { rules: withGivenRules(packRules([]), rules, graph), graph };
}

/** The user's rules, or else mined ones, each trusted as far as its confidence. */
export async function reasonByRules(
  graph: Graph,
  options: RunOptions & { readonly rules?: readonly GivenRule[]; readonly seed?: number },
): Promise<Reasoning> {
  const { rules, seed, executor, onProgress, signal } = options;
  if (rules) return { graph, counted: givenRules(rules, graph), notes: [] };
  const mined = await mineRuleSet(graph.adjacency, { seed, executor, onProgress, signal });
  return { graph, counted: { rules: mined, graph }, notes: [] };
}
