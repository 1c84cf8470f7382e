import {
  ALL_FLOW,
  HIT_FLOW,
  HITS,
  LEAST_HITS,
  PRECISION,
  REACHED,
  RECORD_WIDTH,
  type RecordedPaths,
  SOURCES,
} from './path-records.ts';
import type { PathWalk } from './path-walk.ts';
import { Tally } from './tally.ts';
import { type Column, columnsOf, favourites, type Query, type Witness } from './witness.ts';

/** Misses that every rule is taken to have had, so that one lucky hit earns little. */
const CAUTION = 4;
/** How many of this query's own pairs a rule's general record is worth. */
const GENERAL_WEIGHT = 6;
const NOMINEES = 30;

const BY_CANDIDATE = columnsOf('rules', {
  'best rule': 'compared',
  'second rule': 'compared',
  'third rule': 'plain',
  'all rules': 'compared',
  'rules fired': 'plain',
  'hits of the best rule': 'plain',
  'best rule of 1': 'plain',
  'best rule of 2': 'plain',
  'best rule of 3': 'plain',
  'best longer rule': 'plain',
  'best precision': 'compared',
  'all precisions': 'compared',
  'best rule here': 'compared',
  'all rules here': 'compared',
  'best flow': 'compared',
  'all flow': 'compared',
  'all backflow': 'compared',
  'flow both ways': 'compared',
  'repeated paths': 'compared',
});
const [BEST, SECOND, THIRD, ALL, FIRED, BEST_HITS, BEST_OF_1, , , BEST_LONGER, ...REST] = BY_CANDIDATE.keys();
const [BEST_PRECISION, PRECISIONS, BEST_HERE, ALL_HERE, BEST_FLOW, FLOWS, BACKFLOWS, BOTH_WAYS, REPEATED] =
  REST;

const PATH_COLUMNS: readonly Column[] = [
  ...BY_CANDIDATE,
  ...columnsOf('structure', {
    'relation: answers that rules find': 'plain',
    'source: entities reached': 'plain',
  }),
];

/** Evidence from the rules that lead from the query's entity to a candidate. */
export class Paths implements Witness {
  readonly columns = PATH_COLUMNS;
  private readonly walk: PathWalk;
  private readonly pathsOf: (step: number) => RecordedPaths;
  private readonly found: Tally;
  private coverage = 0;

  constructor(walk: PathWalk, entityCount: number, pathsOf: (step: number) => RecordedPaths) {
    this.walk = walk;
    this.pathsOf = pathsOf;
    this.found = new Tally(entityCount, BY_CANDIDATE.length);
  }

  hear(query: Query): number[] {
    const { walk, found } = this;
    const paths = this.pathsOf(query.step);
    this.coverage = paths.records[HITS] / (paths.records[REACHED] + 1);
    found.clear();
    walk.walk(paths, query.source);
    for (let index = 0; index < walk.fired.count; index++) {
      const node = walk.fired.touched[index];
      if (paths.records[node * RECORD_WIDTH + HITS] >= LEAST_HITS)
        this.credit(paths.records, node, query.isKnown);
    }
    return [ALL, FLOWS].flatMap((column) => favourites(found, column, NOMINEES, query));
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    this.found.copy(candidate, row, at);
    row[at + BY_CANDIDATE.length] = this.coverage;
    row[at + BY_CANDIDATE.length + 1] = this.found.count;
  }

  private credit(records: Float32Array, node: number, isKnown: Uint8Array): void {
    const { found, walk } = this;
    const { values } = found;
    const { count, entities, paths, flows, backflows } = walk.collect(node);
    let known = 0;
    for (let index = 0; index < count; index++) known += isKnown[entities[index]];

    const record = node * RECORD_WIDTH;
    const hits = records[record + HITS];
    const confidence = hits / (records[record + REACHED] + CAUTION);
    const strength = -Math.log(1 - confidence);
    const precision = records[record + PRECISION] / (records[record + SOURCES] + CAUTION / 2);
    const flowing = records[record + HIT_FLOW] / (records[record + ALL_FLOW] + CAUTION / 2);
    const here = (known + GENERAL_WEIGHT * precision) / (count - 1 + GENERAL_WEIGHT);
    const byLength = Math.min(BEST_LONGER, BEST_OF_1 + walk.lengths[node] - 1);
    for (let index = 0; index < count; index++) {
      const entity = entities[index];
      if (isKnown[entity] === 1) continue;
      const flow = flows[index];
      const backflow = backflows[index];
      const at = found.touch(entity);
      if (confidence > values[at + THIRD]) {
        if (confidence > values[at + BEST]) values[at + BEST_HITS] = hits;
        values[at + THIRD] = Math.min(confidence, values[at + SECOND]);
        values[at + SECOND] = Math.max(values[at + SECOND], Math.min(confidence, values[at + BEST]));
        values[at + BEST] = Math.max(values[at + BEST], confidence);
      }
      if (confidence > values[at + byLength]) values[at + byLength] = confidence;
      if (precision > values[at + BEST_PRECISION]) values[at + BEST_PRECISION] = precision;
      if (here > values[at + BEST_HERE]) values[at + BEST_HERE] = here;
      if (flowing * flow > values[at + BEST_FLOW]) values[at + BEST_FLOW] = flowing * flow;
      values[at + ALL] += strength;
      values[at + FIRED]++;
      values[at + PRECISIONS] += precision * precision;
      values[at + ALL_HERE] += here * here;
      values[at + FLOWS] += flowing * flow;
      values[at + BACKFLOWS] += confidence * backflow;
      values[at + BOTH_WAYS] += flowing * Math.sqrt(flow * backflow);
      values[at + REPEATED] += confidence * (Math.sqrt(paths[index]) - 1);
    }
  }
}
