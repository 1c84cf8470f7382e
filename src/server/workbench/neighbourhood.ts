import { type Adjacency, degreeOf, isBackward, relationOf } from '../../graph/adjacency.ts';
import type { Fact, Graph } from '../../graph/graph.ts';

/** A graph within both sizes is drawn whole. */
const WHOLE = { entities: 70, facts: 160 };
/** What can be read at a glance of a larger one. */
const PART = { entities: 26, facts: 56 };
/** Other entities around the paths behind a fact, which need most of the room themselves. */
const BYSTANDERS = 7;

function busiestEntity(adjacency: Adjacency): number {
  let busiest = 0;
  for (let entity = 1; entity < adjacency.entityCount; entity++) {
    if (degreeOf(adjacency, entity) > degreeOf(adjacency, busiest)) busiest = entity;
  }
  return busiest;
}

/** An entity's edges, taking one of each relation in turn, so that a hub shows its variety first. */
function* variedEdges({ offsets, steps }: Adjacency, entity: number): Generator<number> {
  const end = offsets[entity + 1];
  let edges: number[] = [];
  for (let edge = offsets[entity]; edge < end; edge++) {
    if (edge === offsets[entity] || steps[edge] !== steps[edge - 1]) edges.push(edge);
  }
  while (edges.length > 0) {
    yield* edges;
    edges = edges.filter((edge) => edge + 1 < end && steps[edge + 1] === steps[edge]).map((edge) => edge + 1);
  }
}

/** The facts to draw: all of a small graph, else some around the named entities, or around the busiest. */
export function neighbourhood(graph: Graph, around: readonly string[]): { facts: Fact[]; whole: boolean } {
  if (graph.size <= WHOLE.facts && graph.entities.size <= WHOLE.entities) {
    return { facts: [...graph.facts()], whole: true };
  }
  const { adjacency } = graph;
  const named = around.map((name) => graph.entities.id(name)).filter((entity) => entity >= 0);
  const reached = new Set(named.length > 0 ? named : [busiestEntity(adjacency)]);
  const room = named.length > 1 ? named.length + BYSTANDERS : PART.entities;
  const facts = new Map<string, Fact>();
  const take = (entity: number, edge: number): void => {
    const step = adjacency.steps[edge];
    const target = adjacency.targets[edge];
    const [subject, object] = isBackward(step) ? [target, entity] : [entity, target];
    facts.set(`${subject} ${relationOf(step)} ${object}`, graph.fact(subject, relationOf(step), object));
    reached.add(target);
  };

  // Ring by ring, and within a ring in turns, so that one hub does not use up all the room.
  for (let ring = [...reached]; ring.length > 0; ) {
    const inside = reached.size;
    let turns = ring.map((entity) => ({ entity, edges: variedEdges(adjacency, entity) }));
    while (turns.length > 0) {
      turns = turns.filter(({ entity, edges }) => {
        const { done, value: edge } = edges.next();
        if (done || reached.size >= room || facts.size >= PART.facts) return false;
        take(entity, edge);
        return true;
      });
    }
    ring = [...reached].slice(inside);
  }
  return { facts: [...facts.values()], whole: false };
}
