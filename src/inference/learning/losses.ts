import type { Loss } from '../trees/boost.ts';
import type { Lesson } from './lessons.job.ts';

const FOCUS = Number(process.env.FOCUS ?? 0.1);

/**
 * Each hidden answer competes in a softmax with its query's wrong candidates, as it does in a filtered
 * ranking. The loss is (1 − p^FOCUS) / FOCUS in place of −log p, so it spends less on hopeless answers.
 */
export function rankingLoss(lessons: readonly Lesson[]): Loss {
  const odds = new Float64Array(lessons.reduce((most, { weights }) => Math.max(most, weights.length), 0));
  return (scores, gradients, curvatures) => {
    let heldOut = 0;
    let start = 0;
    for (const { weights, reserved } of lessons) {
      let wrong = 1e-30;
      for (let row = 0; row < weights.length; row++) {
        odds[row] = Math.exp(scores[start + row]);
        wrong += weights[row] * odds[row];
      }
      let pull = 0;
      for (let row = 0; row < weights.length; row++) {
        if (weights[row] > 0) continue;
        const chance = odds[row] / (odds[row] + wrong);
        const attention = chance ** FOCUS;
        if (reserved) {
          heldOut += (1 - attention) / FOCUS;
          continue;
        }
        gradients[start + row] = attention * (chance - 1);
        curvatures[start + row] = attention * chance * (1 - chance);
        pull += attention / (odds[row] + wrong);
      }
      for (let row = 0; row < weights.length && !reserved; row++) {
        if (weights[row] === 0) continue;
        gradients[start + row] = weights[row] * odds[row] * pull;
        curvatures[start + row] = gradients[start + row] * (1 - (0.5 * odds[row]) / wrong);
      }
      start += weights.length;
    }
    return heldOut;
  };
}

export interface Count {
  readonly observed: number;
  readonly reserved: boolean;
}

/** The Poisson likelihood of the counts, where a score is the logarithm of the count expected. */
export function countLoss(counts: readonly Count[]): Loss {
  return (scores, gradients, curvatures) => {
    let heldOut = 0;
    for (const [row, { observed, reserved }] of counts.entries()) {
      const expected = Math.exp(scores[row]);
      if (reserved) heldOut += expected - observed * scores[row];
      gradients[row] = reserved ? 0 : expected - observed;
      // A Newton step from far below the count would overshoot.
      curvatures[row] = reserved ? 0 : Math.max(expected, (expected + observed) / 4);
    }
    return heldOut;
  };
}
