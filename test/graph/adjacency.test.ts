import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildAdjacency, hasEdge, triplesOf } from '../../src/graph/adjacency.ts';

test('holds each distinct fact once, in both directions', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(4), fc.nat(1), fc.nat(4)), { maxLength: 30 }), (facts) => {
      const adjacency = buildAdjacency(Int32Array.from(facts.flat()), 5, 2);
      const distinct = [...new Set(facts.map(String))].sort();
      expect(String(triplesOf(adjacency))).toBe(distinct.join());
      for (let at = 0; at < 50; at++) {
        const [subject, relation, object] = [at % 5, Math.floor(at / 25), Math.floor(at / 5) % 5];
        const held = distinct.includes(String([subject, relation, object]));
        expect(hasEdge(adjacency, subject, 2 * relation, object)).toBe(held);
        expect(hasEdge(adjacency, object, 2 * relation + 1, subject)).toBe(held);
      }
    }),
  );
});

test("sorts a hub's edges, with the largest relation there can be", () => {
  const facts = Array.from({ length: 200 }, (_, at) => [0, at % 2 ? 999_999 : 0, (at * 37) % 100]);
  const sorted = facts.slice(0, 100).sort((a, b) => a[1] - b[1] || a[2] - b[2]);
  expect([...triplesOf(buildAdjacency(Int32Array.from(facts.flat()), 100, 1e6))]).toEqual(sorted.flat());
});
