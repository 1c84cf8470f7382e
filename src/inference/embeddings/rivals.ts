import { sharedArray } from '../../core/executor.ts';
import type { Random } from '../../core/random.ts';

/**
 * A way to draw a fixed number of distinct rows of the embedding table, frequent ones more often. Weighting a
 * drawn row by one over its chance makes a sum over the draw an unbiased estimate of the sum over all rows.
 */
export interface RivalPool {
  readonly firstRow: number;
  /** [rows]: the running total of the rows' chances to be drawn, each at most 1. */
  readonly totals: Float64Array;
}

export function rivalPool(firstRow: number, frequencies: Int32Array, drawn: number): RivalPool {
  const weights = Float64Array.from(frequencies, (frequency) => (frequency + 1) ** 0.75);
  // Rows that are certain to be drawn leave the remaining draws to the others.
  const ascending = weights.toSorted();
  let uncertain = ascending.reduce((sum, weight) => sum + weight, 0);
  let draws = drawn;
  for (let row = ascending.length - 1; row > 0 && ascending[row] * draws > uncertain; row--) {
    uncertain -= ascending[row];
    draws--;
  }
  const totals = sharedArray(Float64Array, weights.length);
  let total = 0;
  for (const [row, weight] of weights.entries()) {
    total += Math.min(1, (weight * draws) / uncertain);
    totals[row] = total;
  }
  return { firstRow, totals };
}

/**
 * Systematic sampling: one row at each whole step along the totals. Returns how many were drawn; the places
 * left over, when there are fewer rows than places, get no weight.
 */
export function drawRivals(
  { firstRow, totals }: RivalPool,
  random: Random,
  rows: Int32Array,
  logWeights: Float32Array,
): number {
  const start = random.next();
  let drawn = 0;
  for (let low = 0; drawn < rows.length; low++) {
    for (let high = totals.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (totals[middle] <= start + drawn) low = middle + 1;
      else high = middle;
    }
    if (low >= totals.length) break;
    rows[drawn] = firstRow + low;
    logWeights[drawn++] = -Math.log(totals[low] - (low > 0 ? totals[low - 1] : 0));
  }
  logWeights.fill(Number.NEGATIVE_INFINITY, drawn);
  return drawn;
}
