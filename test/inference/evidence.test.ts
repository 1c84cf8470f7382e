import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Adjacency, hasEdge } from '../../src/graph/adjacency.ts';
import { Best } from '../../src/inference/evidence/best.ts';
import { Evidence } from '../../src/inference/evidence/evidence.ts';
import { HITS, REACHED, RECORD_WIDTH, recordPaths } from '../../src/inference/evidence/path-records.ts';
import type { PathTree } from '../../src/inference/evidence/path-trees.ts';
import { PathWalk } from '../../src/inference/evidence/path-walk.ts';
import { Runs } from '../../src/inference/evidence/runs.ts';
import { pathTrees } from '../../src/inference/learning/mine-evidence.ts';
import { RuleScorer } from '../../src/inference/model/rule-scorer.ts';
import { tripleOf } from '../../src/rules/ground.ts';
import { mineRuleSet } from '../../src/rules/mine.ts';
import { randomGraph } from './generated-graphs.ts';

const entitiesOf = ({ entityCount }: Adjacency) => Array.from({ length: entityCount }, (_, entity) => entity);
const answersOf = (graph: Adjacency, source: number, step: number) =>
  entitiesOf(graph).filter((target) => hasEdge(graph, source, step, target));

/** Every path by these steps through distinct entities, with the chances of a random walk each way. */
function allPaths(graph: Adjacency, source: number, steps: number[]) {
  let paths = [{ trail: [source], end: source, flow: 1, backflow: 1 }];
  for (const step of steps) {
    paths = paths.flatMap(({ trail, end, flow, backflow }) =>
      answersOf(graph, end, step)
        .filter((next) => !trail.includes(next))
        .map((next) => ({
          trail: [...trail, next],
          end: next,
          flow: flow / answersOf(graph, end, step).length,
          backflow: backflow / answersOf(graph, next, step ^ 1).length,
        })),
    );
  }
  return paths;
}

const bodyAt = ({ steps, ends }: PathTree, node: number) =>
  [...steps].filter((_, other) => other > 0 && other <= node && node < ends[other]);

async function mined(seed: number) {
  const { adjacency } = randomGraph(seed, 12, 2, 40);
  const rules = await mineRuleSet(adjacency, { minConfidence: 0 });
  const runs = new Runs(adjacency);
  return {
    adjacency,
    rules,
    runs,
    walk: new PathWalk(runs),
    trees: pathTrees(rules, adjacency.relationCount),
  };
}

const forSeeds = (holds: (seed: number) => Promise<void>) =>
  fc.assert(fc.asyncProperty(fc.nat(), holds), { numRuns: 4 });

describe('paths', () => {
  test('a walk finds each simple path once, with its flows', () =>
    forSeeds(async (seed) => {
      const { adjacency, walk, trees } = await mined(seed);
      const tree = trees[seed % trees.length];
      walk.walk(tree, 0);
      for (let node = 1; node < tree.steps.length; node++) {
        const paths = allPaths(adjacency, 0, bodyAt(tree, node));
        expect(walk.fired.values[node]).toBe(paths.length);
        if (paths.length === 0) continue;
        const found = walk.collect(node);
        expect(found.count).toBe(new Set(paths.map(({ end }) => end)).size);
        for (const { end } of paths) {
          const own = paths.filter((path) => path.end === end);
          const place = found.entities.indexOf(end);
          expect(found.paths[place]).toBe(own.length);
          expect(found.flows[place]).toBeCloseTo(own.reduce((sum, { flow }) => sum + flow, 0));
          expect(found.backflows[place]).toBeCloseTo(own.reduce((sum, { backflow }) => sum + backflow, 0));
        }
      }
    }));

  test("a rule's record counts its pairs over the entities that have an answer", () =>
    forSeeds(async (seed) => {
      const { adjacency, runs, walk, trees } = await mined(seed);
      const step = seed % trees.length;
      const recorded = recordPaths(trees[step], step, runs, walk, false);
      expect(recorded.steps.length).toBeGreaterThan(1);
      for (let node = 1; node < recorded.steps.length; node++) {
        const body = bodyAt(recorded, node);
        const pairs = entitiesOf(adjacency)
          .filter((source) => answersOf(adjacency, source, step).length > 0 && `${body}` !== `${step}`)
          .flatMap((source) =>
            [...new Set(allPaths(adjacency, source, body).map(({ end }) => end))].map((end) =>
              hasEdge(adjacency, source, step, end),
            ),
          );
        expect(recorded.records[node * RECORD_WIDTH + REACHED]).toBe(pairs.length);
        expect(recorded.records[node * RECORD_WIDTH + HITS]).toBe(pairs.filter(Boolean).length);
      }
    }));

  test('rule confidence is the same for a query from either end as for the fact alone', () =>
    forSeeds(async (seed) => {
      const { adjacency, rules } = await mined(seed);
      const scorer = new RuleScorer(adjacency, rules);
      for (let step = 0; step < 2 * adjacency.relationCount; step++) {
        const facts = Int32Array.from(entitiesOf(adjacency).flatMap((answer) => tripleOf(1, step, answer)));
        expect(scorer.scoreAnswers(1, step)).toEqual(scorer.scoreFacts(facts));
      }
    }));
});

test('evidence is finite, shortlists no known answer, and does not depend on the queries before', () =>
  forSeeds(async (seed) => {
    const { adjacency, runs, walk, trees } = await mined(seed);
    const paths = trees.map((tree, step) => recordPaths(tree, step, runs, walk, false));
    const open = () => new Evidence({ adjacency, paths, bias: true, likeSample: false });
    const rowsOf = (evidence: Evidence, source: number, step: number) => {
      evidence.gather(source, step);
      return evidence.values.slice(0, evidence.candidates.count * evidence.width);
    };
    const used = open();
    for (const source of entitiesOf(adjacency)) {
      const step = source % trees.length;
      const rows = rowsOf(used, source, step);
      expect(rows.every(Number.isFinite)).toBe(true);
      expect(rows).toEqual(rowsOf(open(), source, step));
      expect(answersOf(adjacency, source, step).some((answer) => used.candidates.has(answer))).toBe(false);
    }
  }));

test('Best keeps what a stable sort puts first', () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: -5, max: 5 })),
      fc.integer({ min: 1, max: 6 }),
      (scores, capacity) => {
        const best = new Best(capacity);
        for (const [item, score] of scores.entries()) best.offer(item, score);
        expect(best.items).toEqual(
          [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, capacity),
        );
      },
    ),
  );
});
