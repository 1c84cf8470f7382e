import type { Heap } from './heap.ts';

const MEAN_MEMORY = 0.9;
const SQUARE_MEMORY = 0.999;

/** Adam (Kingma and Ba) with decoupled weight decay, for weights on a heap. */
export class Adam {
  private readonly heap: Heap;
  private readonly weights: Float32Array;
  private readonly decay: number;
  private readonly means: Float32Array;
  private readonly squares: Float32Array;
  private steps = 0;

  constructor(heap: Heap, weights: Float32Array, decay: number) {
    this.heap = heap;
    this.weights = weights;
    this.decay = decay;
    this.means = heap.floats(weights.length);
    this.squares = heap.floats(weights.length);
  }

  step(gradient: Float32Array, rate: number): void {
    this.steps++;
    // Both averages start at zero, and so are too small at first.
    const correction = Math.sqrt(1 - SQUARE_MEMORY ** this.steps) / (1 - MEAN_MEMORY ** this.steps);
    this.heap.kernels.adam(
      this.weights.byteOffset,
      this.means.byteOffset,
      this.squares.byteOffset,
      gradient.byteOffset,
      MEAN_MEMORY,
      SQUARE_MEMORY,
      rate * correction,
      1 - rate * this.decay,
      this.weights.length,
    );
  }
}
