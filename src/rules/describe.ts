import { isBackward, relationOf } from '../graph/adjacency.ts';
import { type Graph, requireGraph } from '../graph/graph.ts';
import { functionalStep, relationSize, stepIndexOf } from '../graph/step-index.ts';
import { mineRuleSet } from './mine.ts';
import type { MiningOptions } from './mine-options.ts';
import { atomsOf, type Rule, ruleText, spelled } from './rule.ts';
import { bodyOf, type RuleSet, SAMPLED } from './rule-set.ts';

/** Gives the rules of a set their names, one at a time. `graph` is the one that they were counted on. */
export function ruleDescriber(set: RuleSet, graph: Graph): (rule: number) => Rule {
  const index = stepIndexOf(graph.adjacency);
  const spellings = new Map(graph.relations.all.map((name) => [name, spelled(name)]));
  const spell = (name: string): string => spellings.get(name) ?? name;
  return (rule) => {
    const { steps, parallel } = bodyOf(set, rule);
    const links = steps.map((step) => ({
      relation: graph.relations.name(relationOf(step)),
      backward: isBackward(step),
    }));
    const relation = set.heads[rule];
    const head = graph.relations.name(relation);
    const body = atomsOf(links, parallel);
    const support = set.support[rule];
    const supportOver = (size: number): number | null => (size > 0 ? Math.min(1, support / size) : null);
    return {
      rule: ruleText(head, body, spell),
      head,
      body,
      support,
      bodySize: set.bodySize[rule],
      confidence: set.confidence[rule],
      pcaConfidence: supportOver(set.pcaBodySize[rule]),
      pcaSide: isBackward(functionalStep(index, relation)) ? 'Y' : 'X',
      headCoverage: supportOver(relationSize(index, relation)),
      exact: (set.flags[rule] & SAMPLED) === 0,
    };
  };
}

/** Every closed-path rule of the graph that passes the floors, the most confident first. */
export async function mineRules(graph: Graph, options: MiningOptions = {}): Promise<Rule[]> {
  requireGraph(graph);
  const set = await mineRuleSet(graph.adjacency, options);
  const describe = ruleDescriber(set, graph);
  return Array.from(set.heads, (_, rule) => describe(rule));
}
