import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LimitError, UsageError } from '../../src/core/errors.ts';
import { Random } from '../../src/core/random.ts';
import { buildAdjacency } from '../../src/graph/adjacency.ts';
import { threads } from '../../src/io/worker-pool.ts';
import { mergeCandidates } from '../../src/rules/candidates.ts';
import { BodyCounter } from '../../src/rules/count-bodies.ts';
import { BodyFinder } from '../../src/rules/find-bodies.ts';
import { forecastCounting, forecastFinding } from '../../src/rules/forecast.ts';
import { mineRuleSet } from '../../src/rules/mine.ts';
import { MINING_DEFAULTS } from '../../src/rules/mine-options.ts';
import { PARALLEL, ruleAt, SAMPLED } from '../../src/rules/rule-set.ts';
import { prepareSearch } from '../../src/rules/search.ts';
import { allRules, ENTITIES, RELATIONS, smallGraphs } from './brute-force.ts';

const adjacencyOf = (triples, entities = ENTITIES, relations = RELATIONS) =>
  buildAdjacency(Int32Array.from(triples.flat()), entities, relations);
const rulesOf = (set) =>
  Array.from(set.heads, (_, at) => ruleAt(set, at)).map((rule) => ({
    ...rule,
    parallel: (rule.flags & PARALLEL) > 0,
  }));
const name = (rule) => `${rule.head} <= ${rule.steps.join(rule.parallel ? ' & ' : ' ')}`;
const lines = (rules) =>
  rules.map((rule) => `${name(rule)}: ${rule.support} ${rule.bodySize} ${rule.pcaBodySize}`).sort();

/** Relation 3 follows from the path 0, 1, 2 in six cases out of ten. */
function plantedGraph(size) {
  const random = new Random(5);
  const next = [0, 1, 2].map(() => Array.from({ length: size }, () => random.below(size)));
  return Array.from({ length: size }, (_, entity) => [
    ...next.map((targets, relation) => [entity, relation, targets[entity]]),
    ...(random.next() < 0.6 ? [[entity, 3, next[2][next[1][next[0][entity]]]]] : []),
  ]).flat();
}

describe.each(['distinct', 'any'])('mining with %s bindings', (bindings) => {
  it('finds exactly the rules that brute force finds, at any floors', async () => {
    const floors = fc.record({
      minSupport: fc.integer({ min: 1, max: 3 }),
      minConfidence: fc.constantFrom(0, 0.05, 0.25, 0.5),
      minPcaConfidence: fc.constantFrom(0, 0.5),
      minHeadCoverage: fc.constantFrom(0, 0.2),
    });
    const lengths = fc.constantFrom(1, 2, 2, 3, 3, 3, 4, ...(bindings === 'distinct' ? [5] : []));
    await fc.assert(
      fc.asyncProperty(smallGraphs, floors, lengths, async (triples, floors, maxLength) => {
        const expected = allRules(triples, maxLength, bindings === 'distinct').filter(
          ({ support, bodySize, pcaBodySize, facts }) =>
            support >= floors.minSupport &&
            support / bodySize >= floors.minConfidence &&
            support / pcaBodySize >= floors.minPcaConfidence &&
            support / facts >= floors.minHeadCoverage,
        );
        const set = await mineRuleSet(adjacencyOf(triples), { ...floors, maxLength, bindings });
        expect(lines(rulesOf(set))).toEqual(lines(expected));
        expect(set.exhaustiveLength).toBe(maxLength);
      }),
      { numRuns: 80 },
    );
  });

  it('counts exactly around hubs, and drops no rule that passes through one', async () => {
    const spokes = Array.from({ length: 60 }, (_, at) => [0, 0, at]);
    await fc.assert(
      fc.asyncProperty(smallGraphs, fc.constantFrom(0, 0.02), async (core, minConfidence) => {
        const triples = [...core, ...spokes];
        const set = await mineRuleSet(adjacencyOf(triples, 60), {
          maxLength: 2,
          minSupport: 1,
          minConfidence,
          bindings,
        });
        const expected = allRules(triples, 2, bindings === 'distinct');
        expect(lines(rulesOf(set))).toEqual(
          lines(expected.filter((rule) => rule.support / rule.bodySize >= minConfidence)),
        );
      }),
      { numRuns: 20 },
    );
  });
});

describe('mining between hubs', () => {
  const random = new Random(9);
  const skewed = (count) => Math.floor(count ** random.next()) - 1;
  const triples = Array.from({ length: 30_000 }, () => [skewed(3000), skewed(9), skewed(3000)]);
  const adjacency = adjacencyOf(triples, 3000, 9);

  it('finds the same rules when relations are numbered far apart', async () => {
    const spread = adjacencyOf(
      triples.map(([subject, relation, object]) => [subject, 7 * relation, object]),
      3000,
      63,
    );
    const counts = async (graph) => {
      const { support, bodySize } = await mineRuleSet(graph, { maxLength: 2 });
      return { support, bodySize };
    };
    expect(await counts(spread)).toEqual(await counts(adjacency));
  });

  it.each([true, false])('forecasts its work to within a factor of two, with parallel %s', (parallel) => {
    const search = prepareSearch(adjacency, MINING_DEFAULTS, true, 1);
    const [finder, counter] = [new BodyFinder(search), new BodyCounter(search)];
    const shape = { length: 2, parallel };
    const relations = [0, 1, 2, 3, 4, 5, 6, 7];
    const found = relations.map((relation) => finder.find(relation, shape, Infinity));
    const { candidates } = mergeCandidates(search, shape, relations, found);
    const counted = candidates.map((candidate) => counter.count(candidate, Infinity));
    const workOf = (results) => results.reduce((sum, { work }) => sum + work, 0);
    const ratios = [
      forecastFinding(search, shape) / workOf(found),
      forecastCounting(search, candidates) / workOf(counted),
    ];
    for (const ratio of ratios) expect(Math.abs(Math.log2(ratio))).toBeLessThan(1);
  });

  it('refuses, before it begins, a search whose degrees are modest but whose paths are not', async () => {
    const dense = Array.from({ length: 100_000 }, () => [
      random.below(40),
      random.below(400),
      random.below(40),
    ]);
    const onProgress = () => expect.unreachable();
    await expect(mineRuleSet(adjacencyOf(dense, 40, 400), { onProgress })).rejects.toThrow(LimitError);
  });

  it('loses no rule to the bound on body size', async () => {
    const unbounded = rulesOf(await mineRuleSet(adjacency, { maxLength: 2, minConfidence: 0 }));
    const bounded = rulesOf(await mineRuleSet(adjacency, { maxLength: 2, minConfidence: 0.02 }));
    expect(bounded.filter(({ steps, parallel }) => steps.length === 2 && !parallel).length).toBeGreaterThan(
      10,
    );
    expect(lines(bounded)).toEqual(lines(unbounded.filter(({ confidence }) => confidence >= 0.02)));
  });
});

describe('mining within a budget', () => {
  const adjacency = adjacencyOf(plantedGraph(20_000), 20_000, 4);

  it('estimates what it cannot count, and says so', async () => {
    const planted = (set) => rulesOf(set).find((rule) => name(rule) === '3 <= 0 2 4');
    const sampled = await mineRuleSet(adjacency, { work: 400_000 });
    const exact = planted(await mineRuleSet(adjacency));
    expect(sampled.exhaustiveLength).toBe(2);
    expect([planted(sampled).flags, exact.flags]).toEqual([SAMPLED, 0]);
    expect(planted(sampled).confidence).toBeCloseTo(exact.confidence, 1);
    expect(planted(sampled).bodySize / exact.bodySize).toBeCloseTo(1, 1);
  });

  it('gives the same rules on threads, and others for another seed', async () => {
    const alone = rulesOf(await mineRuleSet(adjacency, { work: 400_000 }));
    expect(rulesOf(await mineRuleSet(adjacency, { work: 400_000, executor: threads(2) }))).toEqual(alone);
    expect(rulesOf(await mineRuleSet(adjacency, { work: 400_000, seed: 2 }))).not.toEqual(alone);
  });

  it('refuses wrong options and bodies past the limit', async () => {
    await expect(mineRuleSet(adjacency, { minConfidence: 5 })).rejects.toThrow(UsageError);
    await expect(mineRuleSet(adjacency, { maxLength: 0 })).rejects.toThrow(UsageError);
    await expect(mineRuleSet(adjacency, { maxLength: 50 })).rejects.toThrow(UsageError);
  });
});
