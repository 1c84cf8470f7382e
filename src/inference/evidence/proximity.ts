import { type Adjacency, degreeOf, reversed } from '../../graph/adjacency.ts';
import type { Runs } from './runs.ts';
import { Tally } from './tally.ts';
import { type Column, columnsOf, favourites, type Query, strideFor, type Witness } from './witness.ts';

/** A walk goes on from an entity only while each of its edges would carry this much. It bounds a hop's work. */
const LEAST_FLOW = [0, 1e-4, 5e-4, 5e-4, 5e-4, 5e-4];
const DECAY = 0.6;
const NOMINEES = 20;
const MOST_SOURCES = 100;

const PROXIMITY_COLUMNS: readonly Column[] = columnsOf('structure', {
  nearness: 'plain',
  'direct links': 'plain',
  'common neighbours': 'plain',
  'rare common neighbours': 'compared',
  'walk of 2': 'compared',
  'walk of 3': 'compared',
  'walk of 4 or more': 'plain',
  walk: 'compared',
  'walk back': 'compared',
  'overlap of neighbours': 'plain',
  'walk to its known sources': 'compared',
  'mean walk to its known sources': 'plain',
});
const [
  NEARNESS,
  LINKS,
  COMMON,
  RARE,
  WALK_2,
  WALK_3,
  WALK_4,
  WALK,
  WALK_BACK,
  OVERLAP,
  TO_SOURCES,
  MEAN_TO_SOURCES,
] = PROXIMITY_COLUMNS.keys();
const BY_HOP = [LINKS, WALK_2, WALK_3, WALK_4, WALK_4, WALK_4];

/** Evidence from a random walk that starts at the query's entity and takes no notice of relations. */
export class Proximity implements Witness {
  readonly columns = PROXIMITY_COLUMNS;
  private readonly adjacency: Adjacency;
  private readonly runs: Runs;
  private readonly reached: Tally;
  /** [entities × 2]: the chance of being there, and the edges that led there. */
  private here: Tally;
  private next: Tally;
  private sourceDegree = 0;
  private step = 0;

  constructor(runs: Runs) {
    const { adjacency } = runs;
    this.runs = runs;
    this.adjacency = adjacency;
    this.reached = new Tally(adjacency.entityCount, this.columns.length);
    this.here = new Tally(adjacency.entityCount, 2);
    this.next = new Tally(adjacency.entityCount, 2);
  }

  hear(query: Query): number[] {
    const { reached } = this;
    const { values } = reached;
    this.sourceDegree = degreeOf(this.adjacency, query.source);
    this.step = query.step;
    reached.clear();
    this.here.clear();
    this.here.values[this.here.touch(query.source)] = 1;
    for (let hop = 0; hop < LEAST_FLOW.length; hop++) {
      this.spread(hop, query.source);
      const { here } = this;
      const weight = DECAY ** hop;
      for (let index = 0; index < here.count; index++) {
        const entity = here.touched[index];
        const chance = here.values[2 * entity];
        const at = reached.touch(entity);
        if (values[at + NEARNESS] === 0) values[at + NEARNESS] = LEAST_FLOW.length - hop;
        values[at + BY_HOP[hop]] += hop === 0 ? here.values[2 * entity + 1] : chance;
        values[at + WALK] += weight * chance;
        if (hop === 1) values[at + COMMON] = here.values[2 * entity + 1];
      }
    }
    return favourites(reached, WALK, NOMINEES, query);
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    const degree = degreeOf(this.adjacency, candidate) || 1;
    this.reached.copy(candidate, row, at);
    row[at + RARE] = row[at + WALK_2] * this.sourceDegree;
    // A walk on an undirected graph is reversible: P(t → s) = P(s → t) · degree(s) / degree(t).
    row[at + WALK_BACK] = (row[at + WALK] * this.sourceDegree) / degree;
    row[at + OVERLAP] = row[at + COMMON] / Math.sqrt(degree * (this.sourceDegree || 1));

    const { runs, reached } = this;
    const run = runs.find(candidate, reversed(this.step));
    if (run < 0) return;
    const stride = strideFor(runs.size(run), MOST_SOURCES);
    let walk = 0;
    for (let edge = runs.firstEdge[run]; edge < runs.firstEdge[run + 1]; edge += stride) {
      walk += stride * reached.values[this.adjacency.targets[edge] * reached.width + WALK];
    }
    row[at + TO_SOURCES] = walk;
    row[at + MEAN_TO_SOURCES] = walk / runs.size(run);
  }

  private spread(hop: number, source: number): void {
    const { offsets, targets } = this.adjacency;
    const { here, next } = this;
    const { values } = next;
    next.clear();
    for (let index = 0; index < here.count; index++) {
      const entity = here.touched[index];
      const end = offsets[entity + 1];
      const flow = here.values[2 * entity] / (end - offsets[entity]);
      // A walk that is back at its start would only repeat the shorter ones.
      if (flow < LEAST_FLOW[hop] || (hop > 0 && entity === source)) continue;
      for (let edge = offsets[entity]; edge < end; edge++) {
        const at = next.touch(targets[edge]);
        values[at] += flow;
        values[at + 1]++;
      }
    }
    this.here = next;
    this.next = here;
  }
}
