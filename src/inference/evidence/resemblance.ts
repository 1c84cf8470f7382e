import { reversed } from '../../graph/adjacency.ts';
import { Best } from './best.ts';
import type { Runs } from './runs.ts';
import { Tally } from './tally.ts';
import { type Column, columnsOf, favourites, type Query, strideFor, type Witness } from './witness.ts';

const MOST_ANSWERS = 100;
const MOST_LINKS = 150;
const SPREAD_GROUPS = 40;
const MOST_MEMBERS = 150;
const NOMINEES = 20;
const CAUTION = 3;

const RESEMBLANCE_COLUMNS: readonly Column[] = columnsOf('bias', {
  'best shared link': 'compared',
  'second shared link': 'plain',
  'all shared links': 'compared',
  'links like the known answers': 'compared',
  'mean shared link': 'compared',
  'relations like the known answers': 'compared',
  'relations that the known answers have': 'plain',
});

/**
 * The paper's bias (eq. 6) over links and relations in place of attributes: how like a candidate is to the
 * answers that the query already has. One link makes a rule with constants: won(Lyon, Y) <= held_in(Y, France).
 */
export class Resemblance implements Witness {
  readonly columns = RESEMBLANCE_COLUMNS;
  private readonly runs: Runs;
  /** [runs]: how many of the known answers each group holds. */
  private readonly groups: Tally;
  /** [steps]: the share of the known answers that hold each. */
  private readonly steps: Tally;
  private readonly members: Tally;
  private knownCount = 0;
  private sampledShare = 1;

  constructor(runs: Runs) {
    this.runs = runs;
    this.groups = new Tally(runs.steps.length);
    this.steps = new Tally(2 * runs.adjacency.relationCount);
    this.members = new Tally(runs.adjacency.entityCount);
  }

  hear(query: Query): number[] {
    const { runs, groups, steps } = this;
    const { offsets, targets } = runs.adjacency;
    const { known, source } = query;
    const stride = strideFor(known.length, MOST_ANSWERS);
    this.knownCount = Math.ceil(known.length / stride);
    this.sampledShare = 1 / stride;
    groups.clear();
    steps.clear();
    for (let index = 0; index < known.length; index += stride) {
      const answer = known[index];
      const skip = strideFor(offsets[answer + 1] - offsets[answer], MOST_LINKS);
      for (let edge = offsets[answer]; edge < offsets[answer + 1]; edge += skip) {
        if (targets[edge] !== source) groups.values[groups.touch(runs.mirrors[edge])]++;
      }
      for (let run = runs.firstRun[answer]; run < runs.firstRun[answer + 1]; run++) {
        if (runs.steps[run] !== reversed(query.step))
          steps.values[steps.touch(runs.steps[run])] += 1 / this.knownCount;
      }
    }
    return this.nominate(query);
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    row.fill(0, at, at + this.columns.length);
    if (this.knownCount === 0) return;
    const { runs, groups, steps } = this;
    const { offsets } = runs.adjacency;
    const end = offsets[candidate + 1];
    const stride = strideFor(end - offsets[candidate], MOST_LINKS);
    let best = 0;
    let second = 0;
    let all = 0;
    let sum = 0;
    let alike = 0;
    for (let edge = offsets[candidate]; edge < end; edge += stride) {
      const group = runs.mirrors[edge];
      if (groups.values[group] === 0) continue;
      const confidence = this.confidence(group);
      second = Math.max(second, Math.min(best, confidence));
      best = Math.max(best, confidence);
      all += confidence * confidence;
      sum += confidence;
      alike += groups.values[group] / Math.sqrt(runs.size(group));
    }
    let overlap = 0;
    for (let run = runs.firstRun[candidate]; run < runs.firstRun[candidate + 1]; run++) {
      overlap += steps.values[runs.steps[run]];
    }
    const links = (end - offsets[candidate]) / stride || 1;
    const held = runs.firstRun[candidate + 1] - runs.firstRun[candidate] || 1;
    row[at] = best;
    row[at + 1] = second;
    row[at + 2] = all * stride;
    row[at + 3] = alike / (this.knownCount * Math.sqrt(links));
    row[at + 4] = sum / links;
    row[at + 5] = overlap / Math.sqrt(held);
    row[at + 6] = overlap / held;
  }

  /** The share of a group's members that are known answers. */
  private confidence(group: number): number {
    return this.groups.values[group] / (this.runs.size(group) * this.sampledShare + CAUTION);
  }

  private nominate(query: Query): number[] {
    const { runs, groups, members } = this;
    const { targets } = runs.adjacency;
    const telling = new Best(SPREAD_GROUPS, 0);
    for (let index = 0; index < groups.count; index++) {
      const group = groups.touched[index];
      if (runs.size(group) > groups.values[group]) telling.offer(group, this.confidence(group));
    }
    members.clear();
    for (const [place, group] of telling.items.entries()) {
      const end = Math.min(runs.firstEdge[group + 1], runs.firstEdge[group] + MOST_MEMBERS);
      for (let edge = runs.firstEdge[group]; edge < end; edge++) {
        members.values[members.touch(targets[edge])] += telling.scores[place];
      }
    }
    return favourites(members, 0, NOMINEES, query);
  }
}
