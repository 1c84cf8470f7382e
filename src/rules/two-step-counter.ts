import { GroupFinder, groupHas, type StepIndex } from '../graph/step-index.ts';
import type { Body } from './rule.ts';

/** A search of a group takes about as long as visiting this many of its edges. */
const WORK_PER_SEARCH = 8;

/**
 * Counts the distinct entities two steps from a source without listing those beyond a hub, which would make
 * a body cost the hub's degree squared.
 */
export class TwoStepCounter {
  /** Edges visited. Callers may reset it. */
  work = 0;
  private readonly index: StepIndex;
  private readonly distinct: boolean;
  private readonly finder: GroupFinder;
  private readonly seenIn: Int32Array;
  /** The groups of the second step that the current source leads to. */
  private readonly onward: Int32Array;
  private walks = 0;

  constructor(index: StepIndex, distinct: boolean) {
    this.index = index;
    this.distinct = distinct;
    this.finder = new GroupFinder(index);
    this.seenIn = new Int32Array(index.entityCount);
    this.onward = new Int32Array(index.entityCount);
  }

  turnTo({ steps }: Body): void {
    this.finder.turnTo(steps[1]);
    if (this.walks < 2 ** 30) return;
    this.walks = 0;
    this.seenIn.fill(0);
  }

  /** From the source of a group of the first step. */
  walk(group: number): number {
    const { sources, starts, targets } = this.index;
    const { finder, onward } = this;
    const barred = this.distinct ? sources[group] : -1;
    let groups = 0;
    let total = 0;
    let widest = -1;
    let widestSize = 0;
    for (let edge = starts[group], end = starts[group + 1]; edge < end; edge++) {
      const next = finder.groupOf(targets[edge]);
      if (next < 0 || targets[edge] === barred) continue;
      const size = starts[next + 1] - starts[next];
      onward[groups++] = next;
      total += size;
      if (size <= widestSize) continue;
      widest = next;
      widestSize = size;
    }
    this.work += 1 + starts[group + 1] - starts[group];
    if (groups === 0) return 0;
    const searching = WORK_PER_SEARCH * (total - widestSize + 2);
    this.work += Math.min(total, searching);
    if (groups > 1 && total <= searching) return this.countBeside(-1, groups, barred);
    let inWidest = widestSize;
    if (this.distinct)
      inWidest -=
        Number(groupHas(this.index, widest, barred)) + Number(groupHas(this.index, widest, sources[widest]));
    return groups === 1 ? inWidest : inWidest + this.countBeside(widest, groups, barred);
  }

  /** The entities that the onward groups lead to and `widest`, if there is one, does not. */
  private countBeside(widest: number, groups: number, barred: number): number {
    const { sources, starts, targets } = this.index;
    const { seenIn, onward } = this;
    const walk = ++this.walks;
    const hub = this.distinct && widest >= 0 ? sources[widest] : -1;
    if (barred >= 0) seenIn[barred] = walk;
    let count = 0;
    for (let at = 0; at < groups; at++) {
      const group = onward[at];
      if (group === widest) continue;
      const middle = this.distinct ? sources[group] : -1;
      for (let edge = starts[group], end = starts[group + 1]; edge < end; edge++) {
        const entity = targets[edge];
        if (seenIn[entity] === walk || entity === middle) continue;
        seenIn[entity] = walk;
        if (widest < 0 || entity === hub || !groupHas(this.index, widest, entity)) count++;
      }
    }
    return count;
  }
}
