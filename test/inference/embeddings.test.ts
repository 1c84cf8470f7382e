import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { forward, hasEdge, triplesOf } from '../../src/graph/adjacency.ts';
import { Graph } from '../../src/graph/graph.ts';
import { EmbeddingSpace } from '../../src/inference/embeddings/embeddings.ts';
import { queriesOf } from '../../src/inference/embeddings/queries.ts';
import { drawRivals, rivalChances } from '../../src/inference/embeddings/rivals.ts';
import { ShardGradient } from '../../src/inference/embeddings/shard.ts';
import { trainEmbeddings } from '../../src/inference/embeddings/train.ts';
import { embeddingsFor } from '../../src/inference/embeddings/transfer.ts';
import { allocateWorkspace } from '../../src/inference/embeddings/workspace.ts';
import { workerPool } from '../../src/io/worker-pool.ts';
import { Heap } from '../../src/neural/heap.ts';
import { expectGradient } from '../neural/finite-differences.ts';
import { randomGraph } from './generated-graphs.ts';

/** Each of 60 people likes most of the ten films of one genre. */
function audience() {
  const all = Array.from({ length: 600 }, (_, index) => {
    const person = Math.floor(index / 10);
    return { subject: `person${person}`, relation: 'likes', object: `film${person % 6}.${index % 10}` };
  });
  const isHidden = (_: unknown, index: number) => index % 13 === 0;
  return {
    graph: Graph.fromFacts(all.filter((...at) => !isHidden(at[0], at[1]))),
    hidden: all.filter(isHidden),
  };
}

describe('node embeddings', () => {
  it('follow the gradient of softmax cross-entropy and the N3 penalty', () => {
    const { adjacency } = randomGraph(1, 7, 2, 20);
    const { entityCount } = adjacency;
    const queries = queriesOf(adjacency);
    const plan = {
      width: 8,
      rivals: 8,
      grain: 1 / 64,
      batch: queries.sources.length,
      shards: 1,
      rounds: 1,
      penalty: 0.1,
    };
    const heap = new Heap();
    const random = new Random(1);
    const table = heap.floatsFrom(Array.from({ length: (entityCount + 4) * 8 }, () => random.normal() * 0.4));
    const space = allocateWorkspace(heap, plan);
    const material = { adjacency, queries, plan, table, chances: rivalChances(adjacency, 8) };
    new ShardGradient(heap.kernels, material, space).compute(Int32Array.from(queries.sources.keys()), random);
    const gradient = new Float32Array(table.length);
    for (const [slot, row] of space.rows.entries()) {
      if (row >= 0) gradient.set(space.gradients.subarray(8 * slot, 8 * slot + 8), 8 * row);
    }

    const numbers = (row: number) => [0, 1, 2, 3].map((at) => [table[8 * row + at], table[8 * row + 4 + at]]);
    const sum = (values: number[]) => values.reduce((total, value) => total + value);
    const score = (source: number, step: number, target: number) =>
      sum(
        numbers(source).map(([a, b], at) => {
          const [[c, d], [e, f]] = [numbers(step)[at], numbers(target)[at]];
          return (a * c - b * d) * e + (a * d + b * c) * f;
        }),
      );
    const lossOf = (source: number, step: number, target: number) =>
      Math.log(sum(Array.from({ length: entityCount }, (_, rival) => Math.exp(score(source, step, rival))))) -
      score(source, step, target) +
      0.1 * sum([source, step, target].flatMap(numbers).map(([a, b]) => Math.hypot(a, b) ** 3));
    const triples = triplesOf(adjacency);
    expectGradient(table, gradient, () => {
      let loss = 0;
      for (let at = 0; at < triples.length; at += 3) {
        const step = entityCount + forward(triples[at + 1]);
        loss += lossOf(triples[at], step, triples[at + 2]) + lossOf(triples[at + 2], step + 1, triples[at]);
      }
      return loss;
    });
  });

  it('draw distinct rivals whose weights count every entity once on average', () => {
    const star = Array.from({ length: 40 }, (_, leaf) => ({
      subject: 'hub',
      relation: 'has',
      object: `${leaf}`,
    }));
    const { adjacency } = Graph.fromFacts(star);
    const chances = rivalChances(adjacency, 8);
    const [rivals, logWeights, counts] = [new Int32Array(8), new Float32Array(8), new Float64Array(41)];
    const random = new Random(1);
    for (let draw = 0; draw < 20_000; draw++) {
      drawRivals(chances, random, rivals, logWeights);
      for (const [place, rival] of rivals.entries()) counts[rival] += Math.exp(logWeights[place]) / 20_000;
    }
    expect(new Set(rivals).size).toBe(8);
    for (const count of counts) expect(count).toBeCloseTo(1, 1);
  });

  it('rank a hidden fact above every false one, also after resuming', async () => {
    const { graph, hidden } = audience();
    const first = await trainEmbeddings(graph.adjacency);
    for (const embeddings of [first, await trainEmbeddings(graph.adjacency, { from: first, effort: 0.1 })]) {
      const space = new EmbeddingSpace(embeddings);
      const scores = new Float32Array(graph.entities.size);
      for (const { subject, object } of hidden) {
        const [source, target] = [graph.entities.id(subject), graph.entities.id(object)];
        const normaliser = space.scoreAnswers(source, 0, scores);
        const better = [...scores.keys()].filter((other) => scores[other] > scores[target]);
        expect(better.every((other) => hasEdge(graph.adjacency, source, 0, other))).toBe(true);
        expect(scores.reduce((sum, score) => sum + Math.exp(score - normaliser), 0)).toBeCloseTo(1, 4);
        expect(space.score(source, 0, target)).toBe(scores[target]);
      }
    }
  });

  it('keep their scores in another graph, and place a new entity among those like it', async () => {
    const { graph } = audience();
    const embeddings = await trainEmbeddings(graph.adjacency);
    const likes = (object: string) => ({ subject: 'newcomer', relation: 'likes', object });
    const stranger = { subject: 'stranger', relation: 'likes', object: 'unseen film' };
    const grown = Graph.fromFacts([likes('film2.1'), likes('film2.2'), stranger, ...graph.facts()]);
    const trainedIds = Int32Array.from(grown.entities.all, (name) => graph.entities.id(name));
    const space = new EmbeddingSpace(embeddingsFor(grown.adjacency, embeddings, trainedIds));
    const score = (person: string, film: string) =>
      space.score(grown.entities.id(person), 0, grown.entities.id(film));
    expect(score('person1', 'film1.3')).toBe(
      new EmbeddingSpace(embeddings).score(graph.entities.id('person1'), 0, graph.entities.id('film1.3')),
    );
    for (const genre of [0, 1, 3, 4, 5])
      expect(score('newcomer', 'film2.5')).toBeGreaterThan(score('newcomer', `film${genre}.5`));
    expect(score('stranger', 'film2.5')).toBe(0);
  });

  it('are the same on any number of workers, and differ by seed', async () => {
    const { adjacency } = randomGraph(2, 400, 4, 21_000);
    const train = async (seed: number, workers: number) => {
      const { vectors } = await trainEmbeddings(adjacency, {
        seed,
        effort: 0.01,
        executor: workerPool(workers),
      });
      return Buffer.from(vectors.slice().buffer);
    };
    const alone = await train(1, 1);
    expect(alone.equals(await train(1, 3))).toBe(true);
    expect(alone.equals(await train(2, 1))).toBe(false);
  });
});
