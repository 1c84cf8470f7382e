import { LIMITS } from '../core/limits.ts';
import { Random } from '../core/random.ts';
import { degreeOf, reversed } from '../graph/adjacency.ts';
import { functionalStep, relationSize } from '../graph/step-index.ts';
import type { Effort } from './budget.ts';
import type { ClosingPaths } from './closing-paths.ts';
import {
  EXACT_LENGTH,
  hasEnoughSupport,
  isDirect,
  largestBody,
  type Search,
  type Shape,
  searchTooLong,
  tour,
} from './search.ts';

/** The bodies that close enough of one relation's facts to be worth counting. */
export interface FoundBodies extends Effort {
  /** [bodies × length], from the relation's more functional side. */
  readonly steps: Int32Array;
  /** [bodies]: exact if `finished`, else estimated from the facts that were visited. */
  readonly support: Float64Array;
  /** [bodies]: which to count first when the budget does not reach to all. */
  readonly promise: Float64Array;
}

/** No fact takes more than this share of a relation's allowance, so that a sample holds several. */
const SHARE_OF_ONE_FACT = 1 / 8;
/** An estimate of support may be too low, so a body is only dropped for being this many times too large. */
export const MARGIN = 1.5;

/** A fact is heavy if both its ends have this many edges. */
const HEAVY_DEGREE = 500;
/** How much work passes between two tightenings of the bound on a body's size. */
const WORK_PER_BOUND = 2_000_000;

/**
 * [facts × 3]: the end with more edges, the other end, and 1 if the first is the source of `head`. A hub's
 * facts stand together, and heavy facts come last.
 */
function factsByHub({ adjacency, index }: Search['linked'], relation: number, head: number): Int32Array {
  const { firstGroups, sources, starts, targets } = index;
  const facts = new Int32Array(3 * relationSize(index, relation));
  let light = 0;
  let heavy = facts.length;
  for (const step of [head, reversed(head)]) {
    const hubIsSource = Number(step === head);
    for (let group = firstGroups[step]; group < firstGroups[step + 1]; group++) {
      const degree = degreeOf(adjacency, sources[group]);
      for (let edge = starts[group]; edge < starts[group + 1]; edge++) {
        const otherDegree = degreeOf(adjacency, targets[edge]);
        if (degree + hubIsSource <= otherDegree) continue;
        if (otherDegree >= HEAVY_DEGREE) heavy -= 3;
        else light += 3;
        const at = otherDegree >= HEAVY_DEGREE ? heavy : light - 3;
        facts[at] = sources[group];
        facts[at + 1] = targets[edge];
        facts[at + 2] = hubIsSource;
      }
    }
  }
  return facts;
}

/**
 * No body can end with more support than the best that is still in the running has now, plus the facts left.
 * By the heavy facts few are left, and so most of the many paths between two hubs can be left out.
 */
function tightenBound(search: Search, paths: ClosingPaths, factsLeft: number): void {
  const best = paths.tally.mostHits((hits, leastSize) => leastSize <= largestBody(search, hits + factsLeft));
  paths.largestBody = Math.min(paths.largestBody, largestBody(search, best + factsLeft));
}

/** Starts from the head's facts, so that only bodies with some support are ever looked at. */
export function findBodies(
  search: Search,
  paths: ClosingPaths,
  relation: number,
  shape: Shape,
  allowance: number,
): FoundBodies {
  const head = functionalStep(search.index, relation);
  const facts = factsByHub(isDirect(shape) ? search.linked : search, relation, head);
  const count = facts.length / 3;
  const exact = shape.length <= EXACT_LENGTH;
  const { start, stride } = exact
    ? { start: 0, stride: 1 }
    : tour(count, new Random(search.seed, relation, shape.length));
  const perFact = allowance * Math.max(SHARE_OF_ONE_FACT, 1 / count);
  paths.begin(head, shape, largestBody(search, count));
  let visited = 0;
  const byHub = exact && !isDirect(shape);
  let whole = true;
  let boundAt = exact ? WORK_PER_BOUND : Number.POSITIVE_INFINITY;
  for (let fact = start; visited < count && paths.work < allowance; fact = (fact + stride) % count) {
    if (byHub && (fact === 0 || facts[3 * fact] !== facts[3 * fact - 3])) paths.expect(facts, fact);
    whole = paths.close(facts[3 * fact], facts[3 * fact + 1], facts[3 * fact + 2] === 1, perFact) && whole;
    visited++;
    if (paths.work > LIMITS.ruleSearchSteps) throw searchTooLong();
    if (paths.work < boundAt) continue;
    tightenBound(search, paths, count - visited);
    boundAt = paths.work + WORK_PER_BOUND;
  }
  const finished = whole && visited === count;
  const scale = count / visited;
  const leastHits = Math.min(2, search.floors.minSupport);
  const margin = finished ? 1 : MARGIN;
  const bodies = paths.tally.collect(
    (hits, leastSize) =>
      hits >= leastHits &&
      hasEnoughSupport(search, relation, hits * scale) &&
      leastSize <= margin * largestBody(search, hits * scale),
  );
  return {
    steps: Int32Array.from(bodies.flatMap(({ steps }) => steps)),
    support: Float64Array.from(bodies, ({ hits }) => hits * scale),
    promise: Float64Array.from(
      bodies,
      ({ hits, leastSize }) => hits * Math.min(1, (hits * scale) / leastSize),
    ),
    finished,
    work: paths.work,
  };
}
