import { doubled } from '../core/int-arrays.ts';
import { degreeOf } from '../graph/adjacency.ts';
import { BodyTally, NO_STEPS, WORK_PER_PATH } from './body-tally.ts';
import { freeSiblings, type Search } from './search.ts';

/** The fields of one stored edge of the hub. Its steps form sets of 32, each a word of bits. */
const MIDDLE = 0;
const STEP = 1;
const HALF = 2;
const SIBLINGS = 3;
/** The edge stored before it to the same middle, or 0. */
const EARLIER = 4;
/** The steps of this edge and of those earlier ones that share its word. */
const WORD = 5;
/** The latest of the earlier edges that have another word, or 0. */
const EARLIER_WORD = 6;
const FIELDS = 7;

/**
 * Finds the bodies of two steps that close a fact. The edges of its end with more of them, the hub, are stored
 * once for all that hub's facts; the other end's edges then meet them at a middle. Two hubs share thousands of
 * middles but only so many bodies, so up to 32 steps to a middle are passed over in one test if none is new.
 */
export class TwoStepCloser {
  tally = new BodyTally();
  /** Edges visited since `begin`. */
  work = 0;
  private readonly search: Search;
  private readonly isDryRun: boolean;
  /** [entities]: where in `stored` the latest edge to each is, or 0. */
  private readonly storedAt: Int32Array;
  /** A bit for each entity with a stored edge: small enough to stay in the processor's cache. */
  private readonly storedBits: Int32Array;
  /** [entities]: equal to `mark` for the only entities worth storing. Stale marks do no harm. */
  private readonly wanted: Uint8Array;
  private mark = 0;
  /** [words × 2]: the run of the other end's edges that a word is for, and the hub's steps met in that run. */
  private readonly met: Int32Array;
  private runs = 0;
  private stored = new Int32Array(FIELDS * 1024);
  private storedEnd = FIELDS;
  private hub = -1;
  private largestBody = 0;

  /** A dry run counts the work and tallies nothing, which is much quicker. */
  constructor(search: Search, isDryRun: boolean = false) {
    const { entityCount, relationCount } = search.adjacency;
    this.search = search;
    this.isDryRun = isDryRun;
    this.storedAt = new Int32Array(entityCount);
    this.storedBits = new Int32Array((entityCount >> 5) + 1);
    this.wanted = new Uint8Array(entityCount);
    this.met = new Int32Array(2 * ((relationCount >> 4) + 1));
  }

  /** Starts a tally, which leaves out the bodies that prove to have more pairs than `largestBody`. */
  begin(largestBody: number): void {
    this.tally = new BodyTally();
    this.work = 0;
    this.largestBody = largestBody;
    this.runs = 0;
    this.met.fill(0);
  }

  /** Makes ready for the facts between a hub and others[0, count). */
  turnTo(hub: number, others: Int32Array, count: number): void {
    const { offsets, steps, targets } = this.search.adjacency;
    const { storedAt, storedBits, wanted } = this;
    for (let at = FIELDS; at < this.storedEnd; at += FIELDS) {
      storedAt[this.stored[at + MIDDLE]] = 0;
      storedBits[this.stored[at + MIDDLE] >> 5] = 0;
    }
    this.storedEnd = FIELDS;
    this.hub = hub;
    this.work += offsets[hub + 1] - offsets[hub];
    const wantsAll = !this.markNeighbours(others, count);
    let step = -1;
    let half = NO_STEPS;
    for (let edge = offsets[hub], end = offsets[hub + 1]; edge < end; edge++) {
      if (!wantsAll && wanted[targets[edge]] !== this.mark) continue;
      if (steps[edge] !== step) {
        step = steps[edge];
        half = this.tally.extend(NO_STEPS, step);
      }
      this.store(targets[edge], step, half, freeSiblings(this.search, edge, 2));
    }
  }

  /** Tallies the bodies that close a fact between the hub and `other`. */
  close(other: number, hubIsSource: boolean): void {
    const { adjacency, distinct } = this.search;
    const { offsets, steps, targets } = adjacency;
    const { hub, stored, storedAt, storedBits, met, tally } = this;
    if (distinct && other === hub) return;
    tally.nextFact();
    let work = offsets[other + 1] - offsets[other];
    let step = -1;
    let half = NO_STEPS;
    for (let edge = offsets[other], end = offsets[other + 1]; edge < end; edge++) {
      const middle = targets[edge];
      if ((storedBits[middle >> 5] & (1 << middle)) === 0) continue;
      if (distinct && (middle === hub || middle === other)) continue;
      if (steps[edge] !== step) {
        step = steps[edge];
        half = tally.extend(NO_STEPS, step);
        this.runs = (this.runs + 1) | 0;
      }
      for (let latest = storedAt[middle]; latest > 0; latest = stored[latest + EARLIER_WORD]) {
        const word = 2 * (stored[latest + STEP] >> 5);
        const before = met[word] === this.runs ? met[word + 1] : 0;
        let fresh = stored[latest + WORD] & ~before;
        work++;
        if (fresh === 0) continue;
        met[word] = this.runs;
        met[word + 1] = before | fresh;
        const siblings = freeSiblings(this.search, edge, 2);
        for (let at = latest; fresh !== 0; at = stored[at + EARLIER]) {
          work++;
          if ((fresh & (1 << stored[at + STEP])) === 0) continue;
          fresh ^= 1 << stored[at + STEP];
          const leastSize = siblings * stored[at + SIBLINGS];
          if (leastSize > this.largestBody) continue;
          work += WORK_PER_PATH;
          if (this.isDryRun) continue;
          if (hubIsSource) tally.hit(stored[at + HALF], half, leastSize);
          else tally.hit(half, stored[at + HALF], leastSize);
        }
      }
    }
    this.work += work;
  }

  /** Marks the others' neighbours, unless they are more than the hub's. It saves most of the cost of a large hub. */
  private markNeighbours(others: Int32Array, count: number): boolean {
    const { adjacency } = this.search;
    const { offsets, targets } = adjacency;
    let edgesLeft = degreeOf(adjacency, this.hub);
    for (let at = 0; at < count && edgesLeft >= 0; at++) edgesLeft -= degreeOf(adjacency, others[at]);
    if (edgesLeft < 0) return false;
    this.mark = (this.mark % 255) + 1;
    for (let at = 0; at < count; at++) {
      for (let edge = offsets[others[at]], end = offsets[others[at] + 1]; edge < end; edge++)
        this.wanted[targets[edge]] = this.mark;
    }
    return true;
  }

  private store(middle: number, step: number, half: number, siblings: number): void {
    if (this.storedEnd === this.stored.length) this.stored = doubled(this.stored);
    const { stored, storedEnd: at } = this;
    const earlier = this.storedAt[middle];
    const sharesWord = earlier > 0 && stored[earlier + STEP] >> 5 === step >> 5;
    stored[at + MIDDLE] = middle;
    stored[at + STEP] = step;
    stored[at + HALF] = half;
    stored[at + SIBLINGS] = siblings;
    stored[at + EARLIER] = earlier;
    stored[at + WORD] = (sharesWord ? stored[earlier + WORD] : 0) | (1 << step);
    stored[at + EARLIER_WORD] = sharesWord ? stored[earlier + EARLIER_WORD] : earlier;
    this.storedAt[middle] = at;
    this.storedBits[middle >> 5] |= 1 << middle;
    this.storedEnd += FIELDS;
  }
}
