import { degreeOf, reversed } from '../../graph/adjacency.ts';
import { Best } from './best.ts';
import type { Runs } from './runs.ts';
import { type Column, columnsOf, MOST_BREADTH, type Query, type Witness } from './witness.ts';

const COUNTED_ANSWERS = 8;
const NOMINEES = 14;
/** Enough holders that `NOMINEES` are usually left once a query's known answers are taken out. */
const REMEMBERED = 200;
const CACHED_NUMBERS = 2 ** 25;

/** How one step is used. Its holders are the entities that have an edge by it. */
interface Usage {
  facts: number;
  loops: number;
  /** [c]: entities with c or more such edges. */
  readonly atLeast: Float64Array;
  /** [steps × 2]: how many holders hold that step too, and how many edges by this step those have. */
  readonly together: Float32Array;
}

/** Who is likely to lack an edge by a step, whatever its other end. */
interface Expectation {
  /** [entities] */
  readonly prior: Float32Array;
  readonly busiestHolders: number[];
  readonly likeliestNewcomers: number[];
}

const ROLE = [
  'degree',
  'steps',
  'answers',
  'answers the other way',
  'share of the facts',
  'missing answers',
  'best fit',
  'mean fit',
  'worst fit',
  'typicality',
  'expected answers',
  'answers over expected',
];
const STEP = [
  'facts',
  'answers per source',
  'sources per answer',
  'several answers',
  'several sources',
  'loops',
];
const QUERY_WIDTH = ROLE.length + STEP.length;

const PROFILE_COLUMNS: readonly Column[] = columnsOf(
  'structure',
  Object.fromEntries(
    [
      ...ROLE.map((name) => `source: ${name}`),
      ...STEP.map((name) => `relation: ${name}`),
      ...ROLE.map((name) => `candidate: ${name}`),
      'candidate is the source',
    ].map((name) => [name, 'plain']),
  ),
);

/** After Good and Turing: those seen with c edges lack one about as often as c + 1 edges are seen. */
function missingAnswers(answers: number, atLeast: Float64Array): number {
  const counted = Math.min(answers, COUNTED_ANSWERS - 1);
  return ((answers + 1) * (atLeast[counted + 1] + 0.5)) / (atLeast[counted] + 1);
}

/** Evidence from the relations that each end already takes part in: its type, its popularity, what it lacks. */
export class Profiles implements Witness {
  readonly columns = PROFILE_COLUMNS;
  private readonly runs: Runs;
  private readonly graphs: readonly Runs[];
  /** [steps] */
  private readonly holders: Float64Array;
  private readonly facts: Float64Array;
  private readonly ownFacts: Float64Array;
  /** [entities]: a busy entity is a little likelier to lack an edge. */
  private readonly activities: Float64Array;
  private readonly usages = new Map<number, Usage>();
  private readonly expectations = new Map<number, Expectation>();
  private readonly shared = new Float32Array(QUERY_WIDTH);
  private source = 0;
  private step = 0;

  /** The statistics of relations are pooled with those of `learned`, a graph of other entities. */
  constructor(runs: Runs, learned?: Runs) {
    const perStep = (count: (step: number) => number): Float64Array =>
      new Float64Array(2 * runs.adjacency.relationCount).map((_, step) => count(step));
    const factsIn = (graph: Runs, step: number): number =>
      graph.ofStep(step).reduce((sum, run) => sum + graph.size(run), 0);
    this.runs = runs;
    this.graphs = learned ? [runs, learned] : [runs];
    this.holders = perStep((step) => runs.ofStep(step).length + (learned?.ofStep(step).length ?? 0));
    this.activities = new Float64Array(runs.adjacency.entityCount).map(
      (_, entity) => 1 + Math.log1p(degreeOf(runs.adjacency, entity)) / 10,
    );
    this.ownFacts = perStep((step) => factsIn(runs, step));
    this.facts = perStep((step) => this.ownFacts[step] + (learned ? factsIn(learned, step) : 0));
  }

  hear({ source, step, isKnown, breadth }: Query): number[] {
    this.source = source;
    this.step = step;
    const out = this.usage(step);
    const back = this.usage(reversed(step));
    this.writeRole(source, step, this.shared, 0);
    this.shared.set(
      [
        out.facts,
        out.facts / (out.atLeast[1] || 1),
        back.facts / (back.atLeast[1] || 1),
        out.atLeast[2] / (out.atLeast[1] + 1),
        back.atLeast[2] / (back.atLeast[1] + 1),
        out.loops / (out.facts + 1),
      ],
      ROLE.length,
    );
    const { busiestHolders, likeliestNewcomers } = this.expectation(reversed(step));
    const nominees = out.loops > 0 && isKnown[source] === 0 ? [source] : [];
    for (const list of [busiestHolders, likeliestNewcomers]) {
      const end = nominees.length + NOMINEES * breadth;
      for (let index = 0; index < list.length && nominees.length < end; index++) {
        if (isKnown[list[index]] === 0) nominees.push(list[index]);
      }
    }
    return nominees;
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    row.set(this.shared, at);
    this.writeRole(candidate, reversed(this.step), row, at + QUERY_WIDTH);
    row[at + QUERY_WIDTH + ROLE.length] = candidate === this.source ? 1 : 0;
  }

  /** [entities]: roughly in proportion to the chance that each lacks an edge by this step. */
  prior(step: number): Float32Array {
    return this.expectation(step).prior;
  }

  private writeRole(entity: number, step: number, row: Float32Array, at: number): void {
    const { runs, holders, facts } = this;
    const { atLeast, together } = this.usage(step);
    const answers = runs.size(runs.find(entity, step));
    const holds = Math.min(1, answers);
    const usual = atLeast[1] / atLeast[0];
    let others = 0;
    let best = 0;
    let worst = 1;
    let fits = 0;
    let typicality = 0;
    let expected = 0;
    for (let run = runs.firstRun[entity]; run < runs.firstRun[entity + 1]; run++) {
      const other = runs.steps[run];
      if (other === step) continue;
      // P(holds the step | holds the other), counted without the entity itself.
      const both = together[2 * other] - holds;
      const fit = (both + usual) / holders[other];
      const size = runs.size(run);
      best = Math.max(best, fit);
      worst = Math.min(worst, fit);
      fits += fit;
      typicality += both / (atLeast[1] + 1);
      expected += (size * (together[2 * other + 1] - answers)) / (facts[other] - size + 1);
      others++;
    }
    row[at] = degreeOf(runs.adjacency, entity);
    row[at + 1] = others;
    row[at + 2] = answers;
    row[at + 3] = runs.size(runs.find(entity, reversed(step)));
    row[at + 4] = answers / (this.ownFacts[step] + 1);
    row[at + 5] = missingAnswers(answers, atLeast);
    row[at + 6] = best;
    row[at + 7] = others === 0 ? 0 : fits / others;
    row[at + 8] = others === 0 ? 0 : worst;
    row[at + 9] = typicality / Math.sqrt(others || 1);
    row[at + 10] = expected / (others || 1);
    row[at + 11] = (answers + 0.5) / (row[at + 10] + 0.5);
  }

  private usage(step: number): Usage {
    let usage = this.usages.get(step);
    if (usage) return usage;
    if (this.usages.size * 2 * this.holders.length > CACHED_NUMBERS) this.usages.clear();
    usage = {
      facts: this.facts[step],
      loops: 0,
      atLeast: new Float64Array(COUNTED_ANSWERS + 1),
      together: new Float32Array(2 * this.holders.length),
    };
    for (const graph of this.graphs) {
      usage.atLeast[0] += graph.adjacency.entityCount;
      for (const run of graph.ofStep(step)) {
        const holder = graph.owners[run];
        const size = graph.size(run);
        for (let count = Math.min(size, COUNTED_ANSWERS); count > 0; count--) usage.atLeast[count]++;
        if (graph.targets(run).includes(holder)) usage.loops++;
        for (let other = graph.firstRun[holder]; other < graph.firstRun[holder + 1]; other++) {
          usage.together[2 * graph.steps[other]]++;
          usage.together[2 * graph.steps[other] + 1] += size;
        }
      }
    }
    this.usages.set(step, usage);
    return usage;
  }

  private expectation(step: number): Expectation {
    let expectation = this.expectations.get(step);
    if (expectation) return expectation;
    const { entityCount } = this.runs.adjacency;
    if (this.expectations.size * entityCount > CACHED_NUMBERS) this.expectations.clear();
    const { firstRun, steps } = this.runs;
    const { atLeast, together } = this.usage(step);
    const singles = (atLeast[1] - atLeast[2] + 1) / (atLeast[1] + 1);
    // The fits of `writeRole`, for an entity that does not hold the step.
    const fits = this.holders.map((count, other) => (together[2 * other] + atLeast[1] / atLeast[0]) / count);
    const prior = new Float32Array(entityCount);
    const holders = new Best(REMEMBERED, 0);
    const newcomers = new Best(NOMINEES * MOST_BREADTH, 0);
    for (let entity = 0; entity < entityCount; entity++) {
      let answers = 0;
      let fit = 0;
      for (let run = firstRun[entity]; run < firstRun[entity + 1]; run++) {
        if (steps[run] === step) answers = this.runs.size(run);
        fit += fits[steps[run]];
      }
      const meanFit = Math.fround(fit / (firstRun[entity + 1] - firstRun[entity] || 1));
      const lack = answers > 0 ? Math.fround(missingAnswers(answers, atLeast)) : meanFit * singles;
      prior[entity] = this.activities[entity] * lack;
      (answers > 0 ? holders : newcomers).offer(entity, prior[entity]);
    }
    expectation = { prior, busiestHolders: holders.items, likeliestNewcomers: newcomers.items };
    this.expectations.set(step, expectation);
    return expectation;
  }
}
