import { type Crew, inline, type RunOptions } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import { Adam } from '../../neural/adam.ts';
import { Heap } from '../../neural/heap.ts';
import { type Descriptions, describeByEdges } from '../bias/descriptions.ts';
import { learnComparisons } from '../bias/learn-comparisons.ts';
import type { LinkComparisons } from '../bias/link-bias.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import type { trainEmbeddings } from '../embeddings/train.ts';
import { type Drill, planDrills } from './drills.ts';
import gradientJob, { type Course, type Shard, type ShardResult } from './gradient.job.ts';
import { type Settings, USUAL_SETTINGS } from './settings.ts';
import { initialWeights, type Shape } from './weights.ts';

/** A trained subgraph network. It knows relations by number, and nothing of any entity. */
export interface Network {
  readonly shape: Shape;
  readonly weights: Float32Array;
  /** Absent if it was trained without the bias. */
  readonly comparisons?: LinkComparisons;
}

export interface NetworkOptions extends RunOptions {
  readonly seed?: number;
  readonly settings?: Partial<Settings>;
  /** The work to do, as a multiple of the usual amount. */
  readonly effort?: number;
  readonly withBias?: boolean;
  /** Given a way to learn node embeddings, the bias uses them too. */
  readonly embed?: typeof trainEmbeddings;
}

export interface TrainedNetwork {
  readonly network: Network;
  readonly embeddings?: Embeddings;
  /** The optimiser's steps, which are few if training was stopped early. */
  readonly steps: number;
}

const WEIGHT_DECAY = 0.1;
const VALIDATIONS = 8;
/** A few hundred facts give a rough loss, so later weights win unless they are worse by this factor. */
const TOLERANCE = 1.15;
/** A small graph is passed over more often, until the optimiser has had this many steps. */
const FEWEST_STEPS = 250;
const EMBEDDING_EFFORT = { before: 0.5, after: 0.1 };

/** When `signal` is aborted, this returns the best weights so far. */
export async function trainNetwork(
  adjacency: Adjacency,
  features: Descriptions,
  options: NetworkOptions = {},
): Promise<TrainedNetwork> {
  const { seed = 1, effort = 1, withBias = true, embed } = options;
  const settings = { ...USUAL_SETTINGS, ...options.settings };
  const { hops, mostNodes, mostEdges, layers, width } = settings;
  const shape = { relationCount: adjacency.relationCount, hops, mostNodes, mostEdges, layers, width };
  const random = new Random(seed);
  const drills = planDrills(adjacency, random);
  const embeddings = await embed?.(drills.forEmbeddings(), {
    ...options,
    effort: effort * EMBEDDING_EFFORT.before,
  });
  const comparisons = withBias
    ? {
        features: learnComparisons(adjacency, features),
        edges: learnComparisons(adjacency, describeByEdges(adjacency)),
      }
    : undefined;

  const heap = new Heap();
  const current = heap.floatsFrom(initialWeights(shape, random));
  const gradients = Array.from({ length: settings.shards }, () => heap.floats(current.length));
  const course = {
    adjacency,
    drills: drills.all,
    shape,
    settings,
    features,
    comparisons,
    embeddings,
  };
  const { weights, steps } = await descend(heap, { ...course, weights: current, gradients }, random, options);
  // The embeddings were kept from some facts for the network's sake, and now get those too.
  const rest = { ...options, from: embeddings, effort: effort * EMBEDDING_EFFORT.after };
  return { network: { shape, weights, comparisons }, embeddings: await embed?.(adjacency, rest), steps };
}

/** The shards are summed in their own order, so the number of workers does not change the result. */
async function descend(
  heap: Heap,
  course: Course,
  random: Random,
  options: NetworkOptions,
): Promise<{ weights: Float32Array; steps: number }> {
  const { seed = 1, effort = 1, executor = inline, onProgress, signal } = options;
  const { settings, drills, weights, gradients } = course;
  const facts = drills.slice(1).reduce((sum, { hidden }) => sum + hidden.length / 3, 0);
  let best = { loss: Number.POSITIVE_INFINITY, weights };
  let steps = 0;
  const shardSize = settings.batch / settings.shards;
  const mostSteps = effort * Math.max(FEWEST_STEPS, (settings.epochs * facts) / settings.batch);
  const shards = shuffledShards(drills, shardSize, random);
  const optimiser = new Adam(heap, weights, WEIGHT_DECAY);

  const crew = await executor.start(gradientJob, course);
  try {
    for (let work = 0, done = facts > 0 ? 0 : 1; done < 1 && !signal?.aborted; steps++) {
      const results = await Promise.all(
        gradients.map((_, slot) => crew.run({ ...shards.next().value, slot, seeds: [seed, steps, slot] })),
      );
      for (const gradient of gradients.slice(1)) {
        heap.kernels.addScaled(gradients[0].byteOffset, gradient.byteOffset, 1, gradient.length);
      }
      optimiser.step(gradients[0], settings.learningRate * (1 - done));

      const before = done;
      for (const result of results) work += result.work;
      done = Math.min(1, Math.max((steps + 1) / mostSteps, work / (effort * settings.work)));
      onProgress?.({ stage: 'Training the network', done, total: 1 });
      if (Math.floor(done * VALIDATIONS) === Math.floor(before * VALIDATIONS)) continue;
      const loss = await validationLoss(crew, drills[0], shardSize, seed);
      if (loss <= best.loss * TOLERANCE) best = { loss: Math.min(loss, best.loss), weights: weights.slice() };
    }
  } finally {
    await crew.close();
  }
  return { weights: best.weights.slice(), steps };
}

async function validationLoss(
  crew: Crew<Shard, ShardResult>,
  { hidden }: Drill,
  shardSize: number,
  seed: number,
): Promise<number> {
  const shards = inPieces(placesOf(hidden), shardSize);
  const results = await Promise.all(
    shards.map((facts, index) => crew.run({ drill: 0, facts, seeds: [seed, index] })),
  );
  return results.reduce((sum, { loss }) => sum + loss, 0);
}

const placesOf = (triples: Int32Array): number[] =>
  Array.from({ length: triples.length / 3 }, (_, place) => place);

function inPieces(items: number[], size: number): number[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, piece) =>
    items.slice(piece * size, (piece + 1) * size),
  );
}

function* shuffledShards(
  drills: Drill[],
  size: number,
  random: Random,
): Generator<Pick<Shard, 'drill' | 'facts'>, never> {
  while (true) {
    const shards = drills.flatMap(({ hidden }, drill) =>
      drill === 0 ? [] : inPieces(random.shuffle(placesOf(hidden)), size).map((facts) => ({ drill, facts })),
    );
    yield* random.shuffle(shards);
  }
}
