import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { fitCalibration, fitLabelled, probabilityOf } from '../../src/inference/calibration.ts';
import { sampleCandidates } from '../../src/inference/learning/candidates.ts';

function examples(count, chanceOf) {
  const random = new Random(3);
  const scores = Array.from({ length: count }, () => 8 * random.next() - 4);
  const relations = scores.map((_, at) => at % 2);
  return {
    scores,
    relations,
    labels: scores.map((score, at) => Number(random.next() < chanceOf(score, at % 2))),
  };
}
const logistic = (value) => 1 / (1 + Math.exp(-value));

describe('calibration', () => {
  it('recovers a curve that no single logistic fits', () => {
    const truth = (score) => 0.7 * logistic(2 * score);
    const { scores, labels } = examples(20_000, truth);
    const calibration = fitLabelled({ scores, labels });
    for (const score of [-3, -1, 0, 1, 2, 3.5])
      expect(probabilityOf(calibration, score)).toBeCloseTo(truth(score), 1);
  });

  it('gives each relation its own offset', () => {
    const truth = (score, relation) => logistic(score + 2 * relation - 1);
    const { scores, labels, relations } = examples(10_000, truth);
    const calibration = fitLabelled({ scores, labels, relations });
    for (const relation of [0, 1])
      expect(probabilityOf(calibration, 0, relation)).toBeCloseTo(truth(0, relation), 1);
  });

  it('estimates the share of true facts among what a graph lacks, whatever share was hidden', () => {
    // 90% of a rule's conclusions are true and the graph lacks a tenth of those: 9 in 19 of the new ones are true.
    for (const hiddenShare of [0.1, 0.3]) {
      const random = new Random(7);
      const isHidden = [];
      for (let conclusion = 0; conclusion < 100_000; conclusion++) {
        const known = random.next() < 0.9 && random.next() >= 0.1;
        if (!known || random.next() < hiddenShare) isHidden.push(Number(known));
      }
      const calibration = fitCalibration(
        { scores: isHidden.map(() => 1), labels: isHidden },
        { hiddenShare, missingRate: 0.1 },
      );
      expect(Math.abs(probabilityOf(calibration, 1) - 9 / 19)).toBeLessThan(0.02);
    }
  });

  it('finds the same chances from a weighted sample of the queries as they have in all', () => {
    const truth = (score) => logistic(score - 6);
    const { scores, labels } = examples(60_000, truth);
    const queries = scores.map((score, source) => ({
      source,
      step: 0,
      targets: [0],
      hidden: labels[source],
      confidence: logistic(score),
      isAnswered: false,
      weight: 1,
    }));
    const [drawn] = sampleCandidates([queries], new Random(1));
    expect(drawn.length).toBeLessThan(queries.length / 5);
    const sampled = fitLabelled({
      scores: drawn.map(({ source }) => scores[source]),
      labels: drawn.map(({ hidden }) => hidden),
      weights: drawn.map(({ weight }) => weight),
    });
    const whole = fitLabelled({ scores, labels });
    for (const score of [0, 2, 3.5])
      expect(Math.abs(probabilityOf(sampled, score) / probabilityOf(whole, score) - 1)).toBeLessThan(0.15);
  });

  it('does not trust a score far below any that it has seen', () => {
    const { scores } = examples(100, logistic);
    const narrow = scores.map((score) => score / 100);
    const calibration = fitCalibration(
      { scores: narrow, labels: narrow.map(() => 1) },
      { hiddenShare: 0.1, missingRate: 0.1 },
    );
    expect(probabilityOf(calibration, 0)).toBe(1);
    expect(probabilityOf(calibration, -8)).toBeLessThan(0.1);
  });

  it('declines to fit too few examples', () => {
    expect(fitLabelled({ scores: [1, 2, 3], labels: [0, 1, 1] })).toBeUndefined();
  });

  it('is a probability that never falls as the score rises, on any examples', () => {
    const score = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ min: -1e6, max: 1e6, noNaN: true }));
    const side = fc.array(score, { minLength: 10, maxLength: 200, size: 'max' });
    fc.assert(
      fc.property(side, side, (yes, no) => {
        const calibration = fitLabelled({
          scores: [...yes, ...no],
          labels: [...yes.map(() => 1), ...no.map(() => 0)],
        });
        const rising = [-Infinity, ...yes, ...no, Infinity]
          .sort((a, b) => a - b)
          .map((at) => probabilityOf(calibration, at));
        expect(rising.every((value, at) => value <= 1 && value >= (rising[at - 1] ?? 0) - 1e-12)).toBe(true);
      }),
      { numRuns: 50 },
    );
  });
});
