// Times the subgraph network at GraIL's settings on one core, subgraph extraction and the bias included.
// Usage: tsx tools/measure-network.ts [split…]
import { shared } from '../checks/harness.ts';
import { Names } from '../src/core/names.ts';
import { Random } from '../src/core/random.ts';
import { Graph } from '../src/graph/graph.ts';
import { NO_FEATURES } from '../src/inference/bias/descriptions.ts';
import { NetworkScorer } from '../src/inference/network/network-scorer.ts';
import type { Settings } from '../src/inference/network/settings.ts';
import { type Network, trainNetwork } from '../src/inference/network/train.ts';
import { readFacts, readGraph } from '../src/io/graphs/read.ts';

const GRAIL_SETTINGS: Settings = {
  hops: 3,
  mostNodes: Number.POSITIVE_INFINITY,
  mostEdges: Number.POSITIVE_INFINITY,
  layers: 3,
  width: 32,
  negatives: 1,
  dropout: 0.5,
  batch: 16,
  shards: 1,
  learningRate: 0.01,
  epochs: 2,
  work: Number.POSITIVE_INFINITY,
};

const path = (split: string, file: string): string => shared('data/graphs/inductive', split, file);

/** Setting up and validating are counted in. */
async function timeEpoch(graph: Graph): Promise<{ network: Network; seconds: number }> {
  let batches = 0;
  const start = performance.now();
  const { network } = await trainNetwork(graph.adjacency, NO_FEATURES, {
    settings: GRAIL_SETTINGS,
    onProgress: () => batches++,
  });
  const epochs = (batches * GRAIL_SETTINGS.batch) / graph.size;
  return { network, seconds: (performance.now() - start) / 1000 / epochs };
}

/** GraIL's test: each fact and one random negative, on a graph of which nothing has been computed yet. */
async function timeFact(split: string, network: Network, learnedRelations: Names): Promise<number> {
  const [entities, relations] = [new Names(), new Names(learnedRelations.all)];
  const numbered = async (file: string): Promise<number[][]> =>
    (await readFacts(path(`${split}_ind`, file))).map((fact) => [
      entities.add(fact.subject),
      relations.add(fact.relation),
      entities.add(fact.object),
    ]);
  const [visible, facts] = [await numbered('train.txt'), await numbered('test.txt')];
  const { adjacency } = new Graph(entities, relations, Int32Array.from(visible.flat()));
  const random = new Random(1);
  const negatives = facts.map((fact) => fact.with(2 * random.below(2), random.below(entities.size)));
  const triples = Int32Array.from([...facts, ...negatives].flat());
  const start = performance.now();
  new NetworkScorer(network, adjacency, NO_FEATURES).scoreFacts(triples);
  return (performance.now() - start) / (2 * facts.length);
}

for (const split of process.argv.length > 2 ? process.argv.slice(2) : ['WN18RR_v1', 'fb237_v1']) {
  const graph = await readGraph(path(split, 'train.txt'));
  const { network, seconds } = await timeEpoch(graph);
  const milliseconds = await timeFact(split, network, graph.relations);
  console.log(`${split}: ${seconds.toFixed(2)} s an epoch, ${milliseconds.toFixed(3)} ms a scored fact`);
}
