import { expect } from 'vitest';

/**
 * Checks `gradient` against differences of `loss` in each of `values`. Where a ReLU or a hinge bends within
 * the step, the slope lies between the two one-sided differences.
 */
export function expectGradient(
  values: Float32Array,
  gradient: ArrayLike<number>,
  loss: () => number,
  { step = 2 ** -8, tolerance = 2e-3 } = {},
) {
  const here = loss();
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const [below, above] = [-step, step].map((change) => {
      values[index] = value + change;
      return (loss() - here) / change;
    });
    values[index] = value;
    const error = Math.abs(gradient[index] - (below + above) / 2);
    expect(error, `weight ${index}`).toBeLessThan(
      tolerance * (1 + Math.abs(above)) + Math.abs(above - below),
    );
  }
}
