import { GroupFinder, groupHas, type StepIndex } from '../graph/step-index.ts';
import type { Body } from './rule.ts';

const UNBLOCKED = 255;
/** More than there are entities. */
const ALL = 2 ** 29;

/** One step of the body. */
interface Level {
  readonly finder: GroupFinder;
  /** [entities]: the walk in which everything beyond an entity, arrived at by this step, was reached. */
  readonly doneIn: Int32Array;
}

/** Lists the distinct entities that a body leads to, from one source after another. */
export class BodyWalker {
  /** The result of `walk`, up to the count that it returned. */
  readonly reached: Int32Array;
  /** Edges visited. Callers may reset it. */
  work = 0;
  /** A walk stops short once `work` passes this. */
  workLimit = Number.POSITIVE_INFINITY;
  private readonly index: StepIndex;
  private readonly distinct: boolean;
  private readonly levels: Level[] = [];
  /** [entities]: the place on the current path, from 1, or 0. */
  private readonly places: Uint8Array;
  private last = 0;
  private parallel = false;
  private walks = 0;
  private count = 0;
  private enough = ALL;

  constructor(index: StepIndex, distinct: boolean) {
    this.index = index;
    this.distinct = distinct;
    this.reached = new Int32Array(index.entityCount);
    this.places = new Uint8Array(index.entityCount);
  }

  /** Quickest when the body ends like the one before. */
  turnTo({ steps, parallel }: Body): void {
    while (this.levels.length < steps.length) {
      this.levels.push({
        finder: new GroupFinder(this.index),
        doneIn: new Int32Array(this.index.entityCount),
      });
    }
    for (let depth = 1; depth < steps.length; depth++) this.levels[depth].finder.turnTo(steps[depth]);
    this.last = parallel ? 0 : steps.length - 1;
    this.parallel = parallel;
    if (this.walks < 2 ** 30) return;
    this.walks = 0;
    for (const { doneIn } of this.levels) doneIn.fill(0);
  }

  /**
   * Walks from the source of a group of the body's first step, and returns how many entities it reached.
   * It may stop once they are `enough`.
   */
  walk(group: number, enough: number = ALL): number {
    const source = this.index.sources[group];
    this.walks++;
    this.count = 0;
    this.enough = this.parallel ? ALL : Math.min(enough, ALL);
    if (this.distinct)
      for (let depth = 0; depth <= this.last; depth++) this.levels[depth].doneIn[source] = this.walks;
    if (this.last > 0) this.pass(0, group);
    else this.arrive(group);
    if (this.parallel) this.keepTargetsOf(this.levels[1].finder.groupOf(source));
    return this.count;
  }

  /** Whether the latest walk, from `source`, reached an entity. */
  hasReached(entity: number, source: number): boolean {
    return this.levels[this.last].doneIn[entity] === this.walks && !(this.distinct && entity === source);
  }

  /**
   * Returns the earliest place on the path that stood in the way. An entity is passed through only once,
   * unless one before it stood in the way: by another path it may then lead further.
   */
  private pass(depth: number, group: number): number {
    const { starts, targets } = this.index;
    const { places, walks } = this;
    const { doneIn } = this.levels[depth];
    const { finder } = this.levels[depth + 1];
    let blockedAt = UNBLOCKED;
    this.work += 2 + starts[group + 1] - starts[group];
    for (let edge = starts[group], end = starts[group + 1]; edge < end; edge++) {
      const entity = targets[edge];
      const next = finder.groupOf(entity);
      if (next < 0 || doneIn[entity] === walks) continue;
      if (places[entity] > 0) {
        blockedAt = Math.min(blockedAt, places[entity]);
        continue;
      }
      if (this.work > this.workLimit || this.count === this.enough) break;
      if (this.distinct) places[entity] = depth + 1;
      const beyond = depth + 1 === this.last ? this.arrive(next) : this.pass(depth + 1, next);
      places[entity] = 0;
      if (beyond > depth) doneIn[entity] = walks;
      else blockedAt = Math.min(blockedAt, beyond);
    }
    return blockedAt;
  }

  private arrive(group: number): number {
    const { starts, targets } = this.index;
    const { places, reached, walks, enough } = this;
    const { doneIn } = this.levels[this.last];
    let { count } = this;
    let blockedAt = UNBLOCKED;
    let edge = starts[group];
    for (const end = starts[group + 1]; edge < end && count < enough; edge++) {
      const entity = targets[edge];
      if (doneIn[entity] === walks) continue;
      if (places[entity] > 0) {
        blockedAt = Math.min(blockedAt, places[entity]);
        continue;
      }
      doneIn[entity] = walks;
      reached[count++] = entity;
    }
    this.work += 2 + edge - starts[group];
    this.count = count;
    return blockedAt;
  }

  private keepTargetsOf(group: number): void {
    const { reached, count } = this;
    this.count = 0;
    for (let at = 0; at < count; at++) {
      if (group >= 0 && groupHas(this.index, group, reached[at])) reached[this.count++] = reached[at];
      else this.levels[0].doneIn[reached[at]] = 0;
    }
  }
}
