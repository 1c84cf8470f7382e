import { sharedArray } from '../../core/executor.ts';
import type { Random } from '../../core/random.ts';
import { type Adjacency, degreeOf } from '../../graph/adjacency.ts';

/**
 * [entities]: the running total of each entity's chance to be among `drawn` distinct rivals. Well-connected
 * entities are likelier answers, so they are drawn more often. With room for all, every chance is 1.
 */
export function rivalChances(adjacency: Adjacency, drawn: number): Float64Array {
  const weights = new Float64Array(adjacency.entityCount).map(
    (_, entity) => (degreeOf(adjacency, entity) + 1) ** 0.75,
  );
  // Entities that are certain to be drawn leave the remaining draws to the others.
  const ascending = weights.toSorted();
  let uncertain = ascending.reduce((sum, weight) => sum + weight, 0);
  let draws = drawn;
  for (let place = ascending.length - 1; place > 0 && ascending[place] * draws > uncertain; place--) {
    uncertain -= ascending[place];
    draws--;
  }
  const totals = sharedArray(Float64Array, weights.length);
  let total = 0;
  for (const [entity, weight] of weights.entries()) {
    total += Math.min(1, (weight * draws) / uncertain);
    totals[entity] = total;
  }
  return totals;
}

/**
 * Systematic sampling: one entity at each whole step along the totals. Its weight is one over its chance, so a
 * sum over the draw estimates the sum over all entities. Returns how many were drawn; spare places weigh nothing.
 */
export function drawRivals(
  totals: Float64Array,
  random: Random,
  rivals: Int32Array,
  logWeights: Float32Array,
): number {
  const start = random.next();
  let drawn = 0;
  for (let low = 0; drawn < logWeights.length; low++) {
    // No chance exceeds 1, so where rivals are dense the next entity is usually the one.
    for (let high = totals[low] > start + drawn ? low : totals.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (totals[middle] <= start + drawn) low = middle + 1;
      else high = middle;
    }
    if (low >= totals.length) break;
    rivals[drawn] = low;
    logWeights[drawn++] = -Math.log(totals[low] - (low > 0 ? totals[low - 1] : 0));
  }
  logWeights.fill(Number.NEGATIVE_INFINITY, drawn);
  return drawn;
}
