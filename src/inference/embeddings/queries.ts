import { sharedArray } from '../../core/executor.ts';
import type { Adjacency } from '../../graph/adjacency.ts';

/** A query with more answers is split, so that no one gradient step is dominated by a hub. */
export const MOST_ANSWERS = 8;

/**
 * The edges, grouped by source and step. All the answers of a query share one pass over the candidates,
 * which on most graphs is several times less work than a pass for each fact.
 */
export interface Queries {
  /** [queries] */
  readonly sources: Int32Array;
  /** [queries + 1]: query q's answers are the edges from firstEdges[q] up to firstEdges[q + 1]. */
  readonly firstEdges: Int32Array;
  /** Before any query is split. */
  readonly meanAnswers: number;
}

export function queriesOf({ entityCount, offsets, steps }: Adjacency): Queries {
  const sources = sharedArray(Int32Array, steps.length);
  const firstEdges = sharedArray(Int32Array, steps.length + 1);
  let count = 0;
  let unsplit = 0;
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      const continues = edge > offsets[entity] && steps[edge] === steps[edge - 1];
      if (continues && edge - firstEdges[count - 1] < MOST_ANSWERS) continue;
      if (!continues) unsplit++;
      sources[count] = entity;
      firstEdges[count++] = edge;
    }
  }
  firstEdges[count] = steps.length;
  return {
    sources: sources.subarray(0, count),
    firstEdges: firstEdges.subarray(0, count + 1),
    meanAnswers: steps.length / Math.max(1, unsplit),
  };
}
