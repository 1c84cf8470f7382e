import { runJob } from '../../core/executor.ts';
import { range } from '../../core/int-arrays.ts';
import { Random } from '../../core/random.ts';
import { factCount } from '../../graph/adjacency.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import type { Grounds } from '../evidence/evidence.ts';
import type { RecordedPaths } from '../evidence/path-records.ts';
import type { PathTree } from '../evidence/path-trees.ts';
import { STAGE_ENDS } from './clock.ts';
import { type Fold, isTellingSample, typicalFolds } from './folds.ts';
import lessonsJob, { type Course, type Lesson, type StepTask } from './lessons.job.ts';
import type { Context } from './options.ts';

/** What evidence is drawn from, besides a fold's visible facts. */
export interface Sources extends Pick<Grounds, 'bias' | 'described' | 'network'> {
  /** By step. Absent without rules. */
  readonly trees?: readonly PathTree[];
  /** For the first folds. */
  readonly embeddings: readonly Embeddings[];
}

/** A fold, with all that was learned from its visible facts alone. */
export interface StudiedFold {
  readonly fold: Fold;
  /** By step. Absent without rules. */
  readonly paths?: RecordedPaths[];
  readonly embeddings?: Embeddings;
  readonly answered: Lesson[];
  readonly idle: Lesson[];
}

export interface Study {
  /** When time runs out, the later folds are missing. */
  readonly studied: StudiedFold[];
  /** The rules' records on the whole graph. */
  readonly paths?: readonly RecordedPaths[];
  /** How many columns of the lessons' rows need no embeddings. */
  readonly sureColumns: number;
}

/** Their lessons take about 1.5 GB. */
const MOST_TAUGHT_FACTS = 18_000;
/** About how many queries that lack no answer are drawn, over all folds. */
const IDLE_QUERIES = 3000;
const MOST_IDLE_RATE = 0.2;

/**
 * Tries the rules and draws the lessons of each fold. `whole` is a fold that shows the whole graph, and may be
 * one of them.
 */
export async function study(
  folds: readonly Fold[],
  whole: Fold,
  sources: Sources,
  context: Context,
): Promise<Study> {
  const { seed, clock, executor, onProgress } = context;
  const { trees } = sources;
  const all = folds.includes(whole) || !trees ? folds : [...folds, whole];
  const courses = all.map((fold, index) => courseOf(fold, index, typicalFolds(folds), sources, seed));
  const stepCount = 2 * whole.visible.relationCount;
  function* tasks(): Generator<StepTask> {
    if (clock.isPast(STAGE_ENDS.lessons)) return;
    for (const [course, fold] of all.entries()) {
      // Once there are lessons, the model needs the whole graph's records however late it is.
      if (fold !== whole && clock.isPast(STAGE_ENDS.lessons)) continue;
      // Shuffled, so that a study cut short is still of a fair sample of the relations.
      for (const step of new Random(seed, course).shuffle(range(stepCount))) {
        yield { course, step, tree: trees?.[step], hurried: clock.isPast(STAGE_ENDS.lessons) };
      }
    }
  }

  const studied: StudiedFold[] = [];
  let sureColumns = 0;
  let done = 0;
  for await (const { course, step, ...lessons } of runJob(lessonsJob, courses, tasks(), executor)) {
    studied[course] ??= {
      fold: all[course],
      paths: trees && [],
      embeddings: sources.embeddings[course],
      answered: [],
      idle: [],
    };
    const { paths, answered, idle } = studied[course];
    if (paths) paths[step] = lessons.paths;
    for (const lesson of lessons.answered) answered.push(lesson);
    for (const lesson of lessons.idle) idle.push(lesson);
    sureColumns = lessons.sureColumns;
    onProgress?.({ stage: 'Gathering evidence', done: ++done, total: all.length * stepCount });
  }
  return {
    studied: studied.filter((_, course) => course < folds.length),
    paths: studied[all.indexOf(whole)]?.paths,
    sureColumns,
  };
}

function courseOf(
  fold: Fold,
  index: number,
  typical: readonly Fold[],
  sources: Sources,
  seed: number,
): Course {
  const { bias, described, network, embeddings } = sources;
  const { visible, hidden, turn } = fold;
  const idleQueries = typical.includes(fold) ? IDLE_QUERIES / typical.length : 0;
  return {
    grounds: {
      adjacency: visible,
      bias,
      described,
      network,
      embeddings: embeddings[index],
      likeSample: isTellingSample(fold),
    },
    hidden,
    turn,
    takenShare: Math.min(1, MOST_TAUGHT_FACTS / factCount(hidden)),
    idleRate: Math.min(MOST_IDLE_RATE, idleQueries / factCount(visible)),
    seeds: [seed, index],
  };
}
