import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { forward } from '../../src/graph/adjacency.ts';
import type { Fact, Graph } from '../../src/graph/graph.ts';
import { NO_FEATURES } from '../../src/inference/bias/descriptions.ts';
import { trainEmbeddings } from '../../src/inference/embeddings/train.ts';
import { assemble, type Batch } from '../../src/inference/network/batch.ts';
import { marginLoss, scoreLinks } from '../../src/inference/network/equations.ts';
import { NetworkScorer } from '../../src/inference/network/network-scorer.ts';
import { SubgraphFinder } from '../../src/inference/network/subgraph.ts';
import { type NetworkOptions, trainNetwork } from '../../src/inference/network/train.ts';
import { initialWeights, type Weights, weightsIn } from '../../src/inference/network/weights.ts';
import { workerPool } from '../../src/io/worker-pool.ts';
import { Heap } from '../../src/neural/heap.ts';
import { BASES, Tape, type Tensor } from '../../src/neural/tape.ts';
import { expectGradient } from '../neural/finite-differences.ts';
import { couples, randomGraph } from './generated-graphs.ts';

function smallBatch(links: number[][]) {
  const shape = { relationCount: 2, layers: 2, width: 8, hops: 2, mostNodes: 5, mostEdges: 100 };
  const { adjacency } = randomGraph(3, 8, 2, 16);
  const [heap, random, finder] = [new Heap(), new Random(1), new SubgraphFinder(adjacency, shape)];
  const examples = links.map(([u, relation, v]) => ({
    relation,
    subgraph: finder.enclosing(u, forward(relation), v),
  }));
  const batch = assemble(heap, { adjacency, shape }, examples);
  for (const { values } of [batch.linkBias, batch.messageBias]) values.set(values.map(() => random.normal()));
  const values = heap.floatsFrom(initialWeights(shape, random));
  const gradient = heap.floats(values.length);
  return { heap, batch, values, gradient, weights: weightsIn(shape, values, gradient) };
}

/** Eqs. 9-12 for one subgraph, an edge at a time, with each W_r written out. */
function scoreByTheBook(weights: Weights, batch: Batch, relation: number) {
  const row = ({ values, columns }: Tensor, index: number) => [
    ...values.subarray(index * columns, (index + 1) * columns),
  ];
  const rows = (tensor: Tensor) => Array.from({ length: tensor.rows }, (_, index) => row(tensor, index));
  const add = (...vectors: number[][]) =>
    vectors.reduce((sum, vector) => sum.map((value, at) => value + vector[at]));
  const scaled = (vector: number[], factor: number) => vector.map((value) => value * factor);
  const times = (vector: number[], matrix: number[][]) =>
    add(...matrix.map((line, at) => scaled(line, vector[at])));
  const dot = (one: number[], other: number[]) => one.reduce((sum, value, at) => sum + value * other[at], 0);
  const relu = (vector: number[]) => vector.map((value) => Math.max(0, value));

  const layers: number[][][] = [];
  for (const layer of weights.layers) {
    const states = layers.at(-1) ?? rows(batch.labels);
    const aggregated = rows(batch.messageBias).map((bias) => times(bias, rows(layer.bias)));
    for (let at = 0; at < batch.edges.length; at += 3) {
      const [s, t, step] = batch.edges.subarray(at);
      const seen = [times(states[s], rows(layer.bySource)), times(states[t], rows(layer.byTarget))];
      const hidden = relu(add(...seen, row(layer.byStep, step), row(layer.byJudged, relation)));
      const attention = 1 / (1 + Math.exp(-dot(hidden, row(layer.attention, 0))));
      const ofStep = rows(layer.bases).map((line) => {
        const bases = Array.from({ length: BASES }, (_, basis) => line.slice(8 * basis, 8 * basis + 8));
        return times(row(layer.mixtures, step), bases);
      });
      aggregated[t] = add(aggregated[t], scaled(times(states[s], ofStep), attention));
    }
    layers.push(states.map((state, t) => relu(add(times(state, rows(layer.self)), aggregated[t]))));
  }
  const joined = [
    ...layers.map((states) => scaled(add(...states), 1 / states.length)),
    ...layers.map((states) => states[0]),
    ...layers.map((states) => states[1]),
    row(weights.relations, relation),
    relu(add(times(row(batch.linkBias, 0), rows(weights.linkBias)), row(weights.linkOffsets, relation))),
  ];
  return dot(joined.flat(), rows(weights.readout).flat());
}

describe('the equations', () => {
  it('give the score that plain arithmetic gives', () => {
    const { heap, batch, weights } = smallBatch([[0, 1, 3]]);
    expect(batch.edges.length).toBeGreaterThan(20);
    expect(scoreLinks(new Tape(heap), weights, batch).values[0]).toBeCloseTo(
      scoreByTheBook(weights, batch, 1),
      5,
    );
  });

  it('give every weight the gradient that finite differences give', () => {
    const { heap, batch, weights, values, gradient } = smallBatch([
      [0, 0, 3],
      [0, 0, 5],
      [2, 1, 4],
      [6, 1, 4],
    ]);
    const tape = new Tape(heap);
    const scores = scoreLinks(tape, weights, batch);
    tape.backward(scores, marginLoss(scores.values, 2).slopes);
    const loss = () =>
      heap.borrow(() => marginLoss(scoreLinks(new Tape(heap), weights, batch).values, 2).loss);
    expectGradient(values, gradient, loss, { tolerance: 2e-4 });
  });

  it('charge a pair only until it is a margin apart', () => {
    expect(marginLoss(Float32Array.of(4, 1), 2)).toEqual({ loss: 7, slopes: Float32Array.of(-1, 1) });
    expect(marginLoss(Float32Array.of(12, 1), 2)).toEqual({ loss: 0, slopes: Float32Array.of(0, 0) });
  });
});

describe('a trained network', () => {
  const train = ({ graph } = couples('', 120, 1), options: NetworkOptions = {}) =>
    trainNetwork(graph.adjacency, NO_FEATURES, { effort: 0.05, ...options });
  const numbered = ({ entities, relations }: Graph, { subject, relation, object }: Fact) =>
    [entities.id(subject), relations.id(relation), entities.id(object)] as const;

  it('applies a rule to entities that it has never seen, from the subgraph alone', async () => {
    const { network } = await train(undefined, { effort: 0.3, withBias: false });
    const { graph, missing } = couples('new ', 100, 2);
    const scorer = new NetworkScorer(network, graph.adjacency, NO_FEATURES);
    for (const [subject, relation, object] of missing.map((fact) => numbered(graph, fact))) {
      const scores = scorer.scoreAnswers(subject, forward(relation));
      expect(scores.indexOf(Math.max(...scores))).toBe(object);
    }
  });

  it('gives a fact one score however it is asked, and parts that add up to it', async () => {
    const { graph, missing } = couples('', 120, 1);
    const { network, embeddings } = await train(undefined, { embed: trainEmbeddings });
    const scorer = new NetworkScorer(network, graph.adjacency, NO_FEATURES, embeddings);
    const facts = missing.map((fact) => numbered(graph, fact));
    const [subject, relation, object] = facts[3];
    const score = scorer.scoreFacts(Int32Array.from(facts.flat()))[3];
    expect(scorer.scoreAnswers(subject, forward(relation))[object]).toBeCloseTo(score, 5);
    expect(scorer.scoreAnswers(object, forward(relation) + 1)[subject]).toBeCloseTo(score, 5);
    const parts = scorer.splitScore(subject, relation, object);
    expect(Object.values(parts).reduce((sum, part) => sum + part)).toBeCloseTo(score, 5);
    expect([parts.network, parts.bias, parts.embeddings]).not.toContain(0);
  });

  it('is the same on any number of workers, and differs by seed', async () => {
    const { network } = await train();
    expect((await train(undefined, { executor: workerPool(3) })).network).toEqual(network);
    expect((await train(undefined, { seed: 2 })).network.weights).not.toEqual(network.weights);
  });

  it('stops when told to, with the weights that it has learned', async () => {
    const stop = new AbortController();
    const shares: number[] = [];
    const onProgress = ({ done }: { done: number }) => shares.push(done) === 15 && stop.abort();
    const stopped = await train(undefined, { effort: 1, signal: stop.signal, onProgress });
    const untrained = await train(undefined, { signal: stop.signal });
    expect([stopped.steps, untrained.steps]).toEqual([15, 0]);
    expect(stopped.network.weights.every(Number.isFinite)).toBe(true);
    expect(stopped.network.weights).not.toEqual(untrained.network.weights);
  });
});
