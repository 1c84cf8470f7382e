import type { PathTree } from './path-trees.ts';
import type { Runs } from './runs.ts';
import { Tally } from './tally.ts';

/** By depth: a path is not followed once the product of its fan-outs passes this. */
const WIDEST = [Number.POSITIVE_INFINITY, 20_000, 3000];
const MOST_PATHS = 1 << 17;

/** The paths of one node, against a query's answers. */
export interface Outcome {
  /** The distinct entities that they end at, and how many of those are answers. */
  reached: number;
  hits: number;
  /** The chances that a random walk by the node's steps ends at all, and ends at an answer. */
  flow: number;
  hitFlow: number;
}

/** The distinct entities that one node's paths end at: the first `count` of each array. */
class Ends {
  count = 0;
  readonly entities: Int32Array;
  /** How many paths end at each. */
  readonly paths: Int32Array;
  /** The chance that a random walk by the node's steps ends there, and that one in the other direction comes back. */
  readonly flows: Float32Array;
  readonly backflows: Float32Array;

  constructor(room: number) {
    this.entities = new Int32Array(room);
    this.paths = new Int32Array(room);
    this.flows = new Float32Array(room);
    this.backflows = new Float32Array(room);
  }
}

/**
 * Follows a tree of rule bodies from one entity, through distinct entities, and weighs each path. Paths are
 * kept in bundles: those of a bundle differ only in their last edges, which lie side by side in the graph.
 */
export class PathWalk {
  /** The nodes that some path reached; the one number is how many paths did. */
  fired = new Tally(0);
  /** [nodes]: the length of each fired node's body. */
  lengths = new Uint8Array();
  private readonly runs: Runs;
  private tree: PathTree = { steps: new Int32Array(), ends: new Int32Array() };
  /** [nodes], [bundles]: each node's bundles, as a linked list that ends in −1. */
  private lastBundle = new Int32Array();
  private readonly earlierBundle = new Int32Array(MOST_PATHS);
  /** [bundles] each. The flows are those of one path, the backflow before its last edge. */
  private readonly firstEdges = new Int32Array(MOST_PATHS);
  private readonly endEdges = new Int32Array(MOST_PATHS);
  private readonly flows = new Float32Array(MOST_PATHS);
  private readonly backflows = new Float32Array(MOST_PATHS);
  private bundleCount = 0;
  private pathCount = 0;
  /** [edges]: one over the size of each one's mirror run. */
  private readonly returns: Float32Array;
  /** [entities] */
  private readonly isOnTrail: Uint8Array;
  /** [entities]: each one's place in `ends`, if it is there; anything otherwise. */
  private readonly places: Int32Array;
  private readonly ends: Ends;
  /** [entities]: the number of the last call of `measure` that reached each. */
  private readonly marks: Float64Array;
  private mark = 0;
  private markBeforeWalk = 0;

  constructor(runs: Runs) {
    const { entityCount } = runs.adjacency;
    this.runs = runs;
    this.returns = new Float32Array(runs.mirrors.length).map((_, edge) => 1 / runs.size(runs.mirrors[edge]));
    this.isOnTrail = new Uint8Array(entityCount);
    this.places = new Int32Array(entityCount);
    this.marks = new Float64Array(entityCount);
    this.ends = new Ends(Math.min(entityCount, MOST_PATHS));
  }

  walk(tree: PathTree, source: number): void {
    if (tree.steps.length > this.lastBundle.length) {
      this.fired = new Tally(2 * tree.steps.length);
      this.lengths = new Uint8Array(2 * tree.steps.length);
      this.lastBundle = new Int32Array(2 * tree.steps.length);
    }
    this.tree = tree;
    this.fired.clear();
    this.bundleCount = 0;
    this.pathCount = 0;
    this.markBeforeWalk = this.mark;
    this.visit(0, source, 0, 1, 1);
  }

  /** Where a fired node's paths end. The result is reused by the next call. */
  collect(node: number): Ends {
    const { ends, earlierBundle, firstEdges, endEdges, places, returns } = this;
    const { entities, paths, flows, backflows } = ends;
    const { targets } = this.runs.adjacency;
    let count = 0;
    for (let bundle = this.lastBundle[node]; bundle >= 0; bundle = earlierBundle[bundle]) {
      const flow = this.flows[bundle];
      const backflow = this.backflows[bundle];
      for (let edge = firstEdges[bundle], end = endEdges[bundle]; edge < end; edge++) {
        const entity = targets[edge];
        const place = places[entity];
        if (place < count && entities[place] === entity) {
          paths[place]++;
          flows[place] += flow;
          backflows[place] += backflow * returns[edge];
        } else {
          places[entity] = count;
          entities[count] = entity;
          paths[count] = 1;
          flows[count] = flow;
          backflows[count++] = backflow * returns[edge];
        }
      }
    }
    ends.count = count;
    return ends;
  }

  /** Sums up a fired node's paths, which is faster than to `collect` them. `isAnswer` is [entities]. */
  measure(node: number, isAnswer: Uint8Array): Outcome {
    const { earlierBundle, firstEdges, endEdges, flows, marks } = this;
    const { targets } = this.runs.adjacency;
    const mark = ++this.mark;
    let reached = 0;
    let hits = 0;
    let flow = 0;
    let hitFlow = 0;
    for (let bundle = this.lastBundle[node]; bundle >= 0; bundle = earlierBundle[bundle]) {
      const end = endEdges[bundle];
      let answers = 0;
      for (let edge = firstEdges[bundle]; edge < end; edge++) {
        const entity = targets[edge];
        const isNew = +(marks[entity] < mark);
        marks[entity] = mark;
        reached += isNew;
        hits += isNew & isAnswer[entity];
        answers += isAnswer[entity];
      }
      flow += flows[bundle] * (end - firstEdges[bundle]);
      hitFlow += flows[bundle] * answers;
    }
    return { reached, hits, flow, hitFlow };
  }

  /** Whether any node of this walk that has been measured reached the entity. */
  wasMeasured(entity: number): boolean {
    return this.marks[entity] > this.markBeforeWalk;
  }

  /** Goes on from a path that has reached `node` at `entity`. Its runs and the node's children both rise by step. */
  private visit(node: number, entity: number, depth: number, fanOut: number, backflow: number): void {
    const { isOnTrail, returns } = this;
    const { firstRun, firstEdge, steps: runSteps, adjacency } = this.runs;
    const { targets } = adjacency;
    const { steps, ends } = this.tree;
    const widest = WIDEST[Math.min(depth, WIDEST.length - 1)];
    const lastRun = firstRun[entity + 1];
    isOnTrail[entity] = 1;
    for (let run = firstRun[entity], child = node + 1; child < ends[node]; child = ends[child]) {
      while (run < lastRun && runSteps[run] < steps[child]) run++;
      if (run === lastRun) break;
      if (runSteps[run] !== steps[child]) continue;
      const width = fanOut * (firstEdge[run + 1] - firstEdge[run]);
      if (width > widest) continue;
      const end = Math.min(firstEdge[run + 1], firstEdge[run] + MOST_PATHS - this.pathCount);
      // An edge back to the trail ends one bundle, and the next starts after it.
      for (let edge = firstEdge[run]; edge < end; edge++) {
        const first = edge;
        while (edge < end && isOnTrail[targets[edge]] === 0) edge++;
        if (edge > first) this.addBundle(child, depth + 1, first, edge, 1 / width, backflow);
      }
      if (ends[child] === child + 1) continue;
      for (let edge = firstEdge[run]; edge < end; edge++) {
        if (isOnTrail[targets[edge]] === 0)
          this.visit(child, targets[edge], depth + 1, width, backflow * returns[edge]);
      }
    }
    isOnTrail[entity] = 0;
  }

  private addBundle(
    node: number,
    length: number,
    first: number,
    end: number,
    flow: number,
    backflow: number,
  ): void {
    const { fired, lastBundle } = this;
    const bundle = this.bundleCount++;
    this.earlierBundle[bundle] = fired.has(node) ? lastBundle[node] : -1;
    lastBundle[node] = bundle;
    fired.values[fired.touch(node)] += end - first;
    this.lengths[node] = length;
    this.firstEdges[bundle] = first;
    this.endEdges[bundle] = end;
    this.flows[bundle] = flow;
    this.backflows[bundle] = backflow;
    this.pathCount += end - first;
  }
}
