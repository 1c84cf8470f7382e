import { Random } from '../../core/random.ts';
import { hasEdge, triplesOf } from '../../graph/adjacency.ts';
import { type Calibration, fitLabelled } from '../calibration.ts';
import { corrupt } from '../evaluation/grail.ts';
import { sigmoid } from '../log-odds-curve.ts';
import type { Judge } from '../model/judge.ts';
import { JudgeScorer } from '../model/judge-scorer.ts';
import { filterTriples, joinTriples } from '../model/numbered.ts';
import type { Perceptron } from '../perceptron/perceptron.ts';
import { type Exercise, trainPerceptron } from '../perceptron/train.ts';
import { type Examples, type Rehearsal, Trial, type TrialOptions } from './calibrate.ts';
import { factCount } from './folds.ts';

const MOST_POSITIVES = 5000;
const FEWEST_POSITIVES = 30;
/** With fewer of either kind, a curve over the scores is all that the labels can support. */
const FEWEST_FOR_VERDICT = 200;
/** Labelled false facts are usually plausible ones, so a share of the true ones is also corrupted at random. */
const ABSURD_SHARE = 0.15;
const VERDICT = { hidden: 32, epochs: 20 };

/**
 * Learns to tell a fold's hidden facts from the user's false ones, which are taken in equal numbers unless
 * the user gave both. Undefined if either kind is too rare.
 */
export async function learnFromLabels(
  rehearsal: Rehearsal,
  negatives: Int32Array,
  options: TrialOptions,
): Promise<{ calibration: Calibration; verdict?: Perceptron } | undefined> {
  const { fold, setup } = rehearsal;
  const random = new Random(options.seed);
  const wanted = fold.kind === 'sample' ? MOST_POSITIVES : Math.max(negatives.length / 3, FEWEST_POSITIVES);
  const positives = filterTriples(
    triplesOf(fold.hidden),
    () => random.next() < wanted / factCount(fold.hidden),
  );
  const labelled = joinTriples(positives, negatives);
  const absurd = corrupt(
    filterTriples(positives, () => random.next() < ABSURD_SHARE),
    [fold.visible, fold.hidden],
    random,
  );
  const verdict =
    setup.judge && Math.min(positives.length, negatives.length) / 3 >= FEWEST_FOR_VERDICT
      ? await learnVerdict(rehearsal, setup.judge, joinTriples(labelled, absurd), options.seed)
      : undefined;
  const judge = setup.judge && { ...setup.judge, verdict };
  const examples: Examples = { scores: [], labels: [], relations: [] };
  new Trial({ fold, setup: { ...setup, judge } }, options).mark(labelled, examples);
  const calibration = fitLabelled(examples.scores, examples.labels, examples.relations);
  return calibration && { calibration, verdict };
}

function learnVerdict(
  { fold, setup }: Rehearsal,
  judge: Judge,
  triples: Int32Array,
  seed: number,
): Promise<Perceptron> {
  const scorer = new JudgeScorer(judge, setup);
  const exercises: Exercise[] = [];
  const scores = scorer.scoreFacts(triples, ({ source, step, target }, input, score) => {
    const label = Number(hasEdge(fold.hidden, source, step, target));
    exercises.push({
      ...input,
      step,
      choose: () => [0],
      slopes([correction], out) {
        out[0] = sigmoid(score - median + correction) - label;
      },
    });
  });
  const median = scores.sort()[scores.length >> 1];
  const { stepCount, sureColumns } = judge.level;
  return trainPerceptron(exercises, { ...VERDICT, stepCount, sureColumns, seed, pace: (done) => done });
}
