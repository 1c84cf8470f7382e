import { degreeOf, reversed } from '../../graph/adjacency.ts';
import { Best } from './best.ts';
import type { Runs } from './runs.ts';
import { Tally } from './tally.ts';
import { type Column, columnsOf, favourites, type Query, strideFor, type Witness } from './witness.ts';

const MOST_LINKS = 150;
const MOST_MEMBERS = 150;
/** About how many members, and answers of members, one query looks at. */
const WORK = 12_000;
const VOTERS = 40;
const MOST_VOTES = 200;
const NOMINEES = 16;
const CAUTION = 3;

const PEER_COLUMNS: readonly Column[] = columnsOf('bias', {
  'best constant': 'compared',
  'second constant': 'plain',
  'all constants': 'compared',
  'best constant among all members': 'plain',
  'votes of peers': 'compared',
  'votes of close peers': 'compared',
  'closest peer': 'plain',
  'votes per known source': 'compared',
});
const [BEST, SECOND, ALL, BEST_AMONG_ALL, VOTES, CLOSE_VOTES, CLOSEST, VOTES_PER_SOURCE] =
  PEER_COLUMNS.keys();

/**
 * Evidence from the entities that share a link with the query's, and from how they answer the same question.
 * One shared link makes a rule with constants: speaks(X, French) <= born_in(X, Lyon). Many make a close peer.
 */
export class Peers implements Witness {
  readonly columns = PEER_COLUMNS;
  private readonly runs: Runs;
  private readonly found: Tally;
  private readonly answers: Tally;
  private readonly likeness: Tally;
  /** [entities]: each one's run by `step`, or -1. */
  private readonly runOf: Int32Array;
  private step = -1;
  private meanAnswers = 1;

  constructor(runs: Runs) {
    const { entityCount } = runs.adjacency;
    this.runs = runs;
    this.found = new Tally(entityCount, this.columns.length);
    this.answers = new Tally(entityCount);
    this.likeness = new Tally(entityCount);
    this.runOf = new Int32Array(entityCount).fill(-1);
  }

  hear(query: Query): number[] {
    const { source } = query;
    const { offsets } = this.runs.adjacency;
    this.turnTo(query.step);
    this.found.clear();
    this.likeness.clear();
    const degree = offsets[source + 1] - offsets[source];
    const stride = strideFor(degree, MOST_LINKS);
    const work = (WORK * stride) / degree;
    for (let edge = offsets[source]; edge < offsets[source + 1]; edge += stride) {
      this.askGroup(this.runs.mirrors[edge], source, work);
    }
    this.vote(degree / stride);
    return [ALL, CLOSE_VOTES].flatMap((column) => favourites(this.found, column, NOMINEES, query));
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    this.found.copy(candidate, row, at);
    const sources = this.runs.size(this.runs.find(candidate, reversed(this.step)));
    row[at + VOTES_PER_SOURCE] /= sources + 1;
  }

  private turnTo(step: number): void {
    if (step === this.step) return;
    const { runs, runOf } = this;
    for (const run of runs.ofStep(this.step)) runOf[runs.owners[run]] = -1;
    let facts = 0;
    for (const run of runs.ofStep(step)) {
      runOf[runs.owners[run]] = run;
      facts += runs.size(run);
    }
    this.step = step;
    this.meanAnswers = facts / (runs.ofStep(step).length || 1);
  }

  private askGroup(group: number, source: number, work: number): void {
    const { runs, runOf, answers, likeness, found } = this;
    const { firstEdge } = runs;
    const { targets } = runs.adjacency;
    const size = runs.size(group);
    if (size < 2) return;
    const stride = strideFor(size, Math.max(8, Math.min(MOST_MEMBERS, work / (1 + this.meanAnswers))));
    const rarity = 1 / Math.sqrt(size);
    let members = 0;
    let answering = 0;
    answers.clear();
    for (let edge = firstEdge[group]; edge < firstEdge[group + 1]; edge += stride) {
      const member = targets[edge];
      if (member === source) continue;
      members++;
      const run = runOf[member];
      if (run < 0) continue;
      answering++;
      likeness.values[likeness.touch(member)] += rarity;
      const end = Math.min(firstEdge[run + 1], firstEdge[run] + MOST_VOTES);
      for (let answer = firstEdge[run]; answer < end; answer++)
        answers.values[answers.touch(targets[answer])]++;
    }
    const { values } = found;
    for (let index = 0; index < answers.count; index++) {
      const answer = answers.touched[index];
      const confidence = answers.values[answer] / (answering + CAUTION);
      const at = found.touch(answer);
      values[at + SECOND] = Math.max(values[at + SECOND], Math.min(confidence, values[at + BEST]));
      values[at + BEST] = Math.max(values[at + BEST], confidence);
      values[at + ALL] += confidence * confidence;
      values[at + BEST_AMONG_ALL] = Math.max(
        values[at + BEST_AMONG_ALL],
        answers.values[answer] / (members + CAUTION),
      );
    }
  }

  private vote(sourceDegree: number): void {
    const { runs, likeness, found } = this;
    const { values } = found;
    const { targets } = runs.adjacency;
    const voters = new Best(VOTERS, 0);
    for (let index = 0; index < likeness.count; index++) {
      const peer = likeness.touched[index];
      voters.offer(peer, likeness.values[peer] / Math.sqrt(sourceDegree * degreeOf(runs.adjacency, peer)));
    }
    const total = voters.scores.reduce((sum, closeness) => sum + closeness, 0);
    for (const [place, peer] of voters.items.entries()) {
      const closeness = voters.scores[place];
      const run = this.runOf[peer];
      const end = Math.min(runs.firstEdge[run + 1], runs.firstEdge[run] + MOST_VOTES);
      for (let edge = runs.firstEdge[run]; edge < end; edge++) {
        const at = found.touch(targets[edge]);
        values[at + VOTES] += closeness / total;
        values[at + CLOSE_VOTES] += (closeness * closeness) / Math.sqrt(runs.size(run));
        values[at + CLOSEST] = Math.max(values[at + CLOSEST], closeness);
        values[at + VOTES_PER_SOURCE] += closeness;
      }
    }
  }
}
