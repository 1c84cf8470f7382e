import { Random } from '../../core/random.ts';
import { factCount, hasEdge, triplesOf } from '../../graph/adjacency.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { type Calibration, fitLabelled } from '../calibration.ts';
import { corrupt } from '../evaluation/grail.ts';
import { shiftedCurve, sigmoid } from '../log-odds-curve.ts';
import { type Judge, SHARE_IN_VERDICT } from '../model/judge.ts';
import { JudgeScorer } from '../model/judge-scorer.ts';
import { filterTriples, joinTriples } from '../model/numbered.ts';
import { openScorer } from '../model/open-scorer.ts';
import type { Perceptron } from '../perceptron/perceptron.ts';
import { type Exercise, trainPerceptron } from '../perceptron/train.ts';
import type { Rehearsal } from './trial.job.ts';

const MOST_POSITIVES = 5000;
const FEWEST_POSITIVES = 30;
/** With fewer of either kind, a curve over the scores is all that the labels can support. */
const FEWEST_FOR_VERDICT = 200;
/** Labelled false facts are usually plausible ones, so a share of the true ones is also corrupted at random. */
const ABSURD_SHARE = 0.15;
const HIDDEN = 64;
const LABELS_PER_EPOCH = 40;
const MOST_TAUGHT = 400_000;

interface Labelled {
  readonly calibration: Calibration;
  readonly verdict?: Perceptron;
}

/**
 * Learns to tell a fold's hidden facts from the user's false ones, which are taken in equal numbers unless
 * the user gave both. Undefined if either kind is too rare.
 */
export async function learnFromLabels(
  rehearsal: Rehearsal,
  negatives: Int32Array,
  rules: RuleSet,
  seed: number,
): Promise<Labelled | undefined> {
  const { fold, setup } = rehearsal;
  const random = new Random(seed);
  const wanted = fold.kind === 'sample' ? MOST_POSITIVES : Math.max(negatives.length / 3, FEWEST_POSITIVES);
  const positives = filterTriples(
    triplesOf(fold.hidden),
    () => random.next() < wanted / factCount(fold.hidden),
  );
  const labelled = joinTriples(positives, negatives);
  if (setup.judge && Math.min(positives.length, negatives.length) / 3 >= FEWEST_FOR_VERDICT) {
    const some = filterTriples(positives, () => random.next() < ABSURD_SHARE);
    const absurd = corrupt(some, [fold.visible, fold.hidden], random);
    return learnVerdict(rehearsal, setup.judge, joinTriples(labelled, absurd), seed);
  }
  const scores = Array.from(openScorer({ ...setup, rules }).scoreFacts(labelled));
  const calibration = fitLabelled({
    scores,
    labels: scores.map((_, fact) => Number(3 * fact < positives.length)),
    relations: scores.map((_, fact) => labelled[3 * fact + 1]),
  });
  return calibration && { calibration };
}

/** A verdict is taught log-odds, so its calibration only shifts it. */
async function learnVerdict(
  { fold, setup }: Rehearsal,
  judge: Judge,
  triples: Int32Array,
  seed: number,
): Promise<Labelled> {
  const exercises: Exercise[] = [];
  const scores = new JudgeScorer(judge, setup).scoreFacts(triples, ({ source, step, target }, row, score) => {
    const label = Number(hasEdge(fold.hidden, source, step, target));
    exercises.push({
      ...row,
      step,
      choose: () => [0],
      slopes([verdict], out) {
        out[0] = sigmoid(SHARE_IN_VERDICT * score + verdict + shift) - label;
      },
    });
  });
  const shift = -SHARE_IN_VERDICT * scores.sort()[scores.length >> 1];
  const { stepCount, sureColumns } = judge.ranking;
  // Few labels would soon be learned by heart, and many need few passes.
  const epochs = Math.min(exercises.length / LABELS_PER_EPOCH, Math.max(1, MOST_TAUGHT / exercises.length));
  const training = { hidden: HIDDEN, stepCount, sureColumns, epochs, seed, pace: (done: number) => done };
  return {
    verdict: await trainPerceptron(exercises, training),
    calibration: { basis: 'labelled', curve: shiftedCurve(shift) },
  };
}
