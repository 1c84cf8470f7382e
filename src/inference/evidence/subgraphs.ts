import type { Adjacency } from '../../graph/adjacency.ts';
import { tripleOf } from '../../rules/ground.ts';
import { NO_FEATURES } from '../bias/descriptions.ts';
import { NetworkScorer } from '../network/network-scorer.ts';
import type { Network } from '../network/train.ts';
import { type Column, columnsOf, type Query, type Witness } from './witness.ts';

/** A subgraph costs more than all the other evidence on a candidate, so only each witness's first few get one. */
const JUDGED_PER_WITNESS = 5;

const SUBGRAPH_COLUMNS: readonly Column[] = columnsOf('network', {
  'subgraph judged': 'plain',
  'subgraph score': 'plain',
  'subgraph score below the best': 'plain',
});

/** Evidence from the paper's subgraph network, trained without its bias. It nominates nothing. */
export class Subgraphs implements Witness {
  readonly columns = SUBGRAPH_COLUMNS;
  private readonly scorer: NetworkScorer;
  private scores = new Map<number, number>();
  private best = 0;

  constructor(network: Network, adjacency: Adjacency) {
    this.scorer = new NetworkScorer(network, adjacency, NO_FEATURES);
  }

  hear({ source, step }: Query, nominations: readonly number[][]): number[] {
    const judged = [...new Set(nominations.flatMap((nominees) => nominees.slice(0, JUDGED_PER_WITNESS)))];
    const triples = judged.flatMap((answer) => tripleOf(source, step, answer));
    const scores = this.scorer.scoreFacts(Int32Array.from(triples));
    this.scores = new Map(judged.map((answer, place) => [answer, scores[place]]));
    this.best = Math.max(...scores);
    return [];
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    const score = this.scores.get(candidate);
    row.set(score === undefined ? [0, 0, 0] : [1, score, this.best - score], at);
  }
}
