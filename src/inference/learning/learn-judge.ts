import { type Adjacency, buildAdjacency, factCount } from '../../graph/adjacency.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import { trainEmbeddings } from '../embeddings/train.ts';
import type { Judge } from '../model/judge.ts';
import type { Learned, Rehearsal } from './calibrate.ts';
import { STAGE_ENDS } from './clock.ts';
import { fitPerceptrons } from './fit.ts';
import { type Fold, isTellingSample, typicalFolds, WANTED_FACTS } from './folds.ts';
import { type StudiedFold, type StudyOptions, studyFold } from './study.ts';

export interface JudgeOptions extends StudyOptions {
  readonly embeddings: boolean;
}

const IDLE_QUERIES = 3000;
const MOST_EMBEDDED_FOLDS = 3;
/** Of a full training: what embeddings learned without a fold's facts then get with them. */
export const TOP_UP_EFFORT = 0.15;

/** The default method. Undefined if the folds hold too little to learn from. */
export async function learnJudge(
  adjacency: Adjacency,
  folds: readonly Fold[],
  options: JudgeOptions,
): Promise<Learned | undefined> {
  const { bias, described, network, clock } = options;
  const typical = typicalFolds(folds);
  const embedded = options.embeddings ? await embedFolds(adjacency, folds, options) : { byFold: [] };
  const studied: StudiedFold[] = [];
  for (const [index, fold] of folds.entries()) {
    if (clock.isPast(STAGE_ENDS.lessons)) break;
    const idleQueries = typical.includes(fold) ? IDLE_QUERIES / typical.length : 0;
    studied.push(await studyFold(fold, { index, idleQueries, embeddings: embedded.byFold[index] }, options));
  }
  const fitted = await fitPerceptrons(studied, options);
  if (!fitted) return undefined;

  const likeSample = isTellingSample(folds[0]);
  const paths =
    folds[0].kind === 'sample' ? studied[0].paths : await recordWhole(adjacency, folds.length, options);
  const judge: Judge = { paths, bias, likeSample, ...fitted };
  const rehearse = (fold: StudiedFold): Rehearsal => ({
    fold,
    setup: {
      adjacency: fold.visible,
      described,
      network,
      embeddings: fold.embeddings,
      judge: { ...judge, paths: fold.paths, likeSample: isTellingSample(fold) },
    },
  });
  return {
    judge,
    network,
    comparisons: described?.comparisons,
    embeddings: embedded.whole,
    rehearsals: studied.map(rehearse),
  };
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
    // A half-trained set among finished ones would teach the judge to distrust them all.
    if (byFold.length === 0 || !clock.isPast(STAGE_ENDS.embeddings)) byFold.push(embeddings);
    hiddenFacts += factCount(hidden);
  }
  const [first] = byFold;
  return { byFold, whole: !first || folds[0].kind === 'sample' ? first : await train(adjacency, first) };
}
