import { type Adjacency, buildAdjacency } from '../../graph/adjacency.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import { trainEmbeddings } from '../embeddings/train.ts';
import { type Judge, rankRows } from '../model/judge.ts';
import type { Boosting } from '../trees/boost.ts';
import type { Learned, Rehearsal } from './calibrate.ts';
import { type Clock, STAGE_ENDS } from './clock.ts';
import { fitLevel, fitRanking, widthOf } from './fit-forests.ts';
import { type Fold, factCount, typicalFolds, WANTED_FACTS } from './folds.ts';
import type { Lesson } from './lessons.job.ts';
import { type StudiedFold, type StudyOptions, studyFold } from './study.ts';

export interface JudgeOptions extends StudyOptions {
  readonly embeddings: boolean;
  readonly clock: Clock;
}

/** With fewer hidden answers than this to learn from, the rules' own confidence says more. */
const FEWEST_LESSONS = 100;
const IDLE_QUERIES = 3000;
const MOST_EMBEDDED_FOLDS = 3;
/** Of a full training: what embeddings learned without a fold's facts then get with them. */
const TOP_UP_EFFORT = 0.15;
/** Even a late forest gets these, without which all the work before it would be lost. */
const FEWEST_TREES = 15;

/** The default method. Undefined if the folds hold too little to learn from. */
export async function learnJudge(
  adjacency: Adjacency,
  folds: readonly Fold[],
  options: JudgeOptions,
): Promise<Learned | undefined> {
  const { bias, described, seed, clock } = options;
  const typical = typicalFolds(folds);
  const embedded = options.embeddings ? await embedFolds(adjacency, folds, options) : { byFold: [] };
  const studied: StudiedFold[] = [];
  for (const [index, fold] of folds.entries()) {
    if (clock.isPast(STAGE_ENDS.lessons)) break;
    const idleQueries = typical.includes(fold) ? IDLE_QUERIES / typical.length : 0;
    studied.push(await studyFold(fold, { index, idleQueries, embeddings: embedded.byFold[index] }, options));
  }
  const lessonsOf = (some: readonly StudiedFold[]): Lesson[] => some.flatMap(({ answered }) => answered);
  if (lessonsOf(studied).length < FEWEST_LESSONS) return undefined;

  const run = (stage: string, end: number): Pick<Boosting, 'seed' | 'proceed'> => ({
    seed,
    proceed(done) {
      options.onProgress?.({ stage, done });
      return done < FEWEST_TREES || !clock.isPast(end);
    },
  });
  const columns = studied[0].columns.filter(({ part }) => part !== 'embeddings');
  const ranking = await fitRanking(lessonsOf(studied), columns, [], run('Growing trees', STAGE_ENDS.ranking));
  const embeddedLessons = lessonsOf(studied.filter(({ embeddings }) => embeddings));
  const embeddedRanking =
    embeddedLessons.length < FEWEST_LESSONS
      ? undefined
      : await fitRanking(
          embeddedLessons,
          studied[0].columns,
          [ranking],
          run('Growing trees on the embeddings', STAGE_ENDS.ranking),
        );
  const rank = (lesson: Lesson): Float32Array => {
    const width = widthOf(lesson);
    const forests = embeddedRanking && width > columns.length ? [ranking, embeddedRanking] : [ranking];
    return rankRows(forests, lesson.rows, width, lesson.shortlisted);
  };
  const levelled = typicalFolds(studied);
  const levelLessons = levelled.flatMap(({ answered, idle }) => [...answered, ...idle]);
  const level = await fitLevel(
    levelLessons,
    columns,
    rank,
    run('Growing trees on the level', STAGE_ENDS.level),
  );

  const likeSample = folds[0].kind === 'sample';
  const paths = likeSample ? studied[0].paths : await recordWhole(adjacency, folds.length, options);
  const judge: Judge = { paths, bias, likeSample, ranking, embeddedRanking, level };
  const rehearse = (fold: StudiedFold): Rehearsal => ({
    fold,
    setup: {
      adjacency: fold.visible,
      described,
      embeddings: fold.embeddings,
      judge: { ...judge, paths: fold.paths, likeSample: fold.kind === 'sample' },
    },
  });
  return { judge, embeddings: embedded.whole, rehearsals: studied.map(rehearse) };
}

async function recordWhole(
  visible: Adjacency,
  index: number,
  options: JudgeOptions,
): Promise<Judge['paths']> {
  const hidden = buildAdjacency(new Int32Array(), visible.entityCount, visible.relationCount);
  const fold: Fold = { visible, hidden, hiddenShare: 0, kind: 'usual' };
  return (await studyFold(fold, { index, idleQueries: 0 }, options)).paths;
}

/** Embeddings remember the facts that they were trained on, so each fold that uses them needs its own. */
async function embedFolds(
  adjacency: Adjacency,
  folds: readonly Fold[],
  { seed, clock, executor, onProgress }: JudgeOptions,
): Promise<{ byFold: Embeddings[]; whole?: Embeddings }> {
  const train = (graph: Adjacency, from?: Embeddings): Promise<Embeddings> =>
    clock.until(STAGE_ENDS.embeddings, (signal) =>
      trainEmbeddings(graph, { seed, executor, onProgress, signal, from, effort: from ? TOP_UP_EFFORT : 1 }),
    );
  const byFold: Embeddings[] = [];
  let hiddenFacts = 0;
  for (const { visible, hidden } of folds.slice(0, MOST_EMBEDDED_FOLDS)) {
    if (hiddenFacts >= WANTED_FACTS / 2 || clock.isPast(STAGE_ENDS.embeddings)) break;
    const embeddings = await train(visible);
    // A half-trained set among finished ones would teach the forest to distrust them all.
    if (byFold.length === 0 || !clock.isPast(STAGE_ENDS.embeddings)) byFold.push(embeddings);
    hiddenFacts += factCount(hidden);
  }
  const [first] = byFold;
  return { byFold, whole: !first || folds[0].kind === 'sample' ? first : await train(adjacency, first) };
}
