import type { Adjacency } from '../../graph/adjacency.ts';
import type { Judge } from '../model/judge.ts';
import type { Model } from '../model/model.ts';
import { embedFolds } from './embed.ts';
import { fitPerceptrons } from './fit.ts';
import { type Fold, isTellingSample, wholeFold } from './folds.ts';
import type { Context } from './options.ts';
import { type Sources, type StudiedFold, study } from './study.ts';
import type { Rehearsal } from './trial.job.ts';

/** What a method learned. */
export interface Learned extends Pick<Model, 'judge' | 'network' | 'comparisons' | 'embeddings'> {
  readonly rehearsals: readonly Rehearsal[];
}

export interface JudgeOptions extends Omit<Sources, 'embeddings'> {
  readonly withEmbeddings: boolean;
}

/** The default method. Undefined if the folds hold too little to learn from. */
export async function learnJudge(
  adjacency: Adjacency,
  folds: readonly Fold[],
  { withEmbeddings, ...sources }: JudgeOptions,
  context: Context,
): Promise<Learned | undefined> {
  const { bias, described, network } = sources;
  const embedded = withEmbeddings ? await embedFolds(adjacency, folds, context) : { byFold: [] };
  const whole = folds.find(({ visible }) => visible === adjacency) ?? wholeFold(adjacency);
  const { studied, paths, sureColumns } = await study(
    folds,
    whole,
    { ...sources, embeddings: embedded.byFold },
    context,
  );
  const perceptrons = await fitPerceptrons(studied, sureColumns, context);
  if (!perceptrons) return undefined;

  const judge: Judge = { paths, bias, likeSample: isTellingSample(folds[0]), ...perceptrons };
  const rehearse = ({ fold, paths: own, embeddings }: StudiedFold): Rehearsal => ({
    fold,
    setup: {
      adjacency: fold.visible,
      described,
      network,
      embeddings,
      judge: { ...judge, paths: own, likeSample: isTellingSample(fold) },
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
