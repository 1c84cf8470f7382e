import type { Reach } from './subgraph.ts';

export interface Settings extends Reach {
  readonly layers: number;
  readonly width: number;
  /** False facts made from each true one. */
  readonly negatives: number;
  /** The chance that an edge is left out of a training subgraph. */
  readonly dropout: number;
  /** True facts in a batch, which is cut into `shards` equal pieces for the workers. */
  readonly batch: number;
  readonly shards: number;
  /** The rate falls evenly from this to nothing. */
  readonly learningRate: number;
  /** Training ends after this many passes over the facts, or this much work, whichever comes first. */
  readonly epochs: number;
  readonly work: number;
}

export const USUAL_SETTINGS: Settings = {
  hops: 3,
  mostNodes: 48,
  mostEdges: 4000,
  layers: 3,
  width: 32,
  negatives: 3,
  dropout: 0.1,
  batch: 32,
  shards: 4,
  learningRate: 0.01,
  epochs: 12,
  work: 1e9,
};
