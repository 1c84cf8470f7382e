import { LimitError } from '../core/errors.ts';
import { PAGE_BYTES } from '../core/wasm.ts';
import { type Kernels, kernelsOn, padded } from './kernels.ts';

const MOST_PAGES = 2 ** 16;
const CACHE_LINE_BYTES = 64;

/**
 * The memory that the kernels work in, handed out like a stack. It is shared memory: its arrays stay valid
 * when it grows, and reach workers without a copy. Each array has whole cache lines to itself, so a kernel
 * may run on to the next multiple of 8 floats.
 */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  readonly kernels: Kernels = kernelsOn(this.memory);
  private buffer = this.memory.buffer;
  private top = 0;

  /** Zeros. */
  floats(length: number): Float32Array {
    const address = this.reserve(length);
    return new Float32Array(this.buffer, address, length);
  }

  /** Zeros. */
  integers(length: number): Int32Array {
    const address = this.reserve(length);
    return new Int32Array(this.buffer, address, length);
  }

  floatsFrom(values: ArrayLike<number>): Float32Array {
    const copy = this.floats(values.length);
    copy.set(values);
    return copy;
  }

  integersFrom(values: ArrayLike<number>): Int32Array {
    const copy = this.integers(values.length);
    copy.set(values);
    return copy;
  }

  /** Runs `work`, then takes back every array that it was given. */
  borrow<Result>(work: () => Result): Result {
    const top = this.top;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }

  private reserve(words: number): number {
    const address = this.top;
    const end = address + Math.ceil((words * 4) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    if (end > this.buffer.byteLength) {
      const needed = Math.ceil(end / PAGE_BYTES);
      if (needed > MOST_PAGES)
        throw new LimitError('this graph needs more than the 4 GB that the kernels can address.');
      const held = this.buffer.byteLength / PAGE_BYTES;
      this.memory.grow(Math.min(MOST_PAGES, Math.max(needed, 2 * held)) - held);
      this.buffer = this.memory.buffer;
    }
    this.top = end;
    this.kernels.clear(address, padded(words));
    return address;
  }
}

/** Where each array starts. Reading `byteOffset` is slow enough to matter in a loop of short kernels. */
export function addressesOf<Name extends string>(
  arrays: Record<Name, ArrayBufferView>,
): Record<Name, number> {
  const entries = Object.entries<ArrayBufferView>(arrays).map(([name, { byteOffset }]) => [name, byteOffset]);
  return Object.fromEntries(entries);
}
