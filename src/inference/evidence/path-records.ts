import { Random } from '../../core/random.ts';
import { factCount } from '../../graph/adjacency.ts';
import type { PathTree } from './path-trees.ts';
import type { PathWalk } from './path-walk.ts';
import type { Runs } from './runs.ts';

/**
 * A tree of rule bodies with each one's record at answering one step's queries. A rule's confidence is over
 * all pairs; these counts are over the entities that have an answer, as the entity of a query has.
 */
export interface RecordedPaths extends PathTree {
  /** [nodes × RECORD_WIDTH]. The root's REACHED counts the answers, and its HITS those that some rule found. */
  readonly records: Float32Array;
}

export const [REACHED, HITS, ALL_FLOW, HIT_FLOW, SOURCES, PRECISION] = [0, 1, 2, 3, 4, 5];
const WALKED = 6;
export const RECORD_WIDTH = 7;

export const NO_PATHS: RecordedPaths = {
  steps: new Int32Array(1),
  ends: Int32Array.of(1),
  records: new Float32Array(RECORD_WIDTH),
};

/**
 * Rules are mined once, on the whole graph, with this support. A fold trusts only those that reach it without
 * the hidden facts: that any other was mined at all would give a hidden fact away.
 */
export const LEAST_HITS = 2;

const FIRST_SOURCES = 16;
const MOST_SOURCES = 8192;
/** One step's records may take the work of this many queries. */
const RECORDED_QUERIES = 300;

/** Paths that one query may walk. In a small graph, more of them only lead to the same few entities again. */
const queryWork = ({ adjacency }: Runs): number => Math.min(10_000, Math.max(4000, factCount(adjacency) / 2));

/** Tries the rules of `step` on the graph, and keeps those that are worth their walk. */
export function recordPaths(
  tree: PathTree,
  step: number,
  runs: Runs,
  walk: PathWalk,
  briefly: boolean,
): RecordedPaths {
  const sample = sampleOf(runs, step).subarray(0, briefly ? 2 * FIRST_SOURCES : MOST_SOURCES);
  let paths: RecordedPaths = {
    steps: tree.steps,
    ends: tree.ends,
    records: new Float32Array(tree.steps.length * RECORD_WIDTH),
  };
  const perQuery = queryWork(runs);
  let work = 0;
  let done = 0;
  // Costly rules that find little are dropped as soon as that shows, which leaves the work for the others.
  for (let end = FIRST_SOURCES; done < sample.length && work < RECORDED_QUERIES * perQuery; end *= 2) {
    work += addRecords(paths, step, sample.subarray(done, end), runs, walk);
    done = Math.min(end, sample.length);
    paths = keepNodes(paths, affordable(paths, perQuery * done));
  }
  return keepNodes(paths, (node) => paths.records[node * RECORD_WIDTH + HITS] >= LEAST_HITS);
}

/** The same rules, with their record on a second graph added. */
export function extendRecords(paths: RecordedPaths, step: number, runs: Runs, walk: PathWalk): RecordedPaths {
  const extended = { ...paths, records: paths.records.slice() };
  addRecords(extended, step, sampleOf(runs, step).subarray(0, RECORDED_QUERIES), runs, walk);
  return extended;
}

function sampleOf(runs: Runs, step: number): Int32Array {
  return new Random(step).shuffle(runs.ofStep(step).slice());
}

/** Returns the number of paths walked. */
function addRecords(
  paths: RecordedPaths,
  step: number,
  sample: Int32Array,
  runs: Runs,
  walk: PathWalk,
): number {
  const { records } = paths;
  const isAnswer = new Uint8Array(runs.adjacency.entityCount);
  let work = 0;
  for (const run of sample) {
    const answers = runs.targets(run);
    for (const answer of answers) isAnswer[answer] = 1;
    walk.walk(paths, runs.owners[run]);
    for (let index = 0; index < walk.fired.count; index++) {
      const node = walk.fired.touched[index];
      const at = node * RECORD_WIDTH;
      records[at + WALKED] += walk.fired.values[node];
      work += walk.fired.values[node];
      // The head itself is only in the tree as the start of longer bodies.
      if (walk.lengths[node] === 1 && paths.steps[node] === step) continue;
      const { reached, hits, flow, hitFlow } = walk.measure(node, isAnswer);
      records[at + REACHED] += reached;
      records[at + HITS] += hits;
      records[at + ALL_FLOW] += flow;
      records[at + HIT_FLOW] += hitFlow;
      records[at + SOURCES]++;
      records[at + PRECISION] += hits / reached;
    }
    records[REACHED] += answers.length;
    for (const answer of answers) {
      records[HITS] += Number(walk.wasMeasured(answer));
      isAnswer[answer] = 0;
    }
  }
  return work;
}

/** Chooses the nodes that find most for each path walked, up to `budget` paths. */
function affordable({ steps, records }: RecordedPaths, budget: number): (node: number) => boolean {
  const field = (node: number, name: number): number => records[node * RECORD_WIDTH + name];
  const yields = new Float32Array(steps.length).map(
    (_, node) => (field(node, PRECISION) + 0.01) / (field(node, WALKED) + 1),
  );
  let spent = 0;
  for (const node of Int32Array.from(steps.keys()).sort((a, b) => yields[b] - yields[a])) {
    spent += field(node, WALKED);
    if (spent > budget) return (other) => yields[other] > yields[node];
  }
  return () => true;
}

/** The tree of the wanted nodes and their ancestors. */
function keepNodes(paths: RecordedPaths, wanted: (node: number) => boolean): RecordedPaths {
  const { steps, ends, records } = paths;
  /** keptFrom[n] counts the kept nodes from n on. */
  const keptFrom = new Int32Array(steps.length + 1);
  for (let node = steps.length - 1; node >= 0; node--) {
    const kept = node === 0 || keptFrom[node + 1] > keptFrom[ends[node]] || wanted(node);
    keptFrom[node] = keptFrom[node + 1] + (kept ? 1 : 0);
  }
  const [count] = keptFrom;
  const kept = {
    steps: new Int32Array(count),
    ends: new Int32Array(count),
    records: new Float32Array(count * RECORD_WIDTH),
  };
  for (let node = 0; node < steps.length; node++) {
    if (keptFrom[node] === keptFrom[node + 1]) continue;
    const place = count - keptFrom[node];
    kept.steps[place] = steps[node];
    kept.ends[place] = count - keptFrom[ends[node]];
    for (let field = 0; field < RECORD_WIDTH; field++) {
      kept.records[place * RECORD_WIDTH + field] = records[node * RECORD_WIDTH + field];
    }
  }
  return kept;
}
