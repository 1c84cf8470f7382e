import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { RankingExercise } from '../../src/inference/learning/exercises.ts';
import { Layers, openPerceptron, perceptronSize } from '../../src/inference/perceptron/perceptron.ts';
import { trainPerceptron } from '../../src/inference/perceptron/train.ts';
import { expectGradient } from '../neural/finite-differences.ts';

const ROWS = 8;

/** The answer has the most of column 0 under step 0, and of column 1 under step 1. Column 2 gives it away. */
function lesson(random: Random, step: number) {
  const values = new Float32Array(ROWS * 3).map(() => 10 ** (-4 * random.next()));
  const rows = [...Array(ROWS).keys()];
  const [answer] = rows.toSorted((a, b) => values[3 * b + step] - values[3 * a + step]);
  for (const row of rows) values[3 * row + 2] = Number(row === answer);
  const weights = Float32Array.from(rows, (row) => Number(row !== answer));
  return { values, width: 3, step, weights, shortlisted: ROWS, weight: 1, reserved: false, answer };
}

test('it learns what matters for each step, and does without the columns that may be absent', async () => {
  const random = new Random(1);
  const lessons = (count: number) => Array.from({ length: count }, (_, index) => lesson(random, index % 2));
  const score = openPerceptron(
    await trainPerceptron(
      lessons(1000).map((one) => new RankingExercise(one)),
      { hidden: 32, stepCount: 2, sureColumns: 2, epochs: 40, seed: 1, pace: (done) => done },
    ),
  );
  const accuracy = (width: number) =>
    lessons(200).filter(({ values, step, answer }) => {
      const scores = score({ values: values.filter((_, at) => at % 3 < width), width }, ROWS, step);
      return scores.indexOf(Math.max(...scores)) === answer;
    }).length / 200;
  expect(accuracy(3)).toBeGreaterThan(0.97);
  expect(accuracy(2)).toBeGreaterThan(0.7);
});

const scales = {
  stretches: Float32Array.of(1, 2, 1),
  gains: Float32Array.of(1, 0.5, 2),
  shifts: Float32Array.of(0, 1, -1),
  ceilings: Float32Array.of(100, 100, 7),
};
const shape = { scales, hidden: 8, stepCount: 2, sureColumns: 2 };

test('a score is v · ReLU(W · inputs + b[step]), on inputs that are squashed, capped and shifted', () => {
  const random = new Random(2);
  const weights = new Float32Array(perceptronSize(shape)).map(() => random.normal());
  const expected = (inputs: number[], step: number) =>
    [0, 1, 2, 3, 4, 5, 6, 7].reduce((score, unit) => {
      const sum = inputs.reduce(
        (total, input, at) => total + input * weights[8 * at + unit],
        weights[8 * (9 + step) + unit],
      );
      return score + weights[64 + unit] * Math.max(0, sum);
    }, 0);
  const score = openPerceptron({ ...shape, weights });
  // log₂(1 + 3) = 2, −log₂(1 + 2 · 7.5) = −4, and 1000 is capped at 7.
  expect(score({ values: Float32Array.of(3, -7.5, 1000), width: 3 }, 1, 1)[0]).toBeCloseTo(
    expected([2, -3, 7, 1, 1], 1),
    4,
  );
  expect(score({ values: Float32Array.of(3, 0), width: 2 }, 1, 9)[0]).toBeCloseTo(
    expected([2, -1, 0, 0, 1], 2),
    4,
  );
});

test('the gradient of the scores agrees with finite differences', () => {
  const random = new Random(3);
  const layers = new Layers(shape);
  const { heap, weights } = layers;
  weights.set(weights.map(() => random.normal()));
  const inputs = new Float32Array(5 * 8).map(() => random.normal());
  const slopes = heap.floatsFrom([1, -2, 0.5, 3, -1]);
  const forward = () => {
    const batch = layers.emptyBatch(5);
    batch.inputs.set(inputs);
    batch.steps.set([0, 1, 1, 2, 0]);
    layers.forward(batch);
    return batch;
  };
  const gradient = heap.floats(weights.length);
  layers.backward(forward(), slopes, gradient);
  expectGradient(weights, gradient, () =>
    forward().scores.reduce((sum, score, row) => sum + score * slopes[row], 0),
  );
});

test('the slopes of the ranking loss agree with finite differences', () => {
  const weights = Float32Array.of(0, 1, 30, 0, 1);
  const scores = [0.3, 1, -2, -0.5, 0];
  const loss = (at: number[]) => {
    const wrong = at.reduce((sum, score, row) => sum + weights[row] * Math.exp(score), 0);
    return [0, 3].reduce(
      (sum, row) => sum + (1 - (Math.exp(at[row]) / (Math.exp(at[row]) + wrong)) ** 0.1) / 0.1,
      0,
    );
  };
  const exercise = new RankingExercise({ ...lesson(new Random(1), 0), weights });
  expect(exercise.choose(new Random(1))).toEqual([0, 1, 2, 3, 4]);
  const slopes = new Float32Array(5);
  exercise.slopes(Float32Array.from(scores), slopes);
  for (const [row, slope] of slopes.entries()) {
    expect(slope).toBeCloseTo((loss(scores.with(row, scores[row] + 1e-6)) - loss(scores)) / 1e-6, 4);
  }
});
