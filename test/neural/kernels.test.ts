import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LimitError } from '../../src/core/errors.ts';
import { Random } from '../../src/core/random.ts';
import { Adam } from '../../src/neural/adam.ts';
import { Heap } from '../../src/neural/heap.ts';
import { addProduct, matrixOf, PANEL_LENGTH, transposed } from '../../src/neural/matrix.ts';

const heap = new Heap();
const { kernels } = heap;

describe('the kernels', () => {
  it('multiply matrices of any height and depth, either of them transposed', () => {
    const size = fc.oneof(fc.integer({ min: 0, max: 9 }), fc.integer({ min: 255, max: 262 }));
    const property = fc.property(size, size, fc.constantFrom(8, 24), fc.boolean(), fc.boolean(), (...drawn) =>
      heap.borrow(() => {
        const [rows, depth, columns, turnsLeft, turnsRight] = drawn;
        const random = new Random(rows, depth);
        // Small whole numbers, whose sums are exact in any order.
        const numbers = (length: number) =>
          heap.floatsFrom(Array.from({ length }, () => random.below(9) - 4));
        const [left, right, out] = [numbers(rows * depth), numbers(depth * columns), numbers(rows * columns)];
        const expected = out.map((before, at) => {
          const [row, column] = [Math.floor(at / columns), at % columns];
          let sum = before;
          for (let inner = 0; inner < depth; inner++) {
            sum +=
              left[turnsLeft ? inner * rows + row : row * depth + inner] *
              right[turnsRight ? column * depth + inner : inner * columns + column];
          }
          return sum;
        });
        addProduct(
          kernels,
          out,
          turnsLeft ? transposed(matrixOf(left, depth, rows)) : matrixOf(left, rows, depth),
          turnsRight ? transposed(matrixOf(right, columns, depth)) : matrixOf(right, depth, columns),
          heap.floats(PANEL_LENGTH),
        );
        return out.every((value, at) => value === expected[at]);
      }),
    );
    fc.assert(property, { numRuns: 40 });
  });

  it('take exponentials to five digits, and give next to nothing for minus infinity', () => {
    const values = [...Array.from({ length: 63 }, (_, index) => 3 - index * 0.61), Number.NEGATIVE_INFINITY];
    const powers = heap.floatsFrom(values);
    expect(kernels.largest(powers.byteOffset, 64)).toBe(3);
    const sum = kernels.exponentiate(powers.byteOffset, 3, 64);
    for (let index = 0; index < 63; index++)
      expect(powers[index] / Math.exp(values[index] - 3)).toBeCloseTo(1, 4);
    expect(powers[63]).toBeLessThan(1e-17);
    expect(sum).toBeCloseTo(1 / (1 - Math.exp(-0.61)), 4);
  });

  it('thin small values without changing any mean', () => {
    const values = Array.from({ length: 24 }, (_, index) => (index === 9 ? 2.5 : (index % 5) / 40));
    const means = values.map(() => 0);
    const [thinned, places] = [heap.floats(24), heap.integers(24)];
    for (let draw = 0; draw < 1000; draw++) {
      thinned.set(values);
      const kept = kernels.thin(thinned.byteOffset, places.byteOffset, 0.5, (draw + 0.5) / 2000, 24);
      expect(kept).toBeLessThanOrEqual(4);
      for (let index = 0; index < kept; index++) means[places[index]] += thinned[index] / 1000;
    }
    for (const [index, value] of values.entries()) expect(means[index]).toBeCloseTo(value, 2);
  });

  it('follow Adam as published', () => {
    const weights = heap.floats(8).fill(1);
    const optimiser = new Adam(heap, weights, 0.1);
    let [weight, mean, square] = [1, 0, 0];
    for (const [index, slope] of [0.5, -2, 0, 0.25].entries()) {
      optimiser.step(heap.floats(8).fill(slope), 0.01);
      mean = 0.9 * mean + 0.1 * slope;
      square = 0.999 * square + 0.001 * slope ** 2;
      const change = mean / (1 - 0.9 ** (index + 1)) / Math.sqrt(square / (1 - 0.999 ** (index + 1)));
      weight -= 0.01 * (change + 0.1 * weight);
      expect(weights[7]).toBeCloseTo(weight, 5);
    }
  });
});

describe('the heap', () => {
  it('keeps its arrays when it grows, and zeroes what it hands out again', () => {
    const early = heap.floatsFrom([1, 2, 3]);
    const address = heap.borrow(() => heap.floats(1 << 20).fill(7).byteOffset);
    const again = heap.floats(8);
    expect([again.byteOffset, again[0], ...early]).toEqual([address, 0, 1, 2, 3]);
  });

  it('refuses more than the kernels can address', () => {
    expect(() => heap.floats(2 ** 31)).toThrow(LimitError);
  });
});
