import { doubled, range } from '../core/int-arrays.ts';
import { reversed } from '../graph/adjacency.ts';
import { PairTable } from './pair-table.ts';
import { limitRules } from './search.ts';

/** The half of a body that has no steps. */
export const NO_STEPS = -1;

/** Tallying a path takes about as long as visiting this many edges. */
export const WORK_PER_PATH = 8;

export interface Tallied {
  /** [bodies × length], from a fact's source to its target. */
  readonly steps: Int32Array;
  /** [bodies]: the facts that each closes. */
  readonly hits: Int32Array;
  /** [bodies]: a lower bound on each one's size. */
  readonly leastSizes: Int32Array;
}

/** Counts the facts that each body closes. A body is two halves that meet, one from each end of the fact. */
export class BodyTally {
  /** A half is a shorter half and a step. */
  private readonly halves = new PairTable();
  private readonly bodies = new PairTable();
  /** [bodies × 3]: hits, the last fact that hit, the lower bound. */
  private tallies = new Int32Array(3 * 1024);
  private fact = 0;

  extend(half: number, step: number): number {
    return this.halves.add(half, step);
  }

  nextFact(): void {
    limitRules(this.bodies.size);
    this.fact++;
  }

  /** Counts the current fact for a body, once however many paths close it. */
  hit(fromSource: number, fromTarget: number, leastSize: number): void {
    const at = 3 * this.bodies.add(fromSource, fromTarget);
    if (at === this.tallies.length) this.tallies = doubled(this.tallies);
    const { tallies } = this;
    if (leastSize > tallies[at + 2]) tallies[at + 2] = Math.min(leastSize, 2 ** 30);
    if (tallies[at + 1] === this.fact) return;
    tallies[at + 1] = this.fact;
    tallies[at]++;
  }

  /** The bodies, all of this length, for which `keep` holds. */
  collect(length: number, keep: (hits: number, leastSize: number) => boolean): Tallied {
    const { halves, bodies, tallies } = this;
    // A body of odd length was split in two ways, so each is first spelled as one long half.
    const wholes = new Int32Array(bodies.size).map((_, body) => {
      let whole = bodies.left(body);
      for (let half = bodies.right(body); half !== NO_STEPS; half = halves.left(half)) {
        whole = halves.add(whole, reversed(halves.right(half)));
      }
      return whole;
    });
    const hits = new Int32Array(halves.size);
    const leastSizes = new Int32Array(halves.size);
    for (let body = 0; body < wholes.length; body++) {
      hits[wholes[body]] += tallies[3 * body];
      leastSizes[wholes[body]] = Math.max(leastSizes[wholes[body]], tallies[3 * body + 2]);
    }
    const kept = range(hits.length).filter(
      (whole) => hits[whole] > 0 && keep(hits[whole], leastSizes[whole]),
    );
    const steps = new Int32Array(kept.length * length);
    for (let body = 0; body < kept.length; body++) {
      let place = (body + 1) * length;
      for (let half = kept[body]; half !== NO_STEPS; half = halves.left(half))
        steps[--place] = halves.right(half);
    }
    return {
      steps,
      hits: kept.map((whole) => hits[whole]),
      leastSizes: kept.map((whole) => leastSizes[whole]),
    };
  }
}
