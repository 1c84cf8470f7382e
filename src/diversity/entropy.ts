import type { Pool } from '../taxonomy/taxonomy.ts';

/** How the mass of some pools is spread over the concepts. */
export interface Spread {
  /** In bits. */
  readonly entropy: number;
  /** How many have any mass. */
  readonly concepts: number;
}

const SMALL_COUNTS = Float64Array.from({ length: 1024 }, (_, count) => count && count * Math.log2(count));

/** n · log2(n) */
export function countBits(count: number): number {
  return count < SMALL_COUNTS.length ? SMALL_COUNTS[count] : count * Math.log2(count);
}

/**
 * Eqs. 1 and 2. With counts n that sum to M, H = −Σ (n/M) log2(n/M) = log2(M) − Σ n log2(n) / M, and `bits` is
 * that sum. Rounding must not carry H out of its range: one concept gives exactly 0.
 */
export function entropyOf(mass: number, bits: number, concepts: number): number {
  return Math.min(Math.max(Math.log2(mass) - bits / mass, 0), Math.log2(concepts));
}

/**
 * The exact entropy of a sum of pools, in time proportional to their runs and not to their concepts: a count
 * changes only where a run starts or ends. Two levels of bitmap visit those places in order without sorting.
 */
export class EntropySweep {
  /** [concepts + 1]: how much the count changes at each concept. */
  private readonly steps: Int32Array;
  /** A bit for each place in `steps` that was written, and a bit for each of those words that is not zero. */
  private readonly marks: Int32Array;
  private readonly markedWords: Int32Array;
  private mass = 0;

  constructor(conceptCount: number) {
    this.steps = new Int32Array(conceptCount + 1);
    this.marks = new Int32Array((conceptCount >> 5) + 1);
    this.markedWords = new Int32Array((conceptCount >> 10) + 1);
  }

  add({ runs, size }: Pool, count: number): void {
    const { steps, marks, markedWords } = this;
    this.mass += size * count;
    for (let at = 0, step = count; at < runs.length; at++, step = -step) {
      const concept = runs[at];
      steps[concept] += step;
      marks[concept >> 5] |= 1 << concept;
      markedWords[concept >> 10] |= 1 << (concept >> 5);
    }
  }

  /** The spread of all that was added, which is then forgotten. */
  finish(): Spread {
    const { steps, marks, markedWords, mass } = this;
    let bits = 0;
    let concepts = 0;
    let count = 0;
    let previous = 0;
    for (let group = 0; group < markedWords.length; group++) {
      for (let words = markedWords[group]; words !== 0; words &= words - 1) {
        const word = (group << 5) | (31 - Math.clz32(words & -words));
        for (let places = marks[word]; places !== 0; places &= places - 1) {
          const concept = (word << 5) | (31 - Math.clz32(places & -places));
          const length = concept - previous;
          bits += length * countBits(count);
          // All ones if the count is positive: a branch here would be mispredicted half the time.
          concepts += length & (-count >> 31);
          count += steps[concept];
          steps[concept] = 0;
          previous = concept;
        }
        marks[word] = 0;
      }
      markedWords[group] = 0;
    }
    this.mass = 0;
    return { entropy: entropyOf(mass, bits, concepts), concepts };
  }
}
