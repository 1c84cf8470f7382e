import { LimitError } from '../core/errors.ts';
import { sharedArray } from '../core/executor.ts';
import { LIMITS } from '../core/limits.ts';

/**
 * A graph's structure without its names, in shared memory. Each fact (s, r, o) is two edges: s to o by
 * step 2r, and o to s by step 2r + 1. An entity's edges are sorted by step, then by target, without repeats.
 */
export interface Adjacency {
  readonly entityCount: number;
  readonly relationCount: number;
  /** [entityCount + 1]: entity e's edges are offsets[e] up to offsets[e + 1]. */
  readonly offsets: Int32Array;
  /** [edges] */
  readonly steps: Int32Array;
  /** [edges] */
  readonly targets: Int32Array;
}

export const forward = (relation: number): number => relation << 1;
export const reversed = (step: number): number => step ^ 1;
export const relationOf = (step: number): number => step >> 1;
export const isBackward = (step: number): boolean => (step & 1) === 1;

/** `triples` is [facts × 3]: subject, relation, object. Repeated facts count once. */
export function buildAdjacency(triples: Int32Array, entityCount: number, relationCount: number): Adjacency {
  const edgeCount = (triples.length / 3) * 2;
  const sourceOf = (edge: number): number => triples[(edge >> 1) * 3 + (edge & 1) * 2];
  const targetOf = (edge: number): number => sourceOf(edge ^ 1);
  const stepOf = (edge: number): number => forward(triples[(edge >> 1) * 3 + 1]) | (edge & 1);

  let order: Int32Array = new Int32Array(edgeCount).map((_, edge) => edge);
  order = sortedBy(order, targetOf, entityCount);
  order = sortedBy(order, stepOf, relationCount * 2);
  order = sortedBy(order, sourceOf, entityCount);

  const offsets = sharedArray(Int32Array, entityCount + 1);
  const steps = sharedArray(Int32Array, edgeCount);
  const targets = sharedArray(Int32Array, edgeCount);
  let kept = 0;
  for (const edge of order) {
    const source = sourceOf(edge);
    const step = stepOf(edge);
    const target = targetOf(edge);
    if (offsets[source + 1] > 0 && steps[kept - 1] === step && targets[kept - 1] === target) continue;
    offsets[source + 1]++;
    steps[kept] = step;
    targets[kept++] = target;
  }
  for (let entity = 0; entity < entityCount; entity++) offsets[entity + 1] += offsets[entity];
  return {
    entityCount,
    relationCount,
    offsets,
    steps: steps.subarray(0, kept),
    targets: targets.subarray(0, kept),
  };
}

/** One stable pass of a radix sort. */
export function sortedBy(items: Int32Array, keyOf: (item: number) => number, keyCount: number): Int32Array {
  const keys = items.map(keyOf);
  const next = new Int32Array(keyCount + 1);
  for (let index = 0; index < keys.length; index++) next[keys[index] + 1]++;
  for (let key = 0; key < keyCount; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(items.length);
  for (let index = 0; index < keys.length; index++) sorted[next[keys[index]]++] = items[index];
  return sorted;
}

/** The first place in values[start, end) whose value is at least `value`. */
export function lowerBound(values: Int32Array, start: number, end: number, value: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** An entity's edges by `step` are firstEdge(…, step) up to firstEdge(…, step + 1). */
export function firstEdge({ offsets, steps }: Adjacency, entity: number, step: number): number {
  return lowerBound(steps, offsets[entity], offsets[entity + 1], step);
}

export function hasStep(adjacency: Adjacency, entity: number, step: number): boolean {
  const edge = firstEdge(adjacency, entity, step);
  return edge < adjacency.offsets[entity + 1] && adjacency.steps[edge] === step;
}

export function hasEdge(adjacency: Adjacency, source: number, step: number, target: number): boolean {
  const end = firstEdge(adjacency, source, step + 1);
  const edge = lowerBound(adjacency.targets, firstEdge(adjacency, source, step), end, target);
  return edge < end && adjacency.targets[edge] === target;
}

export function degreeOf({ offsets }: Adjacency, entity: number): number {
  return offsets[entity + 1] - offsets[entity];
}

/** The facts as [facts × 3], by subject, relation and object. */
export function triplesOf({ entityCount, offsets, steps, targets }: Adjacency): Int32Array {
  const triples = new Int32Array((steps.length / 2) * 3);
  let at = 0;
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      if (isBackward(steps[edge])) continue;
      triples[at++] = entity;
      triples[at++] = relationOf(steps[edge]);
      triples[at++] = targets[edge];
    }
  }
  return triples;
}

/** Only the edges between entities that have more than one edge between them. */
export function multiplyLinked(adjacency: Adjacency): Adjacency {
  const { entityCount, relationCount, offsets, steps, targets } = adjacency;
  const latestEdge = new Int32Array(entityCount).fill(-1);
  const links = new Int32Array(entityCount);
  const isKept = new Uint8Array(steps.length);
  const keptOffsets = sharedArray(Int32Array, entityCount + 1);
  let kept = 0;
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      const earlier = latestEdge[targets[edge]];
      latestEdge[targets[edge]] = edge;
      links[targets[edge]] = earlier < offsets[entity] ? 1 : links[targets[edge]] + 1;
      if (links[targets[edge]] === 1) continue;
      if (links[targets[edge]] > LIMITS.pairLinks) {
        throw new LimitError(
          `two entities have more than the limit of ${LIMITS.pairLinks.toLocaleString('en')} facts between them. Are the columns subject, relation and object, in that order? If not, name them with --columns.`,
        );
      }
      kept += 2 - isKept[earlier];
      isKept[earlier] = 1;
      isKept[edge] = 1;
    }
    keptOffsets[entity + 1] = kept;
  }
  const keptSteps = sharedArray(Int32Array, kept);
  const keptTargets = sharedArray(Int32Array, kept);
  for (let edge = 0, at = 0; at < kept; edge++) {
    if (!isKept[edge]) continue;
    keptSteps[at] = steps[edge];
    keptTargets[at++] = targets[edge];
  }
  return { entityCount, relationCount, offsets: keptOffsets, steps: keptSteps, targets: keptTargets };
}
