import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Adjacency, forward, isBackward, relationOf, triplesOf } from '../../src/graph/adjacency.ts';
import { Graph } from '../../src/graph/graph.ts';
import { type Subgraph, SubgraphFinder } from '../../src/inference/network/subgraph.ts';
import { randomGraph } from './generated-graphs.ts';

const UNCAPPED = { mostNodes: Number.POSITIVE_INFINITY, mostEdges: Number.POSITIVE_INFINITY };

function factsOf({ steps }: Adjacency, { entities, facts }: Subgraph) {
  return Array.from({ length: facts.length / 3 }, (_, fact) => {
    const [from, to, edge] = facts.slice(3 * fact);
    const named = [entities[from], relationOf(steps[edge]), entities[to]];
    return String(isBackward(steps[edge]) ? named.reverse() : named);
  }).sort();
}

describe('an enclosing subgraph', () => {
  it('has the nodes, labels and facts that the definition gives', () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 3 }), (seed, hops) => {
      const { adjacency } = randomGraph(seed, 14, 2, 24);
      const triples = triplesOf(adjacency);
      const facts = Array.from({ length: triples.length / 3 }, (_, at) => [
        ...triples.subarray(3 * at, 3 * at + 3),
      ]);
      const distances = (start: number, avoided: number) => {
        const found = new Map([[start, 0]]);
        for (const [entity, distance] of found) {
          for (const [one, , other] of [...facts, ...facts.map((fact) => fact.toReversed())]) {
            if (one === entity && other !== avoided && !found.has(other) && distance < hops)
              found.set(other, distance + 1);
          }
        }
        return found;
      };
      const finder = new SubgraphFinder(adjacency, { hops, ...UNCAPPED });
      for (const link of [...facts, [0, 0, 5]].filter(([u, , v]) => u !== v)) {
        const [u, relation, v] = link;
        const [fromU, fromV] = [distances(u, v), distances(v, u)];
        const near = [...fromU.keys()].filter((entity) => fromV.has(entity));
        const inside = [u, v, ...near];
        const subgraph = finder.enclosing(u, forward(relation), v);
        const labelled = subgraph.entities.map((entity, node) => [
          entity,
          subgraph.fromSource[node],
          subgraph.fromTarget[node],
        ]);
        expect(labelled.slice(0, 2)).toEqual([
          [u, 0, 1],
          [v, 1, 0],
        ]);
        expect(labelled.slice(2).sort()).toEqual(
          near.map((entity) => [entity, fromU.get(entity), fromV.get(entity)]).sort(),
        );
        const expected = facts.filter(
          ([one, , other]) => one !== other && inside.includes(one) && inside.includes(other),
        );
        expect(factsOf(adjacency, subgraph)).toEqual(
          expected
            .map(String)
            .filter((fact) => fact !== String(link))
            .sort(),
        );
      }
    });
    fc.assert(property, { numRuns: 25 });
  });

  it('keeps the shortest paths, and their facts, when hubs would make it too large', () => {
    const graph = Graph.fromFacts([
      ...['u', 'v', ...Array(5000).keys()].map((member) => ({
        subject: `${member}`,
        relation: 'in',
        object: 'hub',
      })),
      ...['u', 'v'].map((subject) => ({ subject, relation: 'knows', object: 'friend' })),
    ]);
    const finder = new SubgraphFinder(graph.adjacency, { hops: 3, mostNodes: 2, mostEdges: 100 });
    const subgraph = finder.enclosing(graph.entities.id('u'), 0, graph.entities.id('v'));
    expect(subgraph.entities.map((entity) => graph.entities.name(entity)).sort()).toEqual([
      'friend',
      'hub',
      'u',
      'v',
    ]);
    expect(factsOf(graph.adjacency, subgraph)).toHaveLength(4);
  });
});
