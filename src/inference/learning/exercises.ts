import type { Random } from '../../core/random.ts';
import { BASE_LEVEL, leaderOf, levelRow } from '../model/judge.ts';
import type { Exercise } from '../perceptron/train.ts';
import type { Lesson } from './lessons.job.ts';

const FOCUS = 0.1;
/** About how many wrong candidates a pass looks at. */
const RIVALS = 8;
const LEAST_CHANCE = 0.05;

/**
 * Each hidden answer competes in a softmax with its query's wrong candidates, as it does in a filtered
 * ranking. The loss is (1 − p^FOCUS) / FOCUS in place of −log p, so it spends less on hopeless answers.
 */
export class RankingExercise implements Exercise {
  readonly values: Float32Array;
  readonly width: number;
  readonly step: number;
  private readonly weights: Float32Array;
  /** [rows]: each wrong candidate's share of the softmax, when it was last scored. */
  private readonly threats: Float32Array;
  private chosen: number[] = [];
  private chosenWeights: number[] = [];

  constructor({ values, width, step, weights }: Lesson) {
    this.values = values;
    this.width = width;
    this.step = step;
    this.weights = weights;
    this.threats = new Float32Array(weights.length).fill(2 / weights.length);
  }

  /** Most candidates are plainly wrong and teach nothing. A few of those stand for the rest, without bias. */
  choose(random: Random): number[] {
    const { weights, threats } = this;
    this.chosen = [];
    this.chosenWeights = [];
    for (let row = 0, due = random.next(); row < weights.length; row++) {
      const chance = weights[row] === 0 ? 1 : Math.min(1, LEAST_CHANCE + RIVALS * threats[row]);
      due -= chance;
      if (due >= 0) continue;
      due++;
      this.chosen.push(row);
      this.chosenWeights.push(weights[row] / chance);
    }
    return this.chosen;
  }

  slopes(scores: Float32Array, out: Float32Array): void {
    const { chosen, chosenWeights: weights } = this;
    let best = scores[0];
    for (let at = 1; at < scores.length; at++) best = Math.max(best, scores[at]);
    // Until it gets its slope, each place holds its odds.
    const odds = out;
    let wrong = 1e-20;
    for (let at = 0; at < scores.length; at++) {
      odds[at] = Math.exp(scores[at] - best);
      wrong += weights[at] * odds[at];
    }
    let pull = 0;
    for (let at = 0; at < odds.length; at++) {
      if (weights[at] > 0) continue;
      const chance = odds[at] / (odds[at] + wrong);
      const attention = chance ** FOCUS;
      pull += attention / (odds[at] + wrong);
      out[at] = attention * (chance - 1);
    }
    for (let at = 0; at < odds.length; at++) {
      if (weights[at] === 0) continue;
      this.threats[chosen[at]] = (this.weights[chosen[at]] * odds[at]) / wrong;
      out[at] = weights[at] * odds[at] * pull;
    }
  }
}

/** No one query may pull harder than this. */
const STEEPEST = 10;

/**
 * The Poisson likelihood of how many hidden answers a shortlist holds, which is expected to be the leader's rate
 * divided by the leader's share. `scores` are the ranking's.
 */
export function levelExercise(lesson: Lesson, scores: Float32Array): Exercise {
  const { step, weights, weight } = lesson;
  const leader = leaderOf(scores);
  const answers = weights.subarray(0, scores.length).filter((wrong) => wrong === 0).length;
  // Keeps the few queries with very many answers from drowning the others.
  const attention = weight * Math.sqrt(leader.share);
  return {
    ...levelRow(lesson, leader),
    step,
    choose: () => [0],
    slopes([level], out) {
      const expected = Math.exp(BASE_LEVEL + level) / leader.share;
      out[0] = Math.min(STEEPEST * Math.max(1, answers), attention * (expected - answers));
    },
  };
}
