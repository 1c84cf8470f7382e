import { LIMITS } from '../core/limits.ts';
import { reversed } from '../graph/adjacency.ts';
import { doubled } from '../graph/int-arrays.ts';
import { PairTable } from './pair-table.ts';
import { tooManyRules } from './search.ts';

/** The half of a body that has no steps. */
export const NO_STEPS = -1;

/** The facts that a body closes, and a lower bound on the body's size. */
export interface Tallied {
  readonly steps: number[];
  hits: number;
  leastSize: number;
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
    if (this.bodies.size > LIMITS.ruleCandidates) throw tooManyRules();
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

  /** The most hits so far of any body for which `keep` holds. For bodies that are split in one way only. */
  mostHits(keep: (hits: number, leastSize: number) => boolean): number {
    const { tallies } = this;
    let most = 0;
    for (let at = 0; at < 3 * this.bodies.size; at += 3) {
      if (tallies[at] > most && keep(tallies[at], tallies[at + 2])) most = tallies[at];
    }
    return most;
  }

  /** The bodies for which `keep` holds, each as the steps from the fact's source to its target. */
  collect(keep: (hits: number, leastSize: number) => boolean): Tallied[] {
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
    const kept: Tallied[] = [];
    for (let whole = 0; whole < hits.length; whole++) {
      if (hits[whole] === 0 || !keep(hits[whole], leastSizes[whole])) continue;
      const steps: number[] = [];
      for (let half = whole; half !== NO_STEPS; half = halves.left(half)) steps.push(halves.right(half));
      kept.push({ steps: steps.reverse(), hits: hits[whole], leastSize: leastSizes[whole] });
    }
    return kept;
  }
}
