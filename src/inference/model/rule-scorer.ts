import { type Adjacency, hasEdge, isBackward, relationOf } from '../../graph/adjacency.ts';
import { groundBody } from '../../rules/ground.ts';
import { reversedBody } from '../../rules/rule.ts';
import { bodyOf, PARALLEL, type RuleSet, rulesByHead } from '../../rules/rule-set.ts';
import { type RuleTree, ruleTree } from '../evidence/path-trees.ts';
import { PathWalk } from '../evidence/path-walk.ts';
import { Runs } from '../evidence/runs.ts';
import type { ScoreParts, Scorer } from './scorer.ts';

/** Scores a fact by the confidence of the strongest rule that concludes it, or 0. */
export class RuleScorer implements Scorer {
  private readonly set: RuleSet;
  private readonly runs: Runs;
  private readonly walk: PathWalk;
  /** [relations]: the strongest first. */
  private readonly byHead: number[][];
  /** [rules]: each one's place in that order. */
  private readonly places: Int32Array;
  private readonly trees: RuleTree[] = [];
  private readonly answers: Float32Array;

  constructor(adjacency: Adjacency, set: RuleSet) {
    this.set = set;
    this.runs = new Runs(adjacency);
    this.walk = new PathWalk(this.runs);
    this.byHead = rulesByHead(set, adjacency.relationCount);
    this.places = new Int32Array(set.heads.length);
    for (const rules of this.byHead) for (const [place, rule] of rules.entries()) this.places[rule] = place;
    this.answers = new Float32Array(adjacency.entityCount);
  }

  scoreAnswers(source: number, step: number): Float32Array {
    const answers = this.answers.fill(0);
    this.conclude(source, step, (rule, answer) => {
      answers[answer] ||= this.set.confidence[rule];
    });
    return answers;
  }

  scoreFacts(triples: Int32Array): Float32Array {
    return new Float32Array(triples.length / 3).map((_, fact) =>
      this.confidence(triples[3 * fact], triples[3 * fact + 1], triples[3 * fact + 2]),
    );
  }

  splitScore(subject: number, relation: number, object: number): ScoreParts {
    const rules = Math.fround(this.confidence(subject, relation, object));
    return { base: 0, rules, network: 0, bias: 0, embeddings: 0, structure: 0 };
  }

  confidence(subject: number, relation: number, object: number): number {
    const { set, runs } = this;
    const rule = this.byHead[relation].find((one) =>
      groundBody(runs.adjacency, bodyOf(set, one), subject, object),
    );
    return rule === undefined ? 0 : set.confidence[rule];
  }

  /** Names every answer of every rule that fires for a query, the strongest rule first. */
  conclude(source: number, step: number, take: (rule: number, answer: number) => void): void {
    const { set, walk, runs, places } = this;
    const rules = this.byHead[relationOf(step)];
    this.trees[step] ??= ruleTree(set, rules, step);
    const tree = this.trees[step];
    walk.walk(tree, source);
    const fired = [
      ...Array.from(walk.fired.touched.subarray(0, walk.fired.count), (node) => ({
        rule: tree.rules[node],
        node,
      })),
      ...rules.filter((rule) => set.flags[rule] & PARALLEL).map((rule) => ({ rule, node: -1 })),
    ].filter(({ rule }) => rule >= 0);
    for (const { rule, node } of fired.sort((a, b) => places[a.rule] - places[b.rule])) {
      if (node >= 0) {
        const { count, entities } = walk.collect(node);
        for (let index = 0; index < count; index++) take(rule, entities[index]);
        continue;
      }
      const [first, second] = (isBackward(step) ? reversedBody(bodyOf(set, rule)) : bodyOf(set, rule)).steps;
      for (const answer of runs.targets(runs.find(source, first))) {
        if (answer !== source && hasEdge(runs.adjacency, source, second, answer)) take(rule, answer);
      }
    }
  }
}
