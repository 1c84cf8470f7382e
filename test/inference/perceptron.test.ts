import { expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { RankingExercise } from '../../src/inference/learning/exercises.ts';
import { openPerceptron } from '../../src/inference/perceptron/perceptron.ts';
import { trainPerceptron } from '../../src/inference/perceptron/train.ts';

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
