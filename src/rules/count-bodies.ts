import { lowerBound } from '../core/int-arrays.ts';
import { Random } from '../core/random.ts';
import { firstEdge, hasStep } from '../graph/adjacency.ts';
import { functionalStep, type StepIndex, sourceCount } from '../graph/step-index.ts';
import { BodyWalker } from './body-walker.ts';
import type { Effort } from './budget.ts';
import type { Body } from './rule.ts';
import { type NumberedRule, PARALLEL, SAMPLED } from './rule-set.ts';
import { EXACT_LENGTH, hasEnoughSupport, largestBody, limitWork, type Search, tour } from './search.ts';
import { TwoStepCounter } from './two-step-counter.ts';

/** A body, with the relations whose facts it closes. */
export interface Candidate extends Body {
  readonly heads: number[];
  /** For each head; exact for short bodies. */
  readonly support: number[];
  /** With more pairs than this, no head reaches the floor of confidence. */
  largest: number;
}

export interface CountedBody extends Effort {
  /** The rules that pass the floors, read from their heads' more functional side. */
  readonly rules: NumberedRule[];
}

/** Both lists have an entry for each head, or none if the body proved too large. */
interface Sample extends Effort {
  readonly counts: Pick<NumberedRule, 'support' | 'bodySize' | 'pcaBodySize'>[];
  /** Whether the counts rest on enough to be listed. */
  readonly sound: boolean[];
}

/** Looking up one head at one source takes about as long as visiting this many edges. */
const WORK_PER_HEAD = 8;
/** Past its allowance, a sample may go on to this many times as much to reach `FEWEST_SOURCES`. */
const OVERDRAFT = 4;
const FEWEST_SOURCES = 10;
const FEWEST_HITS = 2;
/** Searching an entity's edges for a step takes about as long as reading this many sources in a row. */
const SOURCES_PER_SEARCH = 20;
/** A forecast walks from this many sources, or from as many as this work allows. */
const FORECAST_SOURCES = 16;
const FORECAST_WORK = 500_000;

/** Counts the pairs that satisfy a body, and stops as soon as they are too many for any of its heads. */
export class BodyCounter {
  private readonly search: Search;
  private readonly walker: BodyWalker;
  private readonly linkedWalker: BodyWalker;
  private readonly twoSteps: TwoStepCounter;
  /** [entities]: the pairs that start at each entity. All 0 between bodies. */
  private readonly pairsFrom: Int32Array;
  /** The entities at which some do. */
  private readonly fruitful: Int32Array;

  constructor(search: Search) {
    this.search = search;
    this.walker = new BodyWalker(search.index, search.distinct);
    this.linkedWalker = new BodyWalker(search.linked.index, search.distinct);
    this.fruitful = new Int32Array(search.index.entityCount);
    this.twoSteps = new TwoStepCounter(search.index, search.distinct);
    this.pairsFrom = new Int32Array(search.index.entityCount);
  }

  count(candidate: Candidate, allowance: number): CountedBody {
    if (candidate.steps.length <= EXACT_LENGTH) return this.countAll(candidate);
    const { counts, finished, sound, work } = this.sample(candidate, allowance);
    const flags = finished ? 0 : SAMPLED;
    const rules = candidate.heads.flatMap((head, at) =>
      sound[at] ? this.ifAboveFloors({ head, steps: candidate.steps, flags, ...counts[at] }) : [],
    );
    return { rules, finished, work };
  }

  /** About how many edges `count` would visit for a short body. Sources are drawn in proportion to their edges. */
  forecast(candidate: Candidate): number {
    const { steps, heads, support, largest } = candidate;
    const { counter, index } = this.turnTo(candidate);
    const { firstGroups, starts } = index;
    const [first, end] = [firstGroups[steps[0]], firstGroups[steps[0] + 1]];
    const edges = starts[end] - starts[first];
    const random = new Random(...steps);
    let draws = 0;
    let workPerEdge = 0;
    let pairsPerEdge = 0;
    for (; draws < Math.min(FORECAST_SOURCES, end - first) && counter.work < FORECAST_WORK; draws++) {
      const group = lowerBound(starts, first, end, starts[first] + random.below(edges) + 1) - 1;
      const size = starts[group + 1] - starts[group];
      const before = counter.work;
      pairsPerEdge += counter.walk(group) / size;
      workPerEdge += (counter.work - before) / size;
    }
    const bodySize = (pairsPerEdge * edges) / draws;
    let work = ((workPerEdge * edges) / draws) * Math.min(1, largest / bodySize);
    for (const [at, head] of heads.entries()) {
      if (bodySize > largestBody(this.search, support[at])) continue;
      work += this.workForHolders(head, Math.min(bodySize, end - first));
    }
    return work;
  }

  /** What counts a short body's pairs, and the index whose groups it walks from. */
  private turnTo(body: Body): { counter: BodyWalker | TwoStepCounter; index: StepIndex } {
    const counter = body.parallel ? this.linkedWalker : body.steps.length === 2 ? this.twoSteps : this.walker;
    counter.turnTo(body);
    counter.work = 0;
    this.walker.workLimit = Number.POSITIVE_INFINITY;
    return { counter, index: body.parallel ? this.search.linked.index : this.search.index };
  }

  private countAll(candidate: Candidate): CountedBody {
    const { steps, parallel, heads, support, largest } = candidate;
    const { counter, index } = this.turnTo(candidate);
    const { firstGroups, sources } = index;
    const { pairsFrom, fruitful } = this;
    let bodySize = 0;
    let count = 0;
    for (
      let group = firstGroups[steps[0]];
      group < firstGroups[steps[0] + 1] && bodySize <= largest;
      group++
    ) {
      const pairs = counter.walk(group);
      if (pairs === 0) continue;
      fruitful[count++] = sources[group];
      pairsFrom[sources[group]] = pairs;
      bodySize += pairs;
      limitWork(counter.work);
    }
    const rules = heads.flatMap((head, at) => {
      if (bodySize > largestBody(this.search, support[at])) return [];
      counter.work += this.workForHolders(head, count);
      const counts = { support: support[at], bodySize, pcaBodySize: this.pairsFromHoldersOf(head, count) };
      return this.ifAboveFloors({ head, steps, flags: parallel ? PARALLEL : 0, ...counts });
    });
    for (let at = 0; at < count; at++) pairsFrom[fruitful[at]] = 0;
    return { rules, finished: true, work: counter.work };
  }

  private workForHolders(head: number, count: number): number {
    const { index } = this.search;
    return Math.min(count * SOURCES_PER_SEARCH, sourceCount(index, functionalStep(index, head)));
  }

  /** The PCA body size. It goes through the body's `count` sources or the head's, whichever is quicker. */
  private pairsFromHoldersOf(head: number, count: number): number {
    const { adjacency, index } = this.search;
    const { pairsFrom, fruitful } = this;
    const step = functionalStep(index, head);
    let pairs = 0;
    if (count * SOURCES_PER_SEARCH < sourceCount(index, step)) {
      for (let at = 0; at < count; at++)
        if (hasStep(adjacency, fruitful[at], step)) pairs += pairsFrom[fruitful[at]];
    } else {
      const end = index.firstGroups[step + 1];
      for (let group = index.firstGroups[step]; group < end; group++)
        pairs += pairsFrom[index.sources[group]];
    }
    return pairs;
  }

  /** Walks from the sources in a seeded order. Support is counted on the same sample, which steadies the ratio. */
  sample(candidate: Candidate, allowance: number): Sample {
    const { adjacency, index, seed } = this.search;
    const { walker } = this;
    const { steps, heads, largest } = candidate;
    const headSteps = heads.map((head) => functionalStep(index, head));
    const hits = heads.map(() => 0);
    const pcaPairs = heads.map(() => 0);
    const count = sourceCount(index, steps[0]);
    const { start, stride } = tour(count, new Random(seed, ...steps));
    walker.turnTo(candidate);
    walker.work = 0;
    walker.workLimit = OVERDRAFT * allowance;
    let pairs = 0;
    let visited = 0;
    let fruitful = 0;
    for (let place = start; visited < count; place += place + stride < count ? stride : stride - count) {
      if (walker.work > allowance && fruitful >= FEWEST_SOURCES) break;
      const group = index.firstGroups[steps[0]] + place;
      const reached = walker.walk(group);
      if (walker.work > walker.workLimit) break;
      visited++;
      if (reached === 0) continue;
      fruitful++;
      pairs += reached;
      if (pairs > largest) return { counts: [], sound: [], finished: true, work: walker.work };
      const source = index.sources[group];
      const end = adjacency.offsets[source + 1];
      for (let at = 0; at < heads.length; at++) {
        const first = firstEdge(adjacency, source, headSteps[at]);
        let edge = first;
        for (; edge < end && adjacency.steps[edge] === headSteps[at]; edge++) {
          if (walker.hasReached(adjacency.targets[edge], source)) hits[at]++;
        }
        if (edge > first) pcaPairs[at] += reached;
        walker.work += WORK_PER_HEAD + edge - first;
      }
    }
    const finished = visited === count;
    const scaled = (sampled: number): number => Math.round((sampled * count) / Math.max(1, visited));
    return {
      counts: hits.map((hit, at) => ({
        support: scaled(hit),
        bodySize: scaled(pairs),
        pcaBodySize: scaled(pcaPairs[at]),
      })),
      sound: hits.map((hit) => finished || (fruitful >= FEWEST_SOURCES && hit >= FEWEST_HITS)),
      finished,
      work: walker.work,
    };
  }

  private ifAboveFloors(rule: Omit<NumberedRule, 'confidence'>): NumberedRule[] {
    const { head, steps, flags, support, bodySize, pcaBodySize } = rule;
    const { minConfidence, minPcaConfidence } = this.search.floors;
    const confidence = support / bodySize;
    const passes =
      hasEnoughSupport(this.search, head, support) &&
      confidence >= minConfidence &&
      support / pcaBodySize >= minPcaConfidence;
    return passes ? [{ head, steps, flags, support, bodySize, pcaBodySize, confidence }] : [];
  }
}
