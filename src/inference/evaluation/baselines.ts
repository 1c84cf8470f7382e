import { type Adjacency, reversed } from '../../graph/adjacency.ts';
import { type RuleSet, strength } from '../../rules/rule-set.ts';
import type { Runs } from '../evidence/runs.ts';
import { askingSteps, scoreByQuery } from '../model/query-scorer.ts';
import { RuleScorer } from '../model/rule-scorer.ts';
import type { Scorer } from '../model/scorer.ts';

export type Contestant = Pick<Scorer, 'scoreAnswers' | 'scoreFacts'>;

/** Each further rule counts this much of the one before, so that it does little but break ties. */
const TIE_BREAK = 0.01;

/** Answers by how often an entity already answers the relation, whatever the query's entity. */
export function popularity(runs: Runs): Contestant {
  const counts = new Float32Array(runs.adjacency.entityCount);
  return fromAnswers(runs.adjacency, (_source, step) => {
    counts.fill(0);
    for (const run of runs.ofStep(reversed(step))) counts[runs.owners[run]] = runs.size(run);
    return counts;
  });
}

/** Answers by the strongest rule, then by the next, as AnyBURL does. */
export function rulesOnly(adjacency: Adjacency, rules: RuleSet): Contestant {
  const scorer = new RuleScorer(adjacency, rules);
  const scores = new Float32Array(adjacency.entityCount);
  const weights = new Float32Array(adjacency.entityCount);
  return fromAnswers(adjacency, (source, step) => {
    scores.fill(0);
    weights.fill(1);
    scorer.conclude(source, step, (rule, answer) => {
      scores[answer] += weights[answer] * strength(rules, rule);
      weights[answer] = weights[answer] > TIE_BREAK ** 4 ? weights[answer] * TIE_BREAK : 0;
    });
    return scores;
  });
}

function fromAnswers(adjacency: Adjacency, scoreAnswers: Scorer['scoreAnswers']): Contestant {
  const asking = askingSteps(adjacency);
  const scoreFacts = (triples: Int32Array): Float32Array =>
    scoreByQuery(triples, asking, (source, step, targets) => {
      const scores = scoreAnswers(source, step);
      return targets.map((target) => scores[target]);
    });
  return { scoreAnswers, scoreFacts };
}
