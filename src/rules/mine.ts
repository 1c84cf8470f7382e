import { inline, type RunOptions, runTasks } from '../core/executor.ts';
import { type Adjacency, isBackward } from '../graph/adjacency.ts';
import { functionalStep, relationSize } from '../graph/step-index.ts';
import { type Spent, spend } from './budget.ts';
import { byEnding, mergeCandidates } from './candidates.ts';
import type { Candidate, CountedBody } from './count-bodies.ts';
import type { FoundBodies } from './find-bodies.ts';
import { forecastCounting, forecastFinding } from './forecast.ts';
import job, { type MiningTask } from './mine.job.ts';
import { type MiningOptions, miningSettings } from './mine-options.ts';
import { reversedBody } from './rule.ts';
import { byConfidence, type NumberedRule, PARALLEL, packRules, type RuleSet } from './rule-set.ts';
import {
  EXACT_LENGTH,
  FEWEST_EDGES_FOR_THREADS,
  hasEnoughSupport,
  limitKeptRules,
  limitRules,
  limitWork,
  prepareSearch,
  type Search,
  type Shape,
} from './search.ts';

export interface MinedRuleSet extends RuleSet {
  /** Up to this body length, every rule that passes the floors is here, with exact counts. */
  readonly exhaustiveLength: number;
}

/** Of a length's budget, for finding bodies. The rest is for counting them. */
const FINDING_SHARE = 0.4;
/** Less than this would be too small a sample of a body. */
const LEAST_WORK_PER_BODY = 20_000;
const MOST_BODIES_PER_TASK = 256;
/** A large graph may have few bodies, each of them long work, which all the threads should share. */
const FEWEST_TASKS = 32;

/** Every closed-path rule that passes the floors, the most confident first. */
export async function mineRuleSet(adjacency: Adjacency, options: MiningOptions = {}): Promise<MinedRuleSet> {
  const { maxLength, bindings, work, seed, ...floors } = miningSettings(options);
  const search = prepareSearch(adjacency, floors, bindings === 'distinct', seed);
  const shapes = shapesUpTo(maxLength);
  for (const shape of shapes) if (shape.length <= EXACT_LENGTH) forecastFinding(search, shape);
  const executor = adjacency.steps.length < FEWEST_EDGES_FOR_THREADS ? inline : (options.executor ?? inline);
  const crew = await executor.start(job, search);
  const miner = new Miner(search, (tasks) => runTasks(crew, executor.workers, tasks), options);
  const rules: NumberedRule[] = [];
  let exhaustiveLength = 0;
  let workLeft = work;
  try {
    for (const shape of shapes) {
      const { length } = shape;
      const exact = length <= EXACT_LENGTH;
      const budget = exact ? Number.POSITIVE_INFINITY : Math.max(workLeft, 1) / (maxLength - length + 1);
      const { results, finished, work } = await miner.mine(shape, budget);
      for (const rule of results) rules.push(fromSubject(search, rule));
      if (!exact) workLeft -= work;
      if (finished && exhaustiveLength === length - 1) exhaustiveLength = length;
    }
  } finally {
    await crew.close();
  }
  return { ...packRules(rules.sort(byConfidence)), exhaustiveLength };
}

function shapesUpTo(maxLength: number): Shape[] {
  const paths = Array.from({ length: maxLength }, (_, at) => ({ length: at + 1, parallel: false }));
  return maxLength < 2 ? paths : paths.toSpliced(1, 0, { length: 2, parallel: true });
}

function fromSubject({ index }: Search, rule: NumberedRule): NumberedRule {
  if (!isBackward(functionalStep(index, rule.head))) return rule;
  const { steps } = reversedBody({ steps: rule.steps, parallel: (rule.flags & PARALLEL) !== 0 });
  return { ...rule, steps };
}

type Perform = (tasks: MiningTask[]) => AsyncIterable<FoundBodies[] | CountedBody[]>;

class Miner {
  private readonly search: Search;
  private readonly perform: Perform;
  private readonly options: RunOptions;
  /** Those with enough facts to be a head. */
  private readonly relations: number[];

  constructor(search: Search, perform: Perform, options: RunOptions) {
    this.search = search;
    this.perform = perform;
    this.options = options;
    this.relations = Array.from({ length: search.adjacency.relationCount }, (_, relation) => relation).filter(
      (relation) => hasEnoughSupport(search, relation, relationSize(search.index, relation)),
    );
  }

  async mine(shape: Shape, budget: number): Promise<Spent<NumberedRule>> {
    const found = await spend(this.relations, budget * FINDING_SHARE, 0, (relations, allowance) =>
      this.find(shape, relations, allowance),
    );
    const { candidates, areAll } = mergeCandidates(this.search, shape, this.relations, found.results);
    if (shape.length <= EXACT_LENGTH) forecastCounting(this.search, candidates);
    // Turning a walker to a body costs a pass over a step's sources, which a sample has to be worth.
    const leastWork =
      LEAST_WORK_PER_BODY + this.search.index.sources.length / this.search.index.firstGroups.length;
    const counted = await spend(
      candidates,
      Math.max(budget - found.work, budget / 4),
      leastWork,
      (some, allowance) => this.count(some, allowance),
    );
    return {
      results: counted.results.flatMap(({ rules }) => rules),
      finished: found.finished && areAll && counted.finished,
      work: found.work + counted.work,
    };
  }

  private find(shape: Shape, relations: readonly number[], allowance: number): Promise<FoundBodies[]> {
    const tasks = relations.map((relation) => ({ shape, relation, allowance }));
    let rules = 0;
    return this.run<FoundBodies>('Finding', shape.length, tasks, ({ support }) => {
      rules += support.length;
      limitRules(rules);
    });
  }

  private async count(candidates: readonly Candidate[], allowance: number): Promise<CountedBody[]> {
    const order = [...candidates.keys()].sort((a, b) => byEnding(candidates[a], candidates[b]));
    const size = Math.min(MOST_BODIES_PER_TASK, Math.ceil(order.length / FEWEST_TASKS));
    const tasks: MiningTask[] = [];
    for (let start = 0; start < order.length; start += size) {
      const places = order.slice(start, start + size);
      tasks.push({ candidates: places.map((place) => candidates[place]), allowance });
    }
    let kept = 0;
    const counted = await this.run<CountedBody>(
      'Counting',
      candidates[0].steps.length,
      tasks,
      ({ rules }) => {
        kept += rules.length;
        limitKeptRules(kept);
      },
    );
    const results = new Array<CountedBody>(order.length);
    for (const [at, place] of order.entries()) results[place] = counted[at];
    return results;
  }

  private async run<Result extends FoundBodies | CountedBody>(
    activity: string,
    length: number,
    tasks: MiningTask[],
    onResult?: (result: Result) => void,
  ): Promise<Result[]> {
    const stage = `${activity} rules of length ${length}`;
    const batches: Result[][] = [];
    let work = 0;
    for await (const results of this.perform(tasks)) {
      this.options.signal?.throwIfAborted();
      batches.push(results as Result[]);
      this.options.onProgress?.({ stage, done: batches.length, total: tasks.length });
      for (const result of results as Result[]) {
        onResult?.(result);
        // In case a forecast was too low.
        if (length <= EXACT_LENGTH) work = limitWork(work + result.work);
      }
    }
    return batches.flat();
  }
}
