import type { RuleSet } from '../../rules/rule-set.ts';
import type { Grounds } from '../evidence/evidence.ts';
import type { Judge } from './judge.ts';
import { JudgeScorer } from './judge-scorer.ts';
import { RuleScorer } from './rule-scorer.ts';
import type { Scorer } from './scorer.ts';

/** All that scoring on one graph needs, as plain data that can be sent to a worker. */
export interface ScorerSetup extends Pick<Grounds, 'adjacency' | 'learned' | 'described' | 'embeddings'> {
  readonly rules: RuleSet;
  readonly judge?: Judge;
}

export function openScorer(setup: ScorerSetup): Scorer {
  return setup.judge ? new JudgeScorer(setup.judge, setup) : new RuleScorer(setup.adjacency, setup.rules);
}
