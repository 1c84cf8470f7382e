import { type Adjacency, factCount, relationOf } from '../../graph/adjacency.ts';
import { mineRuleSet } from '../../rules/mine.ts';
import { LEAST_CONFIDENCE } from '../../rules/propose.ts';
import { GIVEN, packRules, type RuleSet, ruleAt, rulesByHead } from '../../rules/rule-set.ts';
import { LEAST_HITS } from '../evidence/path-records.ts';
import { type PathTree, ruleTree } from '../evidence/path-trees.ts';
import { STAGE_ENDS } from './clock.ts';
import type { Context } from './options.ts';

/** A rule far too weak to propose a fact can still tell one candidate from another. */
const LEAST_TELLING_CONFIDENCE = 0.001;
const WORK_PER_FACT = 20_000;
const MOST_WORK = 3e9;
const MOST_RULES_PER_RELATION = 3000;

/** Mines the rules that are evidence. Where time runs out, the short ones have to do. */
export async function mineEvidence(
  adjacency: Adjacency,
  { seed, clock, executor, onProgress }: Context,
): Promise<RuleSet> {
  const options = {
    minSupport: LEAST_HITS,
    minConfidence: LEAST_TELLING_CONFIDENCE,
    seed,
    executor,
    onProgress,
  };
  const work = Math.min(MOST_WORK, WORK_PER_FACT * factCount(adjacency));
  const mined = await clock.attempt(STAGE_ENDS.rules, (signal) =>
    mineRuleSet(adjacency, { ...options, maxLength: longestBody(adjacency), work, signal }),
  );
  return mined ?? mineRuleSet(adjacency, { ...options, maxLength: 2 });
}

/** Long bodies pay where relations are few and entities have few facts, as in a wordnet. */
function longestBody(adjacency: Adjacency): number {
  return adjacency.relationCount <= 20 && factCount(adjacency) < 4 * adjacency.entityCount ? 5 : 3;
}

/** The rules that are strong enough to propose facts, and to be shown as reasons. */
export function statedRules(mined: RuleSet): RuleSet {
  return packRules(
    [...mined.heads.keys()]
      .filter((rule) => mined.confidence[rule] >= LEAST_CONFIDENCE || mined.flags[rule] & GIVEN)
      .map((rule) => ruleAt(mined, rule)),
  );
}

/** [steps] */
export function pathTrees(rules: RuleSet, relationCount: number): PathTree[] {
  const byHead = rulesByHead(rules, relationCount).map((own) => own.slice(0, MOST_RULES_PER_RELATION));
  return Array.from({ length: 2 * relationCount }, (_, step) =>
    ruleTree(rules, byHead[relationOf(step)], step),
  );
}
