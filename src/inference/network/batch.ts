import type { Random } from '../../core/random.ts';
import { type Adjacency, forward, reversed } from '../../graph/adjacency.ts';
import type { Heap } from '../../neural/heap.ts';
import type { RowMixture, Tensor } from '../../neural/tape.ts';
import { BIAS_WIDTH, type LinkBias } from '../bias/link-bias.ts';
import type { Subgraph } from './subgraph.ts';
import { labelWidth, type Shape } from './weights.ts';

/** A link to be judged. */
export interface Example {
  readonly relation: number;
  readonly subgraph: Subgraph;
}

/** Several subgraphs side by side as one graph, on a heap. */
export interface Batch {
  /** [nodes × labelWidth] */
  readonly labels: Tensor;
  /** [edges × 3]: source, target, step. A fact gives an edge each way. */
  readonly edges: Int32Array;
  /** [nodes × BIAS_WIDTH]: the mean bias of the edges into each node. */
  readonly messageBias: Tensor;
  /** [examples × (2 × BIAS_WIDTH)] */
  readonly linkBias: Tensor;
  /** These pick, for each example, its relation, its u, its v, and the mean of its nodes. */
  readonly relations: RowMixture;
  readonly sources: RowMixture;
  readonly targets: RowMixture;
  readonly means: RowMixture;
  /** Picks, for each node, its example's relation. */
  readonly nodeRelations: RowMixture;
}

export interface BatchSource {
  readonly adjacency: Adjacency;
  readonly shape: Shape;
  readonly bias?: LinkBias;
}

/** In training, each edge is left out with this chance. */
export interface Dropout {
  readonly chance: number;
  readonly random: Random;
}

export function assemble(heap: Heap, source: BatchSource, examples: Example[], dropout?: Dropout): Batch {
  const { shape, bias } = source;
  const tensor = (rows: number, columns: number): Tensor => ({
    rows,
    columns,
    values: heap.floats(rows * columns),
    gradient: undefined,
  });
  const nodeCount = examples.reduce((count, { subgraph }) => count + subgraph.entities.length, 0);
  const labels = tensor(nodeCount, labelWidth(shape));
  const linkBias = tensor(examples.length, 2 * BIAS_WIDTH);
  const owners = heap.integers(nodeCount);
  const shares = heap.floats(nodeCount);
  const firstNodes: number[] = [];
  let node = 0;
  for (const [index, { relation, subgraph }] of examples.entries()) {
    const { entities, fromSource, fromTarget } = subgraph;
    firstNodes.push(node);
    bias?.write(entities[0], forward(relation), entities[1], linkBias.values, index * linkBias.columns);
    for (let own = 0; own < entities.length; own++, node++) {
      labels.values[node * labels.columns + fromSource[own]] = 1;
      labels.values[(node + 0.5) * labels.columns + fromTarget[own]] = 1;
      owners[node] = index;
      shares[node] = 1 / entities.length;
    }
  }

  const counting = heap.integers(nodeCount);
  for (let index = 0; index < nodeCount; index++) counting[index] = index;
  const ones = heap.floats(nodeCount).fill(1);
  const picking = (rows: ArrayLike<number>): RowMixture => ({
    rows: rows.length,
    to: counting,
    from: heap.integersFrom(rows),
    weights: ones.subarray(0, rows.length),
  });
  const relations = examples.map(({ relation }) => Math.min(relation, shape.relationCount));
  const messageBias = tensor(nodeCount, BIAS_WIDTH);
  return {
    labels,
    edges: connect(heap, source, examples, messageBias, dropout),
    messageBias,
    linkBias,
    relations: picking(relations),
    sources: picking(firstNodes),
    targets: picking(firstNodes.map((first) => first + 1)),
    means: { rows: examples.length, to: owners, from: counting, weights: shares },
    nodeRelations: picking(owners.map((owner) => relations[owner])),
  };
}

/** Lists the edges, and fills `messageBias` from theirs. */
function connect(
  heap: Heap,
  { adjacency, shape, bias }: BatchSource,
  examples: Example[],
  messageBias: Tensor,
  dropout?: Dropout,
): Int32Array {
  const edges = heap.integers(examples.reduce((size, { subgraph }) => size + 2 * subgraph.facts.length, 0));
  const incoming = heap.integers(messageBias.rows);
  const sums = messageBias.values;
  let size = 0;
  const add = (from: number, to: number, step: number, biasAt: number): void => {
    if (dropout && dropout.random.next() < dropout.chance) return;
    edges[size++] = from;
    edges[size++] = to;
    edges[size++] = Math.min(step, forward(shape.relationCount));
    incoming[to]++;
    if (!bias) return;
    const { observed } = bias;
    for (let place = 0; place < BIAS_WIDTH; place++)
      sums[to * BIAS_WIDTH + place] += observed[biasAt + place];
  };
  let first = 0;
  for (const { subgraph } of examples) {
    const { entities, facts } = subgraph;
    for (let at = 0; at < facts.length; at += 3) {
      const step = adjacency.steps[facts[at + 2]];
      const biasAt = bias ? bias.ofEdge(entities[facts[at]], facts[at + 2]) : 0;
      add(first + facts[at], first + facts[at + 1], step, biasAt);
      add(first + facts[at + 1], first + facts[at], reversed(step), biasAt + BIAS_WIDTH);
    }
    first += entities.length;
  }
  for (let node = 0; node < incoming.length; node++) {
    if (incoming[node] < 2) continue;
    for (let place = node * BIAS_WIDTH; place < (node + 1) * BIAS_WIDTH; place++)
      sums[place] /= incoming[node];
  }
  return edges.subarray(0, size);
}
