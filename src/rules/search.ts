import { LimitError } from '../core/errors.ts';
import { sharedArray } from '../core/executor.ts';
import { LIMITS } from '../core/limits.ts';
import type { Random } from '../core/random.ts';
import { type Adjacency, multiplyLinked, reversed } from '../graph/adjacency.ts';
import { relationSize, type StepIndex, stepIndexOf } from '../graph/step-index.ts';

/** What a rule must reach to be listed. */
export interface Floors {
  readonly minSupport: number;
  readonly minConfidence: number;
  readonly minPcaConfidence: number;
  readonly minHeadCoverage: number;
}

/**
 * What every worker of a search for rules shares. The search reads each rule from its head's more functional
 * side, where PCA confidence is counted, and turns it round at the end.
 */
export interface Search {
  readonly adjacency: Adjacency;
  readonly index: StepIndex;
  /** [edges of the adjacency]: how many entities have an edge by the same step to the same target. */
  readonly siblings: Int32Array;
  /** The part of the graph where two atoms can hold for the same pair. */
  readonly linked: {
    readonly adjacency: Adjacency;
    readonly index: StepIndex;
    /** Each entity's edges again, sorted by target. */
    readonly byTarget: Pick<Adjacency, 'steps' | 'targets'>;
  };
  readonly floors: Floors;
  readonly distinct: boolean;
  readonly seed: number;
}

/** Bodies up to this length are always counted exactly. */
export const EXACT_LENGTH = 2;
/** Below this, threads take longer to start than the work takes. */
export const FEWEST_EDGES_FOR_THREADS = 2000;

/** A kind of body: a path of `length` steps, or two steps over the same pair. */
export interface Shape {
  readonly length: number;
  readonly parallel: boolean;
}

export function prepareSearch(adjacency: Adjacency, floors: Floors, distinct: boolean, seed: number): Search {
  const multiple = multiplyLinked(adjacency);
  const linked = { adjacency: multiple, index: stepIndexOf(multiple), byTarget: edgesByTarget(multiple) };
  const index = stepIndexOf(adjacency);
  return { adjacency, index, siblings: siblingsOf(adjacency, index), linked, floors, distinct, seed };
}

function siblingsOf(adjacency: Adjacency, { firstGroups, starts, targets }: StepIndex): Int32Array {
  const siblings = sharedArray(Int32Array, targets.length);
  // Reading the reversed groups in order meets each entity's edges in their own order.
  const nextEdge = adjacency.offsets.slice();
  for (let step = 0; step < 2 * adjacency.relationCount; step++) {
    for (let group = firstGroups[reversed(step)]; group < firstGroups[reversed(step) + 1]; group++) {
      for (let edge = starts[group]; edge < starts[group + 1]; edge++) {
        siblings[nextEdge[targets[edge]]++] = starts[group + 1] - starts[group];
      }
    }
  }
  return siblings;
}

function edgesByTarget({ entityCount, offsets, steps, targets }: Adjacency): Search['linked']['byTarget'] {
  const sorted = {
    steps: sharedArray(Int32Array, steps.length),
    targets: sharedArray(Int32Array, steps.length),
  };
  const nextEdge = offsets.slice();
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      const at = nextEdge[targets[edge]]++;
      sorted.steps[at] = reversed(steps[edge]);
      sorted.targets[at] = entity;
    }
  }
  return sorted;
}

/**
 * Every sibling of a path's first edge can start it too, and every sibling of its last can end it, except
 * for those that lie on it. So the product of the two bounds the size of a body of this length from below.
 */
export function freeSiblings({ siblings }: Search, edge: number, length: number): number {
  return Math.max(1, siblings[edge] - length);
}

export function hasEnoughSupport({ index, floors }: Search, relation: number, support: number): boolean {
  return support >= floors.minSupport && support / relationSize(index, relation) >= floors.minHeadCoverage;
}

/** A body with more pairs than this cannot reach the floor of confidence. One spare pair covers rounding. */
export function largestBody({ floors }: Search, support: number): number {
  return support / floors.minConfidence + 1;
}

/** Refuses exact counts that take more than the limit of work. Returns the work. */
export function limitWork(work: number): number {
  if (work <= LIMITS.ruleSearchSteps) return work;
  throw new LimitError(
    `counting this graph's rules would visit more than the limit of ${LIMITS.ruleSearchSteps.toLocaleString('en')} edges, so give a part of the graph. Or raise \`minConfidence\` or \`minHeadCoverage\`, or set \`maxLength\` to 1.`,
  );
}

export function limitRules(count: number): void {
  if (count <= LIMITS.ruleCandidates) return;
  throw new LimitError(
    `more than the limit of ${LIMITS.ruleCandidates.toLocaleString('en')} rules have enough support. Raise \`minSupport\` or \`minHeadCoverage\`, or lower \`maxLength\`.`,
  );
}

export function limitKeptRules(count: number): void {
  if (count <= LIMITS.keptRules) return;
  throw new LimitError(
    `more than the limit of ${LIMITS.keptRules.toLocaleString('en')} rules pass the floors. Raise \`minSupport\` or \`minConfidence\`.`,
  );
}

/**
 * Visits 0 to count - 1 from a random start, in strides near the golden section, so that any first part
 * of the tour is an even sample.
 */
export function tour(count: number, random: Random): { start: number; stride: number } {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  let stride = Math.ceil(count * 0.618034);
  while (divisor(count, stride) > 1) stride++;
  return { start: random.below(count), stride: stride % count };
}
