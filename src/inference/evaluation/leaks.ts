import { type Adjacency, forward, hasEdge, isBackward } from '../../graph/adjacency.ts';
import { bodyOf, type RuleSet, strength } from '../../rules/rule-set.ts';

/** Test facts that the graph gives away. Each is counted once, under the first heading that fits. */
export interface Leaks {
  /** The graph holds the fact itself. */
  readonly known: number;
  /** It holds the fact reversed, by the same relation or an inverse one. */
  readonly inverse: number;
  /** It holds the same pair under a relation that nearly always implies this one. */
  readonly duplicate: number;
}

const GIVEAWAY_CONFIDENCE = 0.8;

export function countLeaks(triples: Int32Array, adjacency: Adjacency, rules: RuleSet): Leaks {
  const giveaways = Array.from({ length: adjacency.relationCount }, (): number[] => []);
  for (const [rule, head] of rules.heads.entries()) {
    if (strength(rules, rule) < GIVEAWAY_CONFIDENCE) continue;
    const { steps } = bodyOf(rules, rule);
    if (steps.length === 1) giveaways[head].push(steps[0]);
  }
  const leaks = { known: 0, inverse: 0, duplicate: 0 };
  for (let at = 0; at < triples.length; at += 3) {
    const [subject, relation, object] = triples.subarray(at, at + 3);
    const holds = (step: number): boolean => hasEdge(adjacency, subject, step, object);
    const held = giveaways[relation].filter(holds);
    if (holds(forward(relation))) leaks.known++;
    else if (held.some(isBackward)) leaks.inverse++;
    else if (held.length > 0) leaks.duplicate++;
  }
  return leaks;
}
