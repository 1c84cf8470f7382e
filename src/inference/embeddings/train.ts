import { inline, type RunOptions, sharedArray } from '../../core/executor.ts';
import { range } from '../../core/int-arrays.ts';
import { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import { Heap } from '../../neural/heap.ts';
import type { Embeddings } from './embeddings.ts';
import { type Plan, planTraining } from './plan.ts';
import { type Queries, queriesOf } from './queries.ts';
import { rivalChances } from './rivals.ts';
import roundJob, { type Training } from './round.job.ts';
import { allocateWorkspace } from './workspace.ts';

/** The rate falls evenly from this to nothing. */
const LEARNING_RATE = 0.3;
const INITIAL_SPREAD = 0.003;
const LEAST_INERTIA = 1e-12;

export interface EmbeddingOptions extends Omit<RunOptions, 'signal'> {
  readonly signal?: Pick<AbortSignal, 'aborted'>;
  readonly seed?: number;
  /** The work to do, as a multiple of the usual amount for a graph of this size. */
  readonly effort?: number;
  /** Embeddings of the same entities and relations, to go on training. */
  readonly from?: Embeddings;
}

/** Learns node embeddings. When `signal` is aborted it returns them as they stand. */
export async function trainEmbeddings(
  adjacency: Adjacency,
  options: EmbeddingOptions = {},
): Promise<Embeddings> {
  const { seed = 1, effort = 1, from, onProgress, signal } = options;
  const random = new Random(seed);
  const queries = queriesOf(adjacency);
  const plan = planTraining(adjacency, queries, effort, from?.width);
  const training = setUp(adjacency, queries, plan, random, from);
  const executor = (plan.shards > 1 && options.executor) || inline;
  const parts = Math.min(executor.workers, plan.shards);
  const batches = shuffledBatches(queries.sources.length, plan.batch, random);

  const crew = await executor.start(roundJob, training);
  try {
    for (let round = 0; round < plan.rounds && !signal?.aborted; round++) {
      await Promise.all(
        training.workspaces.map((_, shard) =>
          crew.run({ shard, queries: batches.next().value, seeds: [seed, round, shard] }),
        ),
      );
      const rate = LEARNING_RATE * (1 - round / plan.rounds);
      await Promise.all(Array.from({ length: parts }, (_, part) => crew.run({ part, parts, rate })));
      onProgress?.({ stage: 'Learning embeddings', done: round + 1, total: plan.rounds });
    }
  } finally {
    await crew.close();
  }
  return embeddingsOf(training);
}

function setUp(
  adjacency: Adjacency,
  queries: Queries,
  plan: Plan,
  random: Random,
  from?: Embeddings,
): Training {
  const { entityCount, relationCount } = adjacency;
  const { width } = plan;
  const heap = new Heap();
  const table = heap.floats((entityCount + 2 * relationCount) * width);
  const squares = heap.floats(table.length).fill(LEAST_INERTIA);
  if (from) {
    table.set(from.vectors);
    for (const [row, inertia] of from.inertia.entries()) {
      squares.fill(inertia + LEAST_INERTIA, row * width, (row + 1) * width);
    }
  } else {
    for (let index = 0; index < table.length; index++) table[index] = INITIAL_SPREAD * (random.next() - 0.5);
  }
  return {
    adjacency,
    queries,
    plan,
    table,
    squares,
    memory: heap.memory,
    chances: rivalChances(adjacency, plan.rivals),
    workspaces: Array.from({ length: plan.shards }, () => allocateWorkspace(heap, plan)),
  };
}

function* shuffledBatches(count: number, size: number, random: Random): Generator<Int32Array, never> {
  const order = range(count);
  while (true) {
    random.shuffle(order);
    for (let start = 0; start < count; start += size) yield order.slice(start, start + size);
  }
}

function embeddingsOf({ adjacency, plan: { width }, table, squares }: Training): Embeddings {
  const vectors = sharedArray(Float32Array, table.length);
  vectors.set(table);
  const inertia = new Float32Array(table.length / width);
  for (let index = 0; index < squares.length; index++) inertia[(index / width) | 0] += squares[index] / width;
  return {
    entityCount: adjacency.entityCount,
    stepCount: 2 * adjacency.relationCount,
    width,
    vectors,
    inertia,
  };
}
