import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildAdjacency } from '../../src/graph/adjacency.ts';
import { Graph } from '../../src/graph/graph.ts';
import { mineRules } from '../../src/rules/describe.ts';
import { whyNoRules } from '../../src/rules/diagnose.ts';
import { numberRules } from '../../src/rules/given.ts';
import { groundBody } from '../../src/rules/ground.ts';
import { mineRuleSet } from '../../src/rules/mine.ts';
import { findProposal, proposeFacts } from '../../src/rules/propose.ts';
import { bodyOf, GIVEN, packRules, strength } from '../../src/rules/rule-set.ts';
import { ENTITIES, pairsOf, RELATIONS, smallGraphs } from './brute-force.ts';

const graphOf = (triples) =>
  Graph.fromFacts(triples.map(([s, r, o]) => ({ subject: `e${s}`, relation: `r${r}`, object: `e${o}` })));

async function mined(triples) {
  const adjacency = buildAdjacency(Int32Array.from(triples.flat()), ENTITIES, RELATIONS);
  return { adjacency, set: await mineRuleSet(adjacency, { minSupport: 1 }) };
}

describe('applying rules', () => {
  it('proposes every new conclusion once, with its strongest rule and facts that fire it', async () => {
    await fc.assert(
      fc.asyncProperty(smallGraphs, async (triples) => {
        const { adjacency, set } = await mined(triples);
        const known = new Set(triples.map(String));
        const expected = new Map();
        for (const [rule, head] of set.heads.entries()) {
          const { steps, parallel } = bodyOf(set, rule);
          for (const pair of pairsOf(triples, steps, parallel, true)) {
            const key = pair.replace(' ', `,${head},`);
            if (!known.has(key)) expected.set(key, Math.max(expected.get(key) ?? 0, strength(set, rule)));
          }
        }
        const proposals = await proposeFacts(adjacency, set);
        expect(proposals.rules.length).toBe(expected.size);
        for (const [key, best] of expected) {
          const fact = key.split(',').map(Number);
          const rule = proposals.rules[findProposal(proposals, fact)];
          const { steps, parallel } = bodyOf(set, rule);
          const facts = groundBody(adjacency, { steps, parallel }, fact[0], fact[2]);
          expect(strength(set, rule)).toBe(best);
          expect(facts.every((triple) => known.has(String(triple)))).toBe(true);
          expect(pairsOf(facts, steps, parallel, true)).toContain(`${fact[0]} ${fact[2]}`);
        }
      }),
      { numRuns: 40 },
    );
  });

  it('keeps to the caps, and counts what they leave out', async () => {
    await fc.assert(
      fc.asyncProperty(smallGraphs, async (triples) => {
        const { adjacency, set } = await mined(triples);
        const queriesOf = ({ rules, triples }) =>
          Array.from(rules, (_, at) => String(triples.subarray(3 * at, 3 * at + 2)));
        const all = queriesOf(await proposeFacts(adjacency, set));
        const capped = await proposeFacts(adjacency, set, { perSubject: 1 });
        expect(queriesOf(capped)).toEqual([...new Set(all)]);
        expect(capped.capped).toBe(new Set(all.filter((query, at) => query === all[at - 1])).size);
        const bounded = await proposeFacts(adjacency, set, { queries: 2 });
        expect(new Set(queriesOf(bounded)).size).toBe(Math.min(2, new Set(all).size));
        expect(bounded.rules.length + bounded.unscored).toBe(all.length);
      }),
      { numRuns: 30 },
    );
  });

  it('takes only its fill from a hub, so that a rule through one reaches every subject', async () => {
    const spokes = Array.from({ length: 80_000 }, (_, at) => [at + 1, 0, 0]);
    const adjacency = buildAdjacency(Int32Array.from(spokes.flat()), 80_001, 2);
    const set = packRules([{ head: 1, steps: [0, 1], flags: GIVEN, confidence: 1 }]);
    const proposals = await proposeFacts(adjacency, set, { perSubject: 2 });
    expect([proposals.rules.length, proposals.capped, proposals.unapplied]).toEqual([160_000, 80_000, 0]);
  });

  it("counts a user's rule as mining does", async () => {
    await fc.assert(
      fc.asyncProperty(smallGraphs, async (triples) => {
        const rules = await mineRules(graphOf(triples), { minSupport: 1 });
        expect(
          numberRules(rules, graphOf(triples)).map((rule) => [
            rule.support,
            rule.bodySize,
            rule.support / rule.pcaBodySize,
          ]),
        ).toEqual(rules.map((rule) => [rule.support, rule.bodySize, rule.pcaConfidence]));
      }),
      { numRuns: 30 },
    );
  });
});

describe('when no rule is found', () => {
  const ring = (length, first) =>
    Array.from({ length }, (_, at) => [first + at, at, first + ((at + 1) % length)]);
  it.each([
    [ring(3, 0), {}, '`minSupport`'],
    [[...ring(5, 0), ...ring(5, 10)], {}, 'Raise `maxLength`'],
    [
      [...ring(2, 0), ...ring(2, 10), [20, 0, 21], [22, 1, 23]],
      { minConfidence: 0.9 },
      'the best has 0.67. Lower `minConfidence`',
    ],
    [[[0, 0, 1]], {}, 'Add facts'],
  ])('the advice names what would change it', async (triples, options, advice) => {
    expect(await mineRules(graphOf(triples), options)).toEqual([]);
    expect(await whyNoRules(graphOf(triples).adjacency, options)).toContain(advice);
  });
});
