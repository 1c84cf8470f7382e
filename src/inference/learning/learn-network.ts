import { type Adjacency, factCount } from '../../graph/adjacency.ts';
import type { Descriptions } from '../bias/descriptions.ts';
import { trainEmbeddings } from '../embeddings/train.ts';
import type { Part } from '../model/scorer.ts';
import { type Network, trainNetwork } from '../network/train.ts';
import { STAGE_ENDS } from './clock.ts';
import { TOP_UP_EFFORT } from './embed.ts';
import type { Fold } from './folds.ts';
import type { Learned } from './learn-judge.ts';
import type { Context } from './options.ts';

interface NetworkOptions {
  readonly descriptions: Descriptions;
  readonly parts: readonly Part[];
}

const FEWEST_FACTS = 100;
/** A network that was stopped sooner knows less than the rules do. */
const FEWEST_STEPS = 20;
const WITNESS_EFFORT = 0.3;

/** The paper's method: the subgraph network alone, trained on what one fold leaves visible. */
export async function learnPaper(
  adjacency: Adjacency,
  fold: Fold,
  { descriptions, parts }: NetworkOptions,
  { clock, ...run }: Context,
): Promise<Learned | undefined> {
  if (factCount(adjacency) < FEWEST_FACTS || clock.isPast(STAGE_ENDS.ranking)) return undefined;
  // Under a budget, the embeddings must leave time for the network.
  const embed: typeof trainEmbeddings = (graph, given) =>
    clock.until(given?.from ? STAGE_ENDS.level : STAGE_ENDS.embeddings, (signal) =>
      trainEmbeddings(graph, { ...given, signal }),
    );
  const { network, embeddings, steps } = await clock.until(STAGE_ENDS.ranking, (signal) =>
    trainNetwork(fold.visible, descriptions, {
      ...run,
      signal,
      withBias: parts.includes('bias'),
      embed: parts.includes('embeddings') ? embed : undefined,
      settings: parts.includes('network') ? {} : { hops: 0 },
    }),
  );
  if (steps < FEWEST_STEPS) return undefined;
  const toppedUp =
    embeddings && fold.visible !== adjacency
      ? await embed(adjacency, { ...run, from: embeddings, effort: TOP_UP_EFFORT })
      : embeddings;
  const setup = {
    adjacency: fold.visible,
    network,
    embeddings,
    described: { descriptions, comparisons: [] },
  };
  return { network, comparisons: [], embeddings: toppedUp, rehearsals: [{ fold, setup }] };
}

/** The network as one more kind of evidence for the default method. It knows no entity, so one serves every fold. */
export async function learnWitness(
  adjacency: Adjacency,
  descriptions: Descriptions,
  { clock, ...run }: Context,
): Promise<Network> {
  const { network } = await clock.until(STAGE_ENDS.embeddings, (signal) =>
    trainNetwork(adjacency, descriptions, { ...run, signal, withBias: false, effort: WITNESS_EFFORT }),
  );
  return network;
}
