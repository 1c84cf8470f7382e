import type { PathTree } from './path-trees.ts';
import type { Runs } from './runs.ts';
import { Tally } from './tally.ts';

/** By depth: a path is not followed once the product of its fan-outs passes this. */
const WIDEST = [Number.POSITIVE_INFINITY, 20_000, 3000];
const MOST_PATHS = 1 << 17;
const LONGEST = 16;

export const [PATHS, FLOW, BACKFLOW] = [0, 1, 2];

/** Follows a tree of rule bodies from one entity, through distinct entities, and weighs each path. */
export class PathWalk {
  /** The nodes that some path reached; the one number is how many paths did. */
  fired = new Tally(0);
  /** [nodes]: the length of each fired node's body. */
  lengths = new Uint8Array();
  /**
   * [entities × 3], for the node last passed to `collect`: the paths that end at each entity, the chance that a
   * random walk by the node's steps does (FLOW), and the chance that one in the other direction comes back.
   */
  readonly ends: Tally;
  private readonly runs: Runs;
  private tree: PathTree = { steps: new Int32Array(), ends: new Int32Array() };
  /** [nodes], [paths]: each node's paths, as a linked list. */
  private lastPath = new Int32Array();
  private readonly earlierPath = new Int32Array(MOST_PATHS);
  private readonly lastEdges = new Int32Array(MOST_PATHS);
  private readonly fanOuts = new Float32Array(MOST_PATHS);
  private readonly fanIns = new Float32Array(MOST_PATHS);
  private pathCount = 0;
  private readonly trail = new Int32Array(LONGEST);
  /** [edges]: the size of each one's mirror run. */
  private readonly arrivals: Float32Array;

  constructor(runs: Runs) {
    this.runs = runs;
    this.ends = new Tally(runs.adjacency.entityCount, 3);
    this.arrivals = new Float32Array(runs.mirrors.length).map((_, edge) => runs.size(runs.mirrors[edge]));
  }

  walk(tree: PathTree, source: number): void {
    if (tree.steps.length > this.lastPath.length) {
      this.fired = new Tally(2 * tree.steps.length);
      this.lengths = new Uint8Array(2 * tree.steps.length);
      this.lastPath = new Int32Array(2 * tree.steps.length);
    }
    this.tree = tree;
    this.fired.clear();
    this.pathCount = 0;
    this.visit(0, source, 0, 1, 1);
  }

  collect(node: number): void {
    const { ends, earlierPath, lastEdges, fanOuts, fanIns } = this;
    const { targets } = this.runs.adjacency;
    const { values } = ends;
    ends.clear();
    for (let left = this.fired.values[node], path = this.lastPath[node]; left > 0; left--) {
      const at = ends.touch(targets[lastEdges[path]]);
      values[at + PATHS]++;
      values[at + FLOW] += 1 / fanOuts[path];
      values[at + BACKFLOW] += 1 / fanIns[path];
      path = earlierPath[path];
    }
  }

  private visit(node: number, entity: number, depth: number, fanOut: number, fanIn: number): void {
    const { firstRun, steps: runSteps } = this.runs;
    const { steps, ends } = this.tree;
    const lastRun = firstRun[entity + 1];
    const end = ends[node];
    this.trail[depth] = entity;
    for (let run = firstRun[entity], child = node + 1; run < lastRun && child < end; ) {
      const order = runSteps[run] - steps[child];
      if (order === 0) this.follow(child, run, depth, fanOut, fanIn);
      if (order <= 0) run++;
      if (order >= 0) child = ends[child];
    }
  }

  private follow(node: number, run: number, depth: number, before: number, fanIn: number): void {
    const { trail, fired, arrivals } = this;
    const { firstEdge, adjacency } = this.runs;
    const end = firstEdge[run + 1];
    const fanOut = before * (end - firstEdge[run]);
    if (fanOut > WIDEST[Math.min(depth, WIDEST.length - 1)]) return;
    this.lengths[node] = depth + 1;
    const isLeaf = this.tree.ends[node] === node + 1;
    for (let edge = firstEdge[run]; edge < end && this.pathCount < MOST_PATHS; edge++) {
      const target = adjacency.targets[edge];
      let passed = depth;
      while (passed >= 0 && trail[passed] !== target) passed--;
      if (passed >= 0) continue;
      const path = this.pathCount++;
      fired.values[fired.touch(node)]++;
      this.earlierPath[path] = this.lastPath[node];
      this.lastPath[node] = path;
      this.lastEdges[path] = edge;
      this.fanOuts[path] = fanOut;
      this.fanIns[path] = fanIn * arrivals[edge];
      if (!isLeaf) this.visit(node, target, depth + 1, fanOut, fanIn * arrivals[edge]);
    }
  }
}
