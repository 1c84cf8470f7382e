import { type Adjacency, degreeOf, reversed } from '../../graph/adjacency.ts';

/** How far a subgraph reaches. The two caps keep the work for one link bounded on a graph with hubs. */
export interface Reach {
  readonly hops: number;
  readonly mostNodes: number;
  /** Edges looked at in one search, and at one node. */
  readonly mostEdges: number;
}

/** The surroundings of a link from u to v. Node 0 is u and node 1 is v. */
export interface Subgraph {
  /** [nodes] each: the entity, d(i, u) and d(i, v). */
  readonly entities: number[];
  readonly fromSource: number[];
  readonly fromTarget: number[];
  /** [facts × 3]: a node, the other node, and the graph's edge from the one to the other. */
  readonly facts: number[];
}

/** The subgraph of a link that has nothing around it. */
export function bareSubgraph(source: number, target: number): Subgraph {
  return { entities: [source, target], fromSource: [0, 1], fromTarget: [1, 0], facts: [] };
}

/** A breadth-first search that never enters one entity. */
class Search {
  /** [entities]: 0 where the search has not been, and at its start. */
  readonly distances: Uint8Array;
  /** The start, then the entities found, nearest first. */
  readonly queue: Int32Array;
  count = 0;

  constructor(entityCount: number) {
    this.distances = new Uint8Array(entityCount);
    this.queue = new Int32Array(entityCount);
  }

  run({ offsets, targets }: Adjacency, start: number, avoided: number, { hops, mostEdges }: Reach): void {
    const { distances, queue } = this;
    for (let index = 0; index < this.count; index++) distances[queue[index]] = 0;
    queue[0] = start;
    let count = 1;
    let allowance = mostEdges;
    for (let next = 0; next < count && distances[queue[next]] < hops; next++) {
      const entity = queue[next];
      const degree = offsets[entity + 1] - offsets[entity];
      // A hub is passed over, so that what is left of the allowance goes to the nodes that say more.
      if (next > 0 && degree > allowance / 4) continue;
      const end = offsets[entity] + Math.min(degree, mostEdges);
      if (next > 0) allowance -= degree;
      for (let edge = offsets[entity]; edge < end; edge++) {
        const other = targets[edge];
        if (distances[other] > 0 || other === start || other === avoided) continue;
        distances[other] = distances[entity] + 1;
        queue[count++] = other;
      }
    }
    this.count = count;
  }
}

/** Extracts enclosing subgraphs, after GraIL (Teru, Denis and Hamilton), and labels them by double distance. */
export class SubgraphFinder {
  private readonly adjacency: Adjacency;
  private readonly reach: Reach;
  private readonly aroundSource: Search;
  private readonly aroundTarget: Search;
  /** [entities]: each one's node in the subgraph being made, or −1. */
  private readonly nodes: Int32Array;

  constructor(adjacency: Adjacency, reach: Reach) {
    this.adjacency = adjacency;
    this.reach = reach;
    this.aroundSource = new Search(adjacency.entityCount);
    this.aroundTarget = new Search(adjacency.entityCount);
    this.nodes = new Int32Array(adjacency.entityCount).fill(-1);
  }

  /** The nodes within `hops` of each end without passing the other, and all their facts but the link itself. */
  enclosing(source: number, step: number, target: number): Subgraph {
    const subgraph = bareSubgraph(source, target);
    if (this.reach.hops === 0) return subgraph;
    this.aroundSource.run(this.adjacency, source, target, this.reach);
    this.aroundTarget.run(this.adjacency, target, source, this.reach);
    for (const entity of this.nearBoth()) {
      subgraph.entities.push(entity);
      subgraph.fromSource.push(this.aroundSource.distances[entity]);
      subgraph.fromTarget.push(this.aroundTarget.distances[entity]);
    }
    this.addFacts(subgraph, step);
    return subgraph;
  }

  /** When there are too many, those on the shortest paths stay, and of them those with the fewest edges. */
  private nearBoth(): number[] {
    const { adjacency, aroundSource, aroundTarget } = this;
    const byLength: number[][] = Array.from({ length: 2 * this.reach.hops + 1 }, () => []);
    for (let index = 1; index < aroundSource.count; index++) {
      const entity = aroundSource.queue[index];
      const fromTarget = aroundTarget.distances[entity];
      if (fromTarget > 0) byLength[aroundSource.distances[entity] + fromTarget].push(entity);
    }
    const near: number[] = [];
    for (const entities of byLength) {
      const room = this.reach.mostNodes - near.length;
      if (room > 0 && entities.length > room) {
        entities.sort((a, b) => degreeOf(adjacency, a) - degreeOf(adjacency, b));
      }
      for (let index = 0; index < Math.min(room, entities.length); index++) near.push(entities[index]);
    }
    return near;
  }

  /** Each fact is found from its end with fewer edges, and the greatest hub is never searched. */
  private addFacts({ entities, facts }: Subgraph, hiddenStep: number): void {
    const { adjacency, nodes } = this;
    const { offsets, steps, targets } = adjacency;
    // Backwards, so that when u and v are one entity its facts go to u.
    for (let node = entities.length - 1; node >= 0; node--) nodes[entities[node]] = node;
    const degrees = entities.map((entity) => degreeOf(adjacency, entity));
    const hub = degrees.lastIndexOf(degrees.reduce((most, degree) => Math.max(most, degree)));
    for (let node = 0; node < entities.length; node++) {
      const entity = entities[node];
      if (node === hub || nodes[entity] !== node) continue;
      const end = offsets[entity] + Math.min(degrees[node], this.reach.mostEdges);
      for (let edge = offsets[entity]; edge < end; edge++) {
        const other = nodes[targets[edge]];
        if (other < 0 || (degrees[other] - degrees[node] || other - node) <= 0) continue;
        if (node + other === 1 && steps[edge] === (node === 0 ? hiddenStep : reversed(hiddenStep))) continue;
        facts.push(node, other, edge);
      }
    }
    for (const entity of entities) nodes[entity] = -1;
  }
}
