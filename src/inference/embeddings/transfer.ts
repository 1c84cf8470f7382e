import { sharedArray } from '../../core/executor.ts';
import { type Adjacency, reversed } from '../../graph/adjacency.ts';
import { EmbeddingSpace, type Embeddings } from './embeddings.ts';

/** Of the median trained vector's. A guess fits its few facts too well, and at full length would crowd out the others. */
const GUESSED_LENGTH = 0.5;

/** The embeddings for another graph, whose entity e was `trainedIds[e]` in training. New ones, −1, are guessed. */
export function embeddingsFor(
  adjacency: Adjacency,
  embeddings: Embeddings,
  trainedIds: Int32Array,
): Embeddings {
  const { entityCount, stepCount, width } = embeddings;
  const rows = trainedIds.length + stepCount;
  const vectors = sharedArray(Float32Array, rows * width);
  const inertia = new Float32Array(rows);
  let guess: Guess | undefined;
  for (let row = 0; row < rows; row++) {
    const trained = row < trainedIds.length ? trainedIds[row] : entityCount + row - trainedIds.length;
    if (trained < 0) {
      guess ??= guesser(adjacency, embeddings, trainedIds);
      vectors.set(guess(row), row * width);
    } else {
      vectors.set(embeddings.vectors.subarray(trained * width, (trained + 1) * width), row * width);
      inertia[row] = embeddings.inertia[trained];
    }
  }
  return { entityCount: trainedIds.length, stepCount, width, vectors, inertia };
}

type Guess = (entity: number) => Float32Array;

/**
 * A new entity is the answer to a query from each of its trained neighbours. It gets the mean direction of those
 * queries, and a modest length; without such a neighbour, zeros.
 */
function guesser(
  { offsets, steps, targets }: Adjacency,
  embeddings: Embeddings,
  trainedIds: Int32Array,
): Guess {
  const { entityCount, width, vectors } = embeddings;
  const space = new EmbeddingSpace(embeddings);
  const lengths = new Float32Array(entityCount).map((_, row) =>
    lengthOf(vectors.subarray(row * width, (row + 1) * width)),
  );
  const usual = lengths.sort()[entityCount >> 1] * GUESSED_LENGTH;
  return (entity) => {
    const sum = new Float32Array(width);
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      const neighbour = trainedIds[targets[edge]];
      if (neighbour < 0) continue;
      const query = space.queryVector(neighbour, reversed(steps[edge]));
      const length = lengthOf(query) || 1;
      for (let at = 0; at < width; at++) sum[at] += query[at] / length;
    }
    const scale = usual / (lengthOf(sum) || 1);
    return sum.map((value) => value * scale);
  };
}

const lengthOf = (vector: Float32Array): number =>
  Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
