import { lowerBound } from '../core/int-arrays.ts';
import { Random } from '../core/random.ts';
import { type Adjacency, forward, hasEdge } from '../graph/adjacency.ts';
import { type StepIndex, sourceCount, stepIndexOf } from '../graph/step-index.ts';
import { BodyWalker } from './body-walker.ts';
import type { Triple } from './ground.ts';
import type { Body } from './rule.ts';
import { tour } from './search.ts';

/** Edges that one look at a rule may visit. */
const MOST_WORK = 50_000;

/** Looks at what single rules conclude on a graph. */
export class Conclusions {
  private readonly adjacency: Adjacency;
  private readonly index: StepIndex;
  private readonly walker: BodyWalker;

  constructor(adjacency: Adjacency) {
    this.adjacency = adjacency;
    this.index = stepIndexOf(adjacency);
    this.walker = new BodyWalker(this.index, true);
    this.walker.workLimit = MOST_WORK;
  }

  /** The objects that a body leads to from one subject. The next call overwrites them. */
  from(subject: number, body: Body): Int32Array {
    const { walker, index } = this;
    const end = index.firstGroups[body.steps[0] + 1];
    const group = lowerBound(index.sources, index.firstGroups[body.steps[0]], end, subject);
    if (group === end || index.sources[group] !== subject) return new Int32Array();
    walker.turnTo(body);
    walker.work = 0;
    return walker.reached.subarray(0, walker.walk(group));
  }

  /** Up to `size` of a rule's conclusions that the graph lacks, always the same ones. */
  sample(head: number, body: Body, size: number): Triple[] {
    const { walker, index, adjacency } = this;
    const random = new Random(head, ...body.steps);
    const count = sourceCount(index, body.steps[0]);
    const { start, stride } = tour(count, random);
    const sample: Triple[] = [];
    let seen = 0;
    let subjects = 0;
    walker.turnTo(body);
    walker.work = 0;
    for (let visited = 0; visited < count && subjects < 2 * size && walker.work < MOST_WORK; visited++) {
      const group = index.firstGroups[body.steps[0]] + ((start + visited * stride) % count);
      const subject = index.sources[group];
      const before = seen;
      for (const object of walker.reached.subarray(0, walker.walk(group))) {
        if (hasEdge(adjacency, subject, forward(head), object)) continue;
        // Reservoir sampling.
        const place = seen++ < size ? sample.length : random.below(seen);
        if (place < size) sample[place] = [subject, head, object];
      }
      if (seen > before) subjects++;
    }
    return sample;
  }
}
