import { inline, type RunOptions, runJob } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { factCount } from '../../graph/adjacency.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import type { RecordedPaths } from '../evidence/path-records.ts';
import type { PathTree } from '../evidence/path-trees.ts';
import type { Described } from '../evidence/traits.ts';
import type { Column } from '../evidence/witness.ts';
import type { Network } from '../network/train.ts';
import { type Clock, STAGE_ENDS } from './clock.ts';
import { type Fold, isTellingSample } from './folds.ts';
import lessonsJob, { type Course, type Lesson, type StepTask } from './lessons.job.ts';

export interface StudyOptions extends Omit<RunOptions, 'signal'> {
  /** By step. Absent without rules. */
  readonly trees?: readonly PathTree[];
  readonly bias: boolean;
  readonly described?: Described;
  readonly network?: Network;
  readonly seed: number;
  readonly clock: Clock;
}

/** What differs from one fold's study to the next. */
export interface Assignment {
  readonly index: number;
  readonly embeddings?: Embeddings;
  /** About how many queries that lack no answer to draw. */
  readonly idleQueries: number;
}

/** A fold, with all that was learned from its visible facts alone. */
export interface StudiedFold extends Fold {
  readonly paths?: readonly RecordedPaths[];
  readonly embeddings?: Embeddings;
  /** Those of its lessons' rows. */
  readonly columns: readonly Column[];
  readonly answered: readonly Lesson[];
  readonly idle: readonly Lesson[];
}

const FEWEST_FACTS_FOR_THREADS = 15_000;
/** Their lessons take about 1.5 GB. */
const MOST_TAUGHT_FACTS = 18_000;
const MOST_IDLE_RATE = 0.2;

export async function studyFold(
  fold: Fold,
  assignment: Assignment,
  options: StudyOptions,
): Promise<StudiedFold> {
  const { trees, bias, described, network, seed, clock } = options;
  const { index, embeddings, idleQueries } = assignment;
  const { visible, hidden } = fold;
  const course: Course = {
    grounds: { adjacency: visible, bias, described, network, embeddings, likeSample: isTellingSample(fold) },
    hidden,
    takenShare: Math.min(1, MOST_TAUGHT_FACTS / factCount(hidden)),
    idleRate: Math.min(MOST_IDLE_RATE, idleQueries / factCount(visible)),
    seeds: [seed, index],
  };
  // Shuffled, so that a study cut short is still of a fair sample of the relations.
  const steps = new Random(seed, index).shuffle(
    Array.from({ length: 2 * visible.relationCount }, (_, step) => step),
  );
  function* tasks(): Generator<StepTask> {
    for (const step of steps) yield { step, tree: trees?.[step], hurried: clock.isPast(STAGE_ENDS.lessons) };
  }
  const executor = factCount(visible) < FEWEST_FACTS_FOR_THREADS ? inline : options.executor;
  const paths = new Array<RecordedPaths>(steps.length);
  const answered: Lesson[][] = [];
  const idle: Lesson[][] = [];
  let columns: readonly Column[] = [];
  for await (const lessons of runJob(lessonsJob, course, tasks(), executor)) {
    columns = lessons.columns;
    paths[steps[answered.length]] = lessons.paths;
    answered.push(lessons.answered);
    idle.push(lessons.idle);
    options.onProgress?.({
      stage: `Gathering evidence, round ${index + 1}`,
      done: idle.length,
      total: steps.length,
    });
  }
  return {
    ...fold,
    paths: trees && paths,
    embeddings,
    columns,
    answered: answered.flat(),
    idle: idle.flat(),
  };
}
