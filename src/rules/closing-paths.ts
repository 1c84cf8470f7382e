import { doubled } from '../core/int-arrays.ts';
import { BodyTally, NO_STEPS, WORK_PER_PATH } from './body-tally.ts';
import { freeSiblings, type Search } from './search.ts';

/** The fields of a stored path. */
const ENTITY = 0;
const HALF = 1;
const PARENT = 2;
const NEXT_HERE = 3;
const SIBLINGS = 4;
/** The fewest siblings of this path and those stored before it to the same entity. */
const FEWEST_HERE = 5;
const FIELDS = 6;

const MOST_STORED_PATHS = 1 << 22;

/**
 * Finds the paths of three steps or more between the two ends of a fact by meeting in the middle: the first
 * half of each path from the end with more edges, the hub, is stored, and the other end walks towards those.
 */
export class ClosingPaths {
  tally = new BodyTally();
  /** Edges visited since `begin`. */
  work = 0;
  /** Paths that prove their body to have more pairs than this are left out. */
  private largestBody = 0;
  private readonly search: Search;
  /** [entities]: where in `stored` the latest path to each entity is, or 0. */
  private readonly storedAt: Int32Array;
  /** A bit for each entity with a stored path: small enough to stay in the processor's cache. */
  private readonly storedBits: Int32Array;
  private readonly onPath: Uint8Array;
  private stored = new Int32Array(FIELDS * 1024);
  private storedEnd = FIELDS;
  private hub = -1;
  private hubIsSource = true;
  private length = 0;
  private workLimit = 0;

  constructor(search: Search) {
    this.search = search;
    this.storedAt = new Int32Array(search.adjacency.entityCount);
    this.storedBits = new Int32Array((search.adjacency.entityCount >> 5) + 1);
    this.onPath = new Uint8Array(search.adjacency.entityCount);
  }

  /** Starts a tally of the bodies of one length. */
  begin(length: number, largestBody: number): void {
    this.tally = new BodyTally();
    this.work = 0;
    this.hub = -1;
    this.length = length;
    this.largestBody = largestBody;
  }

  /** Tallies the bodies that close one fact. Returns false if that needed more than `allowance`. */
  close(hub: number, other: number, hubIsSource: boolean, allowance: number): boolean {
    const { distinct } = this.search;
    const { length } = this;
    if (distinct && hub === other) return true;
    this.tally.nextFact();
    this.hubIsSource = hubIsSource;
    this.workLimit = this.work + allowance;
    this.onPath[hub] = Number(distinct);
    if (hub !== this.hub) {
      for (let at = FIELDS; at < this.storedEnd; at += FIELDS) {
        this.storedAt[this.stored[at + ENTITY]] = 0;
        this.storedBits[this.stored[at + ENTITY] >> 5] = 0;
      }
      this.storedEnd = FIELDS;
      this.store(hub, 0, length >> 1);
      this.hub = this.work <= this.workLimit ? hub : -1;
    }
    this.onPath[other] = Number(distinct);
    this.walk(other, NO_STEPS, 0, (length + 1) >> 1);
    this.onPath[hub] = 0;
    this.onPath[other] = 0;
    return this.work <= this.workLimit;
  }

  private store(entity: number, parent: number, stepsLeft: number): void {
    const { offsets, steps, targets } = this.search.adjacency;
    const { onPath, storedAt } = this;
    const parentHalf = parent === 0 ? NO_STEPS : this.stored[parent + HALF];
    this.work += 2 * (offsets[entity + 1] - offsets[entity]);
    if (parent > 0 && this.storedEnd > FIELDS * MOST_STORED_PATHS)
      this.work = Math.max(this.work, this.workLimit + 1);
    let step = -1;
    let half = NO_STEPS;
    for (let edge = offsets[entity], end = offsets[entity + 1]; edge < end; edge++) {
      const target = targets[edge];
      if (onPath[target]) continue;
      if (this.work > this.workLimit) return;
      if (steps[edge] !== step) {
        step = steps[edge];
        half = this.tally.extend(parentHalf, step);
      }
      if (this.storedEnd === this.stored.length) this.stored = doubled(this.stored);
      const { stored, storedEnd: at } = this;
      this.storedEnd += FIELDS;
      stored[at + ENTITY] = target;
      stored[at + HALF] = half;
      stored[at + PARENT] = parent;
      stored[at + SIBLINGS] =
        parent === 0 ? freeSiblings(this.search, edge, this.length) : stored[parent + SIBLINGS];
      if (stepsLeft === 1) {
        const next = storedAt[target];
        stored[at + NEXT_HERE] = next;
        stored[at + FEWEST_HERE] =
          next > 0 ? Math.min(stored[next + FEWEST_HERE], stored[at + SIBLINGS]) : stored[at + SIBLINGS];
        storedAt[target] = at;
        this.storedBits[target >> 5] |= 1 << target;
      } else {
        onPath[target] = Number(this.search.distinct);
        this.store(target, at, stepsLeft - 1);
        onPath[target] = 0;
      }
    }
  }

  /** `siblings` is that of the walk's first edge, or 0 before it. */
  private walk(entity: number, half: number, siblings: number, stepsLeft: number): void {
    const { offsets, steps, targets } = this.search.adjacency;
    const { onPath } = this;
    this.work += offsets[entity + 1] - offsets[entity];
    if (stepsLeft === 1) {
      this.meet(entity, half, siblings);
      return;
    }
    for (let edge = offsets[entity]; edge < offsets[entity + 1] && this.work <= this.workLimit; edge++) {
      const target = targets[edge];
      if (onPath[target]) continue;
      this.work += WORK_PER_PATH;
      onPath[target] = Number(this.search.distinct);
      this.walk(
        target,
        this.tally.extend(half, steps[edge]),
        siblings || freeSiblings(this.search, edge, this.length),
        stepsLeft - 1,
      );
      onPath[target] = 0;
    }
  }

  /** The walk's last step, onto the ends of stored paths. */
  private meet(entity: number, parentHalf: number, firstSiblings: number): void {
    const { offsets, steps, targets } = this.search.adjacency;
    const { onPath, stored, storedAt, storedBits, tally } = this;
    let step = -1;
    let half = NO_STEPS;
    let paths = 0;
    for (let edge = offsets[entity], end = offsets[entity + 1]; edge < end; edge++) {
      const middle = targets[edge];
      if ((storedBits[middle >> 5] & (1 << middle)) === 0 || onPath[middle]) continue;
      if (steps[edge] !== step) {
        step = steps[edge];
        half = tally.extend(parentHalf, step);
      }
      const siblings = firstSiblings || freeSiblings(this.search, edge, this.length);
      for (let at = storedAt[middle]; at > 0; at = stored[at + NEXT_HERE]) {
        if (siblings * stored[at + FEWEST_HERE] > this.largestBody) break;
        paths++;
        const leastSize = siblings * stored[at + SIBLINGS];
        if (leastSize > this.largestBody || this.crosses(stored[at + PARENT])) continue;
        if (this.hubIsSource) tally.hit(stored[at + HALF], half, leastSize);
        else tally.hit(half, stored[at + HALF], leastSize);
      }
    }
    this.work += WORK_PER_PATH * paths;
  }

  /** Whether a stored path shares an entity with the walk. */
  private crosses(path: number): boolean {
    for (let at = path; at > 0; at = this.stored[at + PARENT]) {
      if (this.onPath[this.stored[at + ENTITY]]) return true;
    }
    return false;
  }
}
