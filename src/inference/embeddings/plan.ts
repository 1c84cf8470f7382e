import type { Adjacency } from '../../graph/adjacency.ts';
import { padded } from '../../neural/kernels.ts';

/** The sizes of a training run. They follow from the graph and the effort alone, never from the machine. */
export interface Plan {
  readonly width: number;
  /** Entities, and steps, that each shard draws as rival answers. */
  readonly entityRivals: number;
  readonly stepRivals: number;
  /** Queries in a shard. */
  readonly batch: number;
  /** Shards whose gradients are taken at once, before any is applied. */
  readonly shards: number;
  readonly rounds: number;
}

/** Work counts multiplications. A core does some 25 billion a second. */
const WORK_PER_FACT = 2e7;
const MOST_WORK = 5e12;
/** A query's gradient and update cost about as much as scoring this many more rivals. */
const SPARSE_WORK = 600;
const MOST_EPOCHS = 30;
const MOST_FLOATS = 2 ** 26;
const LARGE_FACTS = 20_000;
const LARGE = { width: 256, rivals: 3000, batch: 128, shards: 4 };
const SMALL = { width: 64, rivals: 248, batch: 32, shards: 1 };

export function planTraining(adjacency: Adjacency, queries: number, effort: number, width?: number): Plan {
  const { entityCount, relationCount, steps } = adjacency;
  const facts = steps.length / 2;
  const usual = facts >= LARGE_FACTS ? LARGE : SMALL;
  const widest = Math.max(8, Math.floor(MOST_FLOATS / (entityCount + 2 * relationCount) / 8) * 8);
  const sizes = {
    width: width ?? Math.min(widest, usual.width),
    entityRivals: Math.min(padded(entityCount), usual.rivals),
    stepRivals: Math.min(padded(2 * relationCount), padded(usual.rivals / 8)),
    batch: usual.batch,
    shards: usual.shards,
  };
  const workPerQuery = (sizes.entityRivals + sizes.stepRivals + SPARSE_WORK) * sizes.width;
  const affordable = Math.min(MOST_WORK, WORK_PER_FACT * facts) / workPerQuery;
  const trained = effort * Math.min(affordable, MOST_EPOCHS * queries);
  return { ...sizes, rounds: Math.ceil(trained / (sizes.batch * sizes.shards)) };
}
