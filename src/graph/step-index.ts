import { sharedArray } from '../core/executor.ts';
import { lowerBound } from '../core/int-arrays.ts';
import { type Adjacency, forward } from './adjacency.ts';

/** An `Adjacency`'s edges by step first. A group is the edges that leave one entity by one step. */
export interface StepIndex {
  readonly entityCount: number;
  /** [steps + 1]: step s has the groups firstGroups[s] up to firstGroups[s + 1], by ascending source. */
  readonly firstGroups: Int32Array;
  /** [groups] */
  readonly sources: Int32Array;
  /** [groups + 1]: group g leads to targets[starts[g]] up to targets[starts[g + 1]], ascending. */
  readonly starts: Int32Array;
  /** [edges] */
  readonly targets: Int32Array;
}

const built = new WeakMap<Adjacency, StepIndex>();

/** Built on first use, and then kept for as long as the adjacency is. */
export function stepIndexOf(adjacency: Adjacency): StepIndex {
  const index = built.get(adjacency) ?? buildStepIndex(adjacency);
  built.set(adjacency, index);
  return index;
}

function buildStepIndex({ entityCount, relationCount, offsets, steps, targets }: Adjacency): StepIndex {
  const stepCount = 2 * relationCount;
  const firstGroups = sharedArray(Int32Array, stepCount + 1);
  const nextEdge = new Int32Array(stepCount + 1);
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      nextEdge[steps[edge] + 1]++;
      if (edge === offsets[entity] || steps[edge] !== steps[edge - 1]) firstGroups[steps[edge] + 1]++;
    }
  }
  for (let step = 0; step < stepCount; step++) {
    firstGroups[step + 1] += firstGroups[step];
    nextEdge[step + 1] += nextEdge[step];
  }
  const index = {
    entityCount,
    firstGroups,
    sources: sharedArray(Int32Array, firstGroups[stepCount]),
    starts: sharedArray(Int32Array, firstGroups[stepCount] + 1),
    targets: sharedArray(Int32Array, steps.length),
  };
  const nextGroup = firstGroups.slice();
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      const step = steps[edge];
      if (edge === offsets[entity] || step !== steps[edge - 1]) {
        index.sources[nextGroup[step]] = entity;
        index.starts[nextGroup[step]++] = nextEdge[step];
      }
      index.targets[nextEdge[step]++] = targets[edge];
    }
  }
  index.starts[firstGroups[stepCount]] = steps.length;
  return index;
}

/** How many entities have an edge by this step. */
export function sourceCount({ firstGroups }: StepIndex, step: number): number {
  return firstGroups[step + 1] - firstGroups[step];
}

export function relationSize({ firstGroups, starts }: StepIndex, relation: number): number {
  return starts[firstGroups[forward(relation) + 1]] - starts[firstGroups[forward(relation)]];
}

/** The step that leaves a relation's more functional side, which has fewer facts per entity. Subjects win a tie. */
export function functionalStep(index: StepIndex, relation: number): number {
  const step = forward(relation);
  return sourceCount(index, step) >= sourceCount(index, step + 1) ? step : step + 1;
}

export function groupHas({ starts, targets }: StepIndex, group: number, target: number): boolean {
  const edge = lowerBound(targets, starts[group], starts[group + 1], target);
  return edge < starts[group + 1] && targets[edge] === target;
}

/** Finds each entity's group for one step in constant time. Turning to a step takes a pass over its groups. */
export class GroupFinder {
  private readonly index: StepIndex;
  /** [entities]: stale entries lie outside the current step's range, so they need no clearing. */
  private readonly groups: Int32Array;
  private first = 0;
  private end = 0;

  constructor(index: StepIndex) {
    this.index = index;
    this.groups = new Int32Array(index.entityCount).fill(-1);
  }

  turnTo(step: number): void {
    const { firstGroups, sources } = this.index;
    const first = firstGroups[step];
    const end = firstGroups[step + 1];
    if (first === this.first && end === this.end) return;
    for (let group = first; group < end; group++) this.groups[sources[group]] = group;
    this.first = first;
    this.end = end;
  }

  /** The entity's group, or -1. */
  groupOf(entity: number): number {
    const group = this.groups[entity];
    return group >= this.first && group < this.end ? group : -1;
  }
}
