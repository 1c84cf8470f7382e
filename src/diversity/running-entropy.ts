import type { Pool, Taxonomy } from '../taxonomy/taxonomy.ts';
import { countBits, entropyOf } from './entropy.ts';

/** The entropy after each noun of a sequence: of all the nouns so far, and of the last few. */
export interface RunningEntropy {
  readonly cumulative: Float64Array;
  readonly windowed: Float64Array;
}

/**
 * Concepts that lie in the same pools of a text always have the same count, so they are counted together, as
 * one class. Adding a noun then costs a step per class in its pool, far fewer than the pool's concepts.
 */
interface Classes {
  /** [classes]: how many concepts each holds. */
  readonly sizes: Int32Array;
  readonly ofPool: ReadonlyMap<Pool, readonly number[]>;
}

function classesOf(taxonomy: Taxonomy, pools: readonly Pool[]): Classes {
  const bounds = Int32Array.from(new Set(pools.flatMap((pool) => taxonomy.runsOf(pool)))).sort();
  const stretchAt = new Map(Array.from(bounds, (concept, stretch) => [concept, stretch]));
  const eachStretch = (pool: Pool, visit: (stretch: number) => void): void => {
    const runs = taxonomy.runsOf(pool);
    for (let at = 0; at < runs.length; at += 2) {
      for (let stretch = stretchAt.get(runs[at]) as number; bounds[stretch] < runs[at + 1]; stretch++)
        visit(stretch);
    }
  };

  // Partition refinement: each pool moves its part of every class that it meets into a new one.
  const labels = new Float64Array(bounds.length);
  let lastLabel = 0;
  for (const pool of pools) {
    const moved = new Map<number, number>();
    eachStretch(pool, (stretch) => {
      if (!moved.has(labels[stretch])) moved.set(labels[stretch], ++lastLabel);
      labels[stretch] = moved.get(labels[stretch]) as number;
    });
  }
  const classOfLabel = new Map(Array.from(new Set(labels), (label, index) => [label, index]));
  const classAt = Int32Array.from(labels, (label) => classOfLabel.get(label) as number);
  const sizes = new Int32Array(classOfLabel.size);
  for (let stretch = 0; stretch + 1 < bounds.length; stretch++) {
    sizes[classAt[stretch]] += bounds[stretch + 1] - bounds[stretch];
  }
  const ofPool = new Map<Pool, number[]>();
  for (const pool of pools) {
    const classes = new Set<number>();
    eachStretch(pool, (stretch) => classes.add(classAt[stretch]));
    ofPool.set(pool, [...classes]);
  }
  return { sizes, ofPool };
}

function cumulativeEntropy(sequence: readonly Pool[], { sizes, ofPool }: Classes): Float64Array {
  const gains = new Float64Array(sequence.length).map((_, count) => countBits(count + 1) - countBits(count));
  const counts = new Int32Array(sizes.length);
  let mass = 0;
  let bits = 0;
  let concepts = 0;
  return new Float64Array(sequence.length).map((_, index) => {
    const pool = sequence[index];
    let gain = 0;
    for (const member of ofPool.get(pool) as number[]) {
      if (counts[member] === 0) concepts += sizes[member];
      gain += sizes[member] * gains[counts[member]++];
    }
    bits += gain;
    mass += pool.size;
    return entropyOf(mass, bits, concepts);
  });
}

/**
 * A running sum would keep the rounding errors of a huge pool after it has left the window. So this keeps
 * whole numbers only, how many concepts have each count, and sums afresh.
 */
function slidingEntropy(sequence: readonly Pool[], { sizes, ofPool }: Classes, window: number): Float64Array {
  const counts = new Int32Array(sizes.length);
  const conceptsWithCount = new Int32Array(window + 2);
  let mass = 0;
  let highest = 0;
  const change = (pool: Pool, step: 1 | -1): void => {
    for (const member of ofPool.get(pool) as number[]) {
      conceptsWithCount[counts[member]] -= sizes[member];
      counts[member] += step;
      conceptsWithCount[counts[member]] += sizes[member];
    }
    mass += step * pool.size;
  };
  return new Float64Array(sequence.length).map((_, index) => {
    if (index >= window) change(sequence[index - window], -1);
    change(sequence[index], 1);
    highest++;
    while (conceptsWithCount[highest] === 0) highest--;
    let bits = 0;
    for (let count = 2; count <= highest; count++) bits += conceptsWithCount[count] * countBits(count);
    // The entry for count 0 started at 0, so it is minus the concepts that have mass.
    return entropyOf(mass, bits, -conceptsWithCount[0]);
  });
}

export function runningEntropy(
  taxonomy: Taxonomy,
  sequence: readonly Pool[],
  window: number,
): RunningEntropy {
  const classes = classesOf(taxonomy, [...new Set(sequence)]);
  const cumulative = cumulativeEntropy(sequence, classes);
  return {
    cumulative,
    windowed: window < sequence.length ? slidingEntropy(sequence, classes, window) : cumulative,
  };
}
