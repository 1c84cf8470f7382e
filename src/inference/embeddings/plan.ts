import type { Adjacency } from '../../graph/adjacency.ts';
import { padded } from '../../neural/kernels.ts';
import type { Queries } from './queries.ts';

/** The sizes of a training run. They follow from the graph and the effort alone, never from the machine. */
export interface Plan {
  readonly width: number;
  /** Entities that each shard draws as rival answers. */
  readonly rivals: number;
  /**
   * Nearly all of a softmax lies on a few rivals. Slopes under this are rounded at random to it or to nothing,
   * which keeps the gradient unbiased and saves two of the three matrix products.
   */
  readonly grain: number;
  /** Queries in a shard. */
  readonly batch: number;
  /** Shards whose gradients are taken at once, before any is applied. */
  readonly shards: number;
  readonly rounds: number;
  /** The weight of the N3 penalty. */
  readonly penalty: number;
}

const SIZES = [
  { fromFacts: 60_000, width: 384, rivals: 3000, grain: 1 / 64, batch: 256, shards: 4 },
  { fromFacts: 20_000, width: 256, rivals: 2000, grain: 1 / 64, batch: 128, shards: 4 },
  { fromFacts: 0, width: 64, rivals: 248, grain: 1 / 16, batch: 32, shards: 1 },
];
/** Work counts multiplications, of which a core does some 25 billion a second. */
const WORK_PER_FACT = 3.5e7;
const MOST_WORK = 9e12;
/** A query's gradient and update cost about as much as scoring this many more rivals. */
const SPARSE_WORK = 2000;
const MOST_EPOCHS = 25;
const MOST_FLOATS = 2 ** 26;
const PENALTY_SCALE = 0.5;

const sizeFor = ({ steps }: Adjacency): (typeof SIZES)[number] =>
  SIZES.filter(({ fromFacts }) => steps.length / 2 >= fromFacts)[0];

/** Whether one training on this graph can keep several threads busy. */
export const isSharded = (adjacency: Adjacency): boolean => sizeFor(adjacency).shards > 1;

export function planTraining(
  adjacency: Adjacency,
  queries: Queries,
  effort: number,
  givenWidth?: number,
): Plan {
  const { entityCount, relationCount, steps } = adjacency;
  const facts = steps.length / 2;
  const { grain, batch, shards, ...usual } = sizeFor(adjacency);
  const widest = Math.max(8, Math.floor(MOST_FLOATS / (entityCount + 2 * relationCount) / 8) * 8);
  const width = givenWidth ?? Math.min(widest, usual.width);
  const rivals = Math.min(padded(entityCount), usual.rivals);
  const affordable = Math.min(MOST_WORK, WORK_PER_FACT * facts) / ((rivals + SPARSE_WORK) * width);
  const trained = effort * Math.min(affordable, MOST_EPOCHS * queries.sources.length);
  // The fewer answers a query has, the sooner they are learned by heart.
  const penalty = Math.min(0.1, Math.max(0.005, PENALTY_SCALE / queries.meanAnswers ** 2));
  return { width, rivals, grain, batch, shards, penalty, rounds: Math.ceil(trained / (batch * shards)) };
}
