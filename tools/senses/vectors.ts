import { DIMENSIONS } from '../../src/diversity/senses/layout.ts';

type Vectors = Float32Array | Int8Array;

/* Vectors are rows of flat arrays. */

export function dot(left: Vectors, leftRow: number, right: Vectors, rightRow: number): number {
  const leftStart = leftRow * DIMENSIONS;
  const rightStart = rightRow * DIMENSIONS;
  let sum = 0;
  for (let axis = 0; axis < DIMENSIONS; axis++) sum += left[leftStart + axis] * right[rightStart + axis];
  return sum;
}

export function addScaled(
  target: Float32Array,
  targetRow: number,
  factor: number,
  source: Vectors,
  sourceRow: number,
): void {
  const targetStart = targetRow * DIMENSIONS;
  const sourceStart = sourceRow * DIMENSIONS;
  for (let axis = 0; axis < DIMENSIONS; axis++)
    target[targetStart + axis] += factor * source[sourceStart + axis];
}

export function normalise(vectors: Float32Array): Float32Array {
  for (let row = 0; row < vectors.length / DIMENSIONS; row++) {
    const length = Math.sqrt(dot(vectors, row, vectors, row)) || 1;
    addScaled(vectors, row, 1 / length - 1, vectors, row);
  }
  return vectors;
}

/** Takes away the rows' weighted mean, which makes everything look alike, and scales them to unit length. */
export function centre(vectors: Float32Array, weightOf: (row: number) => number = () => 1): Float32Array {
  const rows = vectors.length / DIMENSIONS;
  const sum = new Float32Array(DIMENSIONS);
  let total = 0;
  for (let row = 0; row < rows; row++) {
    addScaled(sum, 0, weightOf(row), vectors, row);
    total += weightOf(row);
  }
  for (let row = 0; row < rows; row++) addScaled(vectors, row, -1 / total, sum, 0);
  return normalise(vectors);
}

/** Few distinct values also compress well. */
export function quantise(values: Float32Array, step: number): Int8Array {
  return Int8Array.from(values, (value) => Math.max(-127, Math.min(127, Math.round(value / step))));
}
