import { type Adjacency, degreeOf, forward, isBackward, relationOf } from '../../graph/adjacency.ts';
import { Heap } from '../../neural/heap.ts';
import { Tape } from '../../neural/tape.ts';
import type { Descriptions } from '../bias/descriptions.ts';
import { BIAS_WIDTH, FROM_EMBEDDINGS, LinkBias } from '../bias/link-bias.ts';
import { EmbeddingSpace, type Embeddings } from '../embeddings/embeddings.ts';
import type { ScoreParts, Scorer } from '../model/scorer.ts';
import { assemble, type Batch, type BatchSource, type Example } from './batch.ts';
import { scoreLinks } from './equations.ts';
import { bareSubgraph, SubgraphFinder } from './subgraph.ts';
import type { Network } from './train.ts';
import { type Weights, weightsIn } from './weights.ts';

/** A batch of about this many nodes stays in the processor's second cache. */
const BATCH_NODES = 400;
/** Of one query's answers, this many of the nearest and this many of the best by bias get their subgraphs. */
const SHORTLIST = 150;

/** The network on one graph, whose relations are numbered as in training. It is the scorer of `--method paper`. */
export class NetworkScorer implements Scorer {
  private readonly heap = new Heap();
  private readonly weights: Weights;
  private readonly source: BatchSource;
  private readonly finder: SubgraphFinder;

  /** `embeddings`, if the network was trained with them, are numbered as this graph's entities are. */
  constructor(network: Network, adjacency: Adjacency, features: Descriptions, embeddings?: Embeddings) {
    const { shape, comparisons } = network;
    this.weights = weightsIn(shape, this.heap.floatsFrom(network.weights));
    const space = embeddings && new EmbeddingSpace(embeddings);
    const bias = comparisons && new LinkBias(adjacency, { features, comparisons, embeddings: space });
    this.source = { adjacency, shape, bias };
    this.finder = new SubgraphFinder(adjacency, shape);
  }

  scoreFacts(triples: Int32Array): Float32Array {
    return this.scoreEach(triples.length / 3, (fact) =>
      this.example(triples[3 * fact], triples[3 * fact + 1], triples[3 * fact + 2]),
    );
  }

  /** Outside the shortlist an entity is scored as if nothing connected it to the source, as is true of most. */
  scoreAnswers(source: number, step: number): Float32Array {
    const { adjacency } = this.source;
    const relation = relationOf(step);
    const ends = (answer: number): [number, number] =>
      isBackward(step) ? [answer, source] : [source, answer];
    const scores = this.scoreEach(adjacency.entityCount, (answer) => ({
      relation,
      subgraph: bareSubgraph(...ends(answer)),
    }));
    const shortlist = [...new Set([...highest(nearness(adjacency, source)), ...highest(scores)])];
    const exact = this.scoreEach(shortlist.length, (place) => {
      const [subject, object] = ends(shortlist[place]);
      return this.example(subject, relation, object);
    });
    for (const [place, answer] of shortlist.entries()) scores[answer] = exact[place];
    return scores;
  }

  /** Evidence is added in turn: the subgraph, then the bias without the embeddings, then they. */
  splitScore(subject: number, relation: number, object: number): ScoreParts {
    const example = this.example(subject, relation, object);
    const scoreWith = (channels: number, judged: Example = example): number =>
      this.score([judged], (batch) => {
        for (const { values } of [batch.linkBias, batch.messageBias]) {
          for (let at = 0; at < values.length; at += BIAS_WIDTH)
            values.fill(0, at + channels, at + BIAS_WIDTH);
        }
      })[0];
    const base = scoreWith(0, { relation, subgraph: bareSubgraph(subject, object) });
    const [network, bias, whole] = [0, FROM_EMBEDDINGS, BIAS_WIDTH].map((channels) => scoreWith(channels));
    return {
      base,
      network: network - base,
      bias: bias - network,
      embeddings: whole - bias,
      rules: 0,
      structure: 0,
    };
  }

  private example(subject: number, relation: number, object: number): Example {
    return { relation, subgraph: this.finder.enclosing(subject, forward(relation), object) };
  }

  private scoreEach(count: number, exampleAt: (index: number) => Example): Float32Array {
    const scores = new Float32Array(count);
    for (let start = 0; start < count; ) {
      const examples: Example[] = [];
      for (let nodes = 0; nodes < BATCH_NODES && start + examples.length < count; ) {
        const example = exampleAt(start + examples.length);
        examples.push(example);
        nodes += example.subgraph.entities.length;
      }
      scores.set(this.score(examples), start);
      start += examples.length;
    }
    return scores;
  }

  private score(examples: Example[], alter?: (batch: Batch) => void): Float32Array {
    return this.heap.borrow(() => {
      const batch = assemble(this.heap, this.source, examples);
      alter?.(batch);
      return scoreLinks(new Tape(this.heap), this.weights, batch).values.slice();
    });
  }
}

function highest(values: Float32Array): number[] {
  const entities = Array.from(values.keys());
  if (entities.length <= SHORTLIST) return entities;
  const floor = values.toSorted()[values.length - SHORTLIST - 1];
  return entities.filter((entity) => values[entity] > floor);
}

/** [entities]: how often a random walk of up to four steps from `source` visits each. */
function nearness(adjacency: Adjacency, source: number): Float32Array {
  const { entityCount, offsets, targets } = adjacency;
  const visits = new Float32Array(entityCount);
  let chances = new Float32Array(entityCount).fill(1, source, source + 1);
  for (let taken = 0; taken < 4; taken++) {
    const next = new Float32Array(entityCount);
    for (let entity = 0; entity < entityCount; entity++) {
      if (chances[entity] === 0) continue;
      const share = chances[entity] / degreeOf(adjacency, entity);
      for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) next[targets[edge]] += share;
    }
    for (let entity = 0; entity < entityCount; entity++) visits[entity] += next[entity];
    chances = next;
  }
  return visits;
}
