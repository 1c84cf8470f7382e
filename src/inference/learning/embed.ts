import { runJob, sharedArray } from '../../core/executor.ts';
import { type Adjacency, factCount } from '../../graph/adjacency.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import { isSharded } from '../embeddings/plan.ts';
import trainJob from '../embeddings/train.job.ts';
import { trainEmbeddings } from '../embeddings/train.ts';
import { STAGE_ENDS } from './clock.ts';
import { type Fold, WANTED_FACTS } from './folds.ts';
import type { Context } from './options.ts';

export interface FoldEmbeddings {
  /** For the first folds, each learned from the visible facts alone. */
  readonly byFold: readonly Embeddings[];
  readonly whole?: Embeddings;
}

const MOST_EMBEDDED_FOLDS = 3;
/** Of a full training: what embeddings learned without a fold's facts then get with them. */
export const TOP_UP_EFFORT = 0.15;

/** Embeddings remember the facts that they were trained on, so each fold that uses them needs its own. */
export async function embedFolds(
  adjacency: Adjacency,
  folds: readonly Fold[],
  { clock, ...run }: Context,
): Promise<FoldEmbeddings> {
  if (clock.isPast(STAGE_ENDS.embeddings)) return { byFold: [] };
  const graphs: Adjacency[] = [];
  let hiddenFacts = 0;
  for (const { visible, hidden } of folds.slice(0, MOST_EMBEDDED_FOLDS)) {
    if (hiddenFacts < WANTED_FACTS / 2) graphs.push(visible);
    hiddenFacts += factCount(hidden);
  }
  return clock.until(STAGE_ENDS.embeddings, async (signal) => {
    const options = { ...run, signal };
    const byFold = await (graphs.some(isSharded) ? inTurn : sideBySide)(graphs, options);
    const [from] = byFold;
    const isWhole = graphs[0] === adjacency;
    return {
      byFold,
      whole: isWhole ? from : await trainEmbeddings(adjacency, { ...options, from, effort: TOP_UP_EFFORT }),
    };
  });
}

type Options = Omit<Context, 'clock'> & { readonly signal: AbortSignal };

/*
 * A large graph's training is shared between the threads, and a small one's has a thread to itself. Either way, a
 * half-trained set is kept only if it is the first: among finished ones it would teach the judge to distrust them all.
 */

async function inTurn(graphs: readonly Adjacency[], options: Options): Promise<Embeddings[]> {
  const trained: Embeddings[] = [];
  for (const graph of graphs) {
    const embeddings = await trainEmbeddings(graph, options);
    if (options.signal.aborted) return trained.length > 0 ? trained : [embeddings];
    trained.push(embeddings);
  }
  return trained;
}

async function sideBySide(
  graphs: readonly Adjacency[],
  { seed, signal, executor, onProgress }: Options,
): Promise<Embeddings[]> {
  const stop = sharedArray(Int32Array, 1);
  signal.addEventListener('abort', () => Atomics.store(stop, 0, 1));
  const trained: Embeddings[] = [];
  for await (const { embeddings, isFinished } of runJob(trainJob, { seed, stop }, graphs, executor)) {
    if (!isFinished) return trained.length > 0 ? trained : [embeddings];
    trained.push(embeddings);
    onProgress?.({ stage: 'Learning embeddings', done: trained.length, total: graphs.length });
  }
  return trained;
}
