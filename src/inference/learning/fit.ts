import type { Judge } from '../model/judge.ts';
import { openPerceptron } from '../perceptron/perceptron.ts';
import { type Training, trainPerceptron } from '../perceptron/train.ts';
import { STAGE_ENDS } from './clock.ts';
import { levelExercise, RankingExercise } from './exercises.ts';
import { typicalFolds } from './folds.ts';
import type { Lesson } from './lessons.job.ts';
import type { Context } from './options.ts';
import type { StudiedFold } from './study.ts';

/** With fewer hidden answers than this to learn from, the rules' own confidence says more. */
const FEWEST_LESSONS = 100;
const HIDDEN = { ranking: 96, level: 32 };
const EPOCHS = 12;
/** A small graph gets more epochs, up to a point, so that it is taught about this many queries. */
const LEAST_TAUGHT = 16_000;
const MOST_EPOCHS = 40;
/** Once time is up, the learning rate is run down over this many more queries. */
const LATE_QUERIES = 6000;

const isTaught = ({ reserved, shortlisted }: Lesson): boolean => !reserved && shortlisted > 0;

/** Undefined if there are too few lessons. */
export async function fitPerceptrons(
  studied: readonly StudiedFold[],
  sureColumns: number,
  context: Context,
): Promise<Pick<Judge, 'ranking' | 'level'> | undefined> {
  const lessons = studied.flatMap(({ answered }) => answered).filter(isTaught);
  if (lessons.length < FEWEST_LESSONS) return undefined;
  const folds = studied.map(({ fold }) => fold);
  const common = { stepCount: 2 * folds[0].visible.relationCount, seed: context.seed };

  const ranking = await trainPerceptron(
    lessons.map((lesson) => new RankingExercise(lesson)),
    { ...common, hidden: HIDDEN.ranking, sureColumns, ...schedule(lessons.length, 'ranking', context) },
  );
  const rank = openPerceptron(ranking);
  const counts = studied
    .filter(({ fold }) => typicalFolds(folds).includes(fold))
    .flatMap(({ answered, idle }) => [...answered, ...idle])
    .filter(isTaught)
    .map((lesson) => levelExercise(lesson, rank(lesson, lesson.shortlisted, lesson.step)));
  if (counts.length === 0) return undefined;
  const level = await trainPerceptron(counts, {
    ...common,
    hidden: HIDDEN.level,
    sureColumns: sureColumns + 1,
    ...schedule(counts.length, 'level', context),
  });
  return { ranking, level };
}

function schedule(
  queries: number,
  stage: 'ranking' | 'level',
  { clock, onProgress }: Context,
): Pick<Training, 'epochs' | 'pace'> {
  const epochs = Math.max(EPOCHS, Math.min(MOST_EPOCHS, LEAST_TAUGHT / queries));
  const lateShare = Math.min(1, LATE_QUERIES / (epochs * queries));
  let lateAt: number | undefined;
  return {
    epochs,
    pace(done) {
      onProgress?.({ stage: `Learning the ${stage}`, done, total: 1 });
      if (lateAt === undefined && clock.isPast(STAGE_ENDS[stage])) lateAt = done;
      return lateAt === undefined
        ? done
        : Math.max(done, lateAt + ((1 - lateAt) * (done - lateAt)) / lateShare);
    },
  };
}
