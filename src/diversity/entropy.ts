import { instantiate, PAGE_BYTES } from '../core/wasm.ts';
import type { PackedTaxonomy, Pool } from '../taxonomy/taxonomy.ts';
import { WASM } from './wasm.generated.ts';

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

/** The exports of `assembly/sweep.ts`. */
interface SweepFunctions {
  layOut(concepts: number): number;
  sweep(first: number, end: number, occurrences: number): number;
  conceptsReached(): number;
}

/** The exact entropy of a sum of pools, in time proportional to their runs and not to their concepts. */
export class EntropySweep {
  private readonly memory = new WebAssembly.Memory({ initial: 1 });
  private readonly kernel: SweepFunctions;
  private readonly queueAt: number;
  /** Four numbers for each pool that has been added. */
  private queue: Int32Array;
  private queued = 0;
  private occurrences = 0;
  private mass = 0;

  constructor({ conceptCount, below }: PackedTaxonomy) {
    this.kernel = instantiate(WASM, { env: { memory: this.memory }, sweep: { countBits } });
    const boundsAt = this.kernel.layOut(conceptCount);
    this.queueAt = boundsAt + 16 * Math.ceil(below.items.byteLength / 16);
    this.queue = this.grownQueue(this.queueAt);
    new Int32Array(this.memory.buffer, boundsAt).set(below.items);
  }

  add({ from, to, ownConcept, size }: Pool, count: number): void {
    if (this.queued + 4 > this.queue.length) this.queue = this.grownQueue(this.queue.byteLength);
    const { queue, queued } = this;
    queue[queued] = from;
    queue[queued + 1] = to;
    queue[queued + 2] = ownConcept;
    queue[queued + 3] = count;
    this.queued += 4;
    this.occurrences += count;
    this.mass += size * count;
  }

  /** The spread of all that was added, which is then forgotten. */
  finish(): Spread {
    const bits = this.kernel.sweep(this.queueAt, this.queueAt + 4 * this.queued, this.occurrences);
    const concepts = this.kernel.conceptsReached();
    const entropy = entropyOf(this.mass, bits, concepts);
    this.queued = 0;
    this.occurrences = 0;
    this.mass = 0;
    return { entropy, concepts };
  }

  private grownQueue(moreBytes: number): Int32Array {
    this.memory.grow(Math.ceil(moreBytes / PAGE_BYTES));
    return new Int32Array(this.memory.buffer, this.queueAt);
  }
}
