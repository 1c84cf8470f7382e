import type { RuleSet } from '../../rules/rule-set.ts';
import type { Grounds } from '../evidence/evidence.ts';
import { NetworkScorer } from '../network/network-scorer.ts';
import type { Judge } from './judge.ts';
import { JudgeScorer } from './judge-scorer.ts';
import { RuleScorer } from './rule-scorer.ts';
import type { Scorer } from './scorer.ts';

/** All that scoring on one graph needs, as plain data that can be sent to a worker. */
export interface ScorerSetup extends Omit<Grounds, keyof Judge> {
  readonly rules: RuleSet;
  readonly judge?: Judge;
}

export function openScorer(setup: ScorerSetup): Scorer {
  const { adjacency, judge, network, described, embeddings, rules } = setup;
  if (judge) return new JudgeScorer(judge, setup);
  if (network && described) return new NetworkScorer(network, adjacency, described.descriptions, embeddings);
  return new RuleScorer(adjacency, rules);
}
