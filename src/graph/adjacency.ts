import { LimitError } from '../core/errors.ts';
import { sharedArray } from '../core/executor.ts';
import { lowerBound } from '../core/int-arrays.ts';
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

export const factCount = ({ steps }: Adjacency): number => steps.length / 2;

/** An edge as one number, step × STEP_UNIT + target, sorts as edges should. A double holds it exactly. */
const STEP_UNIT = 2 ** 31;
/** Up to this many edges, sorting by insertion is quicker than a call of the built-in sort. */
const FEW_EDGES = 32;

/** `triples` is [facts × 3]: subject, relation, object. Repeated facts count once. */
export function buildAdjacency(triples: Int32Array, entityCount: number, relationCount: number): Adjacency {
  const { starts, edges } = edgesBySource(triples, entityCount);
  const offsets = sharedArray(Int32Array, entityCount + 1);
  const steps = sharedArray(Int32Array, edges.length);
  const targets = sharedArray(Int32Array, edges.length);
  let kept = 0;
  for (let entity = 0; entity < entityCount; entity++) {
    const start = starts[entity];
    const end = starts[entity + 1];
    sortRange(edges, start, end);
    for (let edge = start; edge < end; edge++) {
      if (edge > start && edges[edge] === edges[edge - 1]) continue;
      const step = Math.floor(edges[edge] / STEP_UNIT);
      steps[kept] = step;
      targets[kept++] = edges[edge] - step * STEP_UNIT;
    }
    offsets[entity + 1] = kept;
  }
  return {
    entityCount,
    relationCount,
    offsets,
    steps: steps.subarray(0, kept),
    targets: targets.subarray(0, kept),
  };
}

/** Entity e's edges are edges[starts[e]] up to edges[starts[e + 1]], in no order and with repeats. */
function edgesBySource(
  triples: Int32Array,
  entityCount: number,
): { starts: Int32Array; edges: Float64Array } {
  // Each entry first marks where its entity's edges end, and moves back as they are filled in.
  const starts = new Int32Array(entityCount + 1);
  for (let at = 0; at < triples.length; at += 3) {
    starts[triples[at]]++;
    starts[triples[at + 2]]++;
  }
  for (let entity = 0; entity < entityCount; entity++) starts[entity + 1] += starts[entity];
  const edges = new Float64Array(starts[entityCount]);
  for (let at = triples.length - 3; at >= 0; at -= 3) {
    const subject = triples[at];
    const step = forward(triples[at + 1]);
    const object = triples[at + 2];
    edges[--starts[subject]] = step * STEP_UNIT + object;
    edges[--starts[object]] = reversed(step) * STEP_UNIT + subject;
  }
  return { starts, edges };
}

function sortRange(values: Float64Array, start: number, end: number): void {
  if (end - start > FEW_EDGES) {
    values.subarray(start, end).sort();
    return;
  }
  for (let next = start + 1; next < end; next++) {
    const value = values[next];
    let at = next;
    for (; at > start && values[at - 1] > value; at--) values[at] = values[at - 1];
    values[at] = value;
  }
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
export function triplesOf(adjacency: Adjacency): Int32Array {
  const { entityCount, offsets, steps, targets } = adjacency;
  const triples = new Int32Array(3 * factCount(adjacency));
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
          `two entities have more than the limit of ${LIMITS.pairLinks.toLocaleString('en')} facts between them. Are the columns subject, relation and object, in that order? If not, name them with \`columns\`.`,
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
