import { forward, reversed } from '../../graph/adjacency.ts';
import { reversedBody } from '../../rules/rule.ts';
import { bodyOf, type RuleSet } from '../../rules/rule-set.ts';

/** The bodies of one step's rules as a prefix tree, in preorder. Node 0 is the root; children rise by step. */
export interface PathTree {
  /** [nodes]: the step that leads to each. */
  readonly steps: Int32Array;
  /** [nodes]: where each one's subtree ends. */
  readonly ends: Int32Array;
}

export interface RuleTree extends PathTree {
  /** [nodes]: the rule whose body ends at each, or -1. */
  readonly rules: Int32Array;
}

interface Branch {
  rule: number;
  readonly children: Map<number, Branch>;
}

/** The tree of those of a relation's `rules` that are paths, for the queries by one of its two steps. */
export function ruleTree(set: RuleSet, rules: readonly number[], step: number): RuleTree {
  const root: Branch = { rule: -1, children: new Map() };
  for (const rule of rules) {
    const body = bodyOf(set, rule);
    if (body.parallel) continue;
    let branch = root;
    for (const next of (step === reversed(forward(set.heads[rule])) ? reversedBody(body) : body).steps) {
      const child = branch.children.get(next) ?? { rule: -1, children: new Map() };
      branch.children.set(next, child);
      branch = child;
    }
    branch.rule = rule;
  }
  const nodes: { step: number; rule: number; end: number }[] = [];
  const list = (arrival: number, { rule, children }: Branch): void => {
    const node = { step: arrival, rule, end: 0 };
    nodes.push(node);
    for (const [next, child] of [...children].sort(([a], [b]) => a - b)) list(next, child);
    node.end = nodes.length;
  };
  list(0, root);
  return {
    steps: Int32Array.from(nodes, (node) => node.step),
    ends: Int32Array.from(nodes, (node) => node.end),
    rules: Int32Array.from(nodes, (node) => node.rule),
  };
}
