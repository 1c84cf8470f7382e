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
  add(from: number, to: number, concept: number, count: number): void;
  finish(): number;
  conceptsReached(): number;
}

/** The exact entropy of a sum of pools, in time proportional to their runs and not to their concepts. */
export class EntropySweep {
  private readonly kernel: SweepFunctions;
  private mass = 0;

  constructor({ conceptCount, below }: PackedTaxonomy) {
    const memory = new WebAssembly.Memory({ initial: 1 });
    this.kernel = instantiate(WASM, { env: { memory }, sweep: { countBits } });
    const boundsAt = this.kernel.layOut(conceptCount);
    memory.grow(Math.floor((boundsAt + below.items.byteLength) / PAGE_BYTES));
    new Int32Array(memory.buffer, boundsAt).set(below.items);
  }

  add({ from, to, ownConcept, size }: Pool, count: number): void {
    this.mass += size * count;
    this.kernel.add(from, to, ownConcept, count);
  }

  /** The spread of all that was added, which is then forgotten. */
  finish(): Spread {
    const bits = this.kernel.finish();
    const concepts = this.kernel.conceptsReached();
    const entropy = entropyOf(this.mass, bits, concepts);
    this.mass = 0;
    return { entropy, concepts };
  }
}
