import { lowerBound } from '../core/int-arrays.ts';
import { Random } from '../core/random.ts';
import { degreeOf, reversed } from '../graph/adjacency.ts';
import { functionalStep, relationSize } from '../graph/step-index.ts';
import { BodyTally, NO_STEPS, WORK_PER_PATH } from './body-tally.ts';
import type { Effort } from './budget.ts';
import { ClosingPaths } from './closing-paths.ts';
import { hasEnoughSupport, largestBody, limitWork, type Search, type Shape, tour } from './search.ts';
import { TwoStepCloser } from './two-step-closer.ts';

/** The bodies that close enough of one relation's facts to be worth counting. */
export interface FoundBodies extends Effort {
  /** [bodies × length], from the relation's more functional side. */
  readonly steps: Int32Array;
  /** [bodies]: exact if `finished`, else estimated from the facts that were visited. */
  readonly support: Float64Array;
  /** [bodies]: which to count first when the budget does not reach to all. */
  readonly promise: Float64Array;
}

interface Closed extends Effort {
  readonly tally: BodyTally;
  /** How many facts each visited one stands for. */
  readonly scale: number;
}

/** No fact takes more than this share of a relation's allowance, so that a sample holds several. */
const SHARE_OF_ONE_FACT = 1 / 8;
/** An estimate of support may be too low, so a body is only dropped for being this many times too large. */
export const MARGIN = 1.5;
/** A fact is heavy if both its ends have this many edges. */
const HEAVY_DEGREE = 500;

/** Starts from a head's facts, so that only bodies with some support are ever looked at. */
export class BodyFinder {
  private readonly search: Search;
  private readonly twoSteps: TwoStepCloser;
  private readonly paths: ClosingPaths;
  /** The other ends of one hub's facts. */
  private readonly others: Int32Array;

  constructor(search: Search) {
    this.search = search;
    this.twoSteps = new TwoStepCloser(search);
    this.paths = new ClosingPaths(search);
    this.others = new Int32Array(search.adjacency.entityCount);
  }

  /** `allowance` bounds the work for bodies of three steps and more. */
  find(relation: number, { length, parallel }: Shape, allowance: number): FoundBodies {
    const { search } = this;
    const { tally, scale, finished, work } =
      length === 1 || parallel
        ? this.closeDirectly(relation, parallel)
        : length === 2
          ? this.closeByTwoSteps(relation)
          : this.closeSample(relation, length, allowance);
    const leastHits = Math.min(2, search.floors.minSupport);
    const margin = finished ? 1 : MARGIN;
    const { steps, hits, leastSizes } = tally.collect(
      length,
      (hits, leastSize) =>
        hits >= leastHits &&
        hasEnoughSupport(search, relation, hits * scale) &&
        leastSize <= margin * largestBody(search, hits * scale),
    );
    const support = Float64Array.from(hits).map((count) => count * scale);
    const promise = support.map((estimate, body) => hits[body] * Math.min(1, estimate / leastSizes[body]));
    return { steps, support, promise, finished, work };
  }

  /** By the other edges between a fact's own two ends: each alone, or each two of them if `parallel`. */
  private closeDirectly(relation: number, parallel: boolean): Closed {
    const { index, linked, distinct } = this.search;
    const { firstGroups, sources, starts, targets } = linked.index;
    const { offsets } = linked.adjacency;
    const { steps, targets: ends } = linked.byTarget;
    const head = functionalStep(index, relation);
    const tally = new BodyTally();
    let work = 0;
    for (let group = firstGroups[head]; group < firstGroups[head + 1]; group++) {
      const source = sources[group];
      for (let edge = starts[group]; edge < starts[group + 1]; edge++) {
        if (distinct && targets[edge] === source) continue;
        const first = lowerBound(ends, offsets[source], offsets[source + 1], targets[edge]);
        const end = lowerBound(ends, first, offsets[source + 1], targets[edge] + 1);
        tally.nextFact();
        work += directWork(end - first, parallel);
        for (let link = first; link < end; link++) {
          if (steps[link] === head) continue;
          const half = tally.extend(NO_STEPS, steps[link]);
          if (!parallel) tally.hit(half, NO_STEPS, 0);
          for (let second = first; parallel && second < end; second++) {
            if (steps[second] > steps[link] && steps[second] !== head)
              tally.hit(tally.extend(half, steps[second]), NO_STEPS, 0);
          }
        }
      }
    }
    return { tally, scale: 1, finished: true, work };
  }

  private closeByTwoSteps(relation: number): Closed {
    const { search, twoSteps, others } = this;
    twoSteps.begin(largestBody(search, relationSize(search.index, relation)));
    this.forEachHub(relation, (hub, count, hubIsSource) => {
      twoSteps.turnTo(hub, others, count);
      for (let at = 0; at < count; at++) twoSteps.close(others[at], hubIsSource);
      limitWork(twoSteps.work);
    });
    return { tally: twoSteps.tally, scale: 1, finished: true, work: twoSteps.work };
  }

  /** Visits the facts in a seeded order, for as long as the allowance lasts. */
  private closeSample(relation: number, length: number, allowance: number): Closed {
    const { search, paths } = this;
    const facts = this.factsByHub(relation);
    const count = facts.length / 3;
    const { start, stride } = tour(count, new Random(search.seed, relation, length));
    const perFact = allowance * Math.max(SHARE_OF_ONE_FACT, 1 / count);
    paths.begin(length, largestBody(search, count));
    let visited = 0;
    let whole = true;
    for (let fact = start; visited < count && paths.work < allowance; fact = (fact + stride) % count) {
      whole = paths.close(facts[3 * fact], facts[3 * fact + 1], facts[3 * fact + 2] === 1, perFact) && whole;
      visited++;
    }
    return {
      tally: paths.tally,
      scale: count / visited,
      finished: whole && visited === count,
      work: paths.work,
    };
  }

  /** [facts × 3]: the hub, the other end, and 1 if the hub is the source. Heavy facts stand together, so that a tour takes its share of them. */
  private factsByHub(relation: number): Int32Array {
    const { adjacency, index } = this.search;
    const facts = new Int32Array(3 * relationSize(index, relation));
    let light = 0;
    let heavy = facts.length / 3;
    this.forEachHub(relation, (hub, count, hubIsSource) => {
      for (let at = 0; at < count; at++) {
        const fact = degreeOf(adjacency, this.others[at]) >= HEAVY_DEGREE ? --heavy : light++;
        facts[3 * fact] = hub;
        facts[3 * fact + 1] = this.others[at];
        facts[3 * fact + 2] = Number(hubIsSource);
      }
    });
    return facts;
  }

  /**
   * A fact's hub is its end with more edges, or its source in a tie; the source is on the relation's more
   * functional side. During each visit, the other ends of the hub's facts are others[0, count).
   */
  private forEachHub(
    relation: number,
    visit: (hub: number, count: number, hubIsSource: boolean) => void,
  ): void {
    const { adjacency, index } = this.search;
    const { firstGroups, sources, starts, targets } = index;
    const head = functionalStep(index, relation);
    for (const step of [head, reversed(head)]) {
      for (let group = firstGroups[step]; group < firstGroups[step + 1]; group++) {
        const bound = degreeOf(adjacency, sources[group]) + Number(step === head);
        let count = 0;
        for (let edge = starts[group]; edge < starts[group + 1]; edge++) {
          if (degreeOf(adjacency, targets[edge]) < bound) this.others[count++] = targets[edge];
        }
        if (count > 0) visit(sources[group], count, step === head);
      }
    }
  }
}

/** Of closing one fact whose ends have this many edges between them. */
export function directWork(links: number, parallel: boolean): number {
  return WORK_PER_PATH * (parallel ? (links * links) / 2 : links);
}
