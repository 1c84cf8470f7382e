import { type Adjacency, reversed } from '../../graph/adjacency.ts';
import type { Embeddings } from '../embeddings/embeddings.ts';
import type { Network } from '../network/train.ts';
import type { Rows } from '../perceptron/inputs.ts';
import { Embedded } from './embedded.ts';
import { type Described, Features } from './features.ts';
import { layOut } from './layout.ts';
import { extendRecords, NO_PATHS, type RecordedPaths } from './path-records.ts';
import { PathWalk } from './path-walk.ts';
import { Paths } from './paths.ts';
import { Peers } from './peers.ts';
import { Profiles } from './profiles.ts';
import { Proximity } from './proximity.ts';
import { Resemblance } from './resemblance.ts';
import { Runs } from './runs.ts';
import { Subgraphs } from './subgraphs.ts';
import { Surroundings } from './surroundings.ts';
import { Tally } from './tally.ts';
import { type Column, MOST_BREADTH, type Witness } from './witness.ts';

/** In a graph of no more entities than this, all are shortlisted. */
const FEW_ENTITIES = 150;
const ANSWERS_PER_BREADTH = 40;

/** What evidence is drawn from. All of it is plain data. */
export interface Grounds {
  readonly adjacency: Adjacency;
  /** The graph that the model learned from, where `adjacency` is an unrelated one. */
  readonly learned?: Adjacency;
  /** By step. Absent without rules. */
  readonly paths?: readonly RecordedPaths[];
  readonly bias: boolean;
  readonly described?: Described;
  readonly network?: Network;
  readonly embeddings?: Embeddings;
  /** Whether the facts sought are like the user's sample of them, and not a random part of the graph. */
  readonly likeSample: boolean;
}

/** Shortlists the answers to a query, and describes each by a row of numbers. */
export class Evidence implements Rows {
  /** Those of the embeddings come last, so the others keep their places without them. */
  readonly columns: readonly Column[];
  readonly runs: Runs;
  readonly walk: PathWalk;
  readonly profiles: Profiles;
  readonly embedded?: Embedded;
  /** The shortlist, then the candidates added to it. */
  readonly candidates: Tally;
  /** [candidates × columns], with room to spare. */
  values: Float32Array;
  readonly width: number;
  known: Int32Array = new Int32Array();
  /** [entities] */
  readonly isKnown: Uint8Array;
  private readonly witnesses: { witness: Witness; start: number }[];
  /** A column, the column of its share of the shortlist's best, and that best. */
  private readonly comparisons: { from: number; to: number; best: number }[];
  private readonly likeSample: number;

  constructor({ adjacency, learned, paths, bias, described, network, embeddings, likeSample }: Grounds) {
    const runs = new Runs(adjacency);
    const walk = new PathWalk(runs);
    const extended: RecordedPaths[] = [];
    const pathsOf = (step: number): RecordedPaths => {
      const recorded = paths?.[step] ?? NO_PATHS;
      if (!learned) return recorded;
      extended[step] ??= extendRecords(recorded, step, runs, walk);
      return extended[step];
    };
    this.runs = runs;
    this.walk = walk;
    this.profiles = new Profiles(runs, learned && new Runs(learned));
    this.embedded = embeddings && new Embedded(embeddings);
    const witnesses = [
      this.profiles,
      new Surroundings(runs),
      new Proximity(runs),
      ...(paths ? [new Paths(walk, adjacency.entityCount, pathsOf)] : []),
      ...(bias ? [new Peers(runs), new Resemblance(runs)] : []),
      ...(described ? [new Features(adjacency, described)] : []),
      ...(network ? [new Subgraphs(network, adjacency)] : []),
      ...(this.embedded ? [this.embedded] : []),
    ];
    const { columns, starts, comparisons } = layOut(witnesses.map((witness) => witness.columns));
    this.columns = columns;
    this.width = columns.length;
    this.witnesses = witnesses.map((witness, place) => ({ witness, start: starts[place] }));
    this.comparisons = comparisons.map((comparison) => ({ ...comparison, best: 1 }));
    this.likeSample = likeSample ? 1 : 0;
    this.candidates = new Tally(adjacency.entityCount);
    this.isKnown = new Uint8Array(adjacency.entityCount);
    this.values = new Float32Array(256 * this.columns.length);
  }

  /** Starts on a query, and describes its shortlist. */
  gather(source: number, step: number): void {
    const { candidates, isKnown, runs } = this;
    for (const answer of this.known) isKnown[answer] = 0;
    this.known = runs.targets(runs.find(source, step));
    for (const answer of this.known) isKnown[answer] = 1;
    candidates.clear();
    const breadth = Math.min(MOST_BREADTH, 1 + this.known.length / ANSWERS_PER_BREADTH);
    const query = { source, step, known: this.known, isKnown, breadth };
    const nominations: number[][] = [];
    for (const { witness } of this.witnesses) nominations.push(witness.hear(query, nominations));
    for (const nominees of nominations) for (const nominee of nominees) this.describe(nominee);
    if (isKnown.length <= FEW_ENTITIES) {
      for (let entity = 0; entity < isKnown.length; entity++)
        if (isKnown[entity] === 0) this.describe(entity);
    }
    const { values: rows, width } = this;
    for (const comparison of this.comparisons) {
      let best = 1e-20;
      for (let row = 0; row < candidates.count; row++)
        best = Math.max(best, rows[row * width + comparison.from]);
      comparison.best = best;
    }
    this.compare(0);
  }

  /** Describes one more candidate, unless it is there already, and returns its row's number. */
  add(candidate: number): number {
    const first = this.candidates.count;
    this.describe(candidate);
    this.compare(first);
    return this.candidates.values[candidate];
  }

  /** [entities]: a rough order for the answers to the last query that were not shortlisted. */
  hunches(step: number): Float32Array {
    return this.embedded?.scores ?? this.profiles.prior(reversed(step));
  }

  private describe(candidate: number): void {
    const { candidates } = this;
    if (candidates.has(candidate)) return;
    const row = candidates.count;
    const at = row * this.columns.length;
    candidates.values[candidates.touch(candidate)] = row;
    if (at === this.values.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[at] = this.likeSample;
    for (const { witness, start } of this.witnesses) witness.describe(candidate, this.values, at + start);
  }

  private compare(firstRow: number): void {
    const { values: rows, width } = this;
    const end = this.candidates.count * width;
    for (const { from, to, best } of this.comparisons) {
      for (let at = firstRow * width; at < end; at += width) rows[at + to] = rows[at + from] / best;
    }
  }
}
