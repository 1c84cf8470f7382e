import { InputError, UsageError } from '../../core/errors.ts';
import { inline, type RunOptions, runJob } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { type Adjacency, buildAdjacency, forward, hasEdge, triplesOf } from '../../graph/adjacency.ts';
import { type Fact, factKey } from '../../graph/graph.ts';
import type { Basis } from '../calibration.ts';
import { Runs } from '../evidence/runs.ts';
import { type BindOptions, type BoundModel, bindModel } from '../model/bind.ts';
import type { Model } from '../model/model.ts';
import { joinTriples, numberFacts, requireFacts } from '../model/numbered.ts';
import contestJob, { type Contest, type ContestTask, type Results } from './contest.job.ts';
import { averagePrecision, corrupt } from './grail.ts';
import { countLeaks, type Leaks } from './leaks.ts';
import { NO_RANK, type Quality, qualityOf } from './ranks.ts';

export const PROTOCOLS = {
  filtered: 'all entities ranked, from both ends; known facts filtered; ties at their mean rank',
  grail: 'one random false fact for each true one; area under the precision-recall curve',
} as const;
export type Protocol = keyof typeof PROTOCOLS;

/** How `evaluate` measures, and on which graph. */
export interface EvaluationOptions extends BindOptions, RunOptions {
  /** More true facts, such as the validation split. They are filtered from the rankings, and are no evidence. */
  readonly known?: Iterable<Fact>;
  /** False facts, to be told from the test's by a probability of 0.5. */
  readonly negatives?: Iterable<Fact>;
  readonly protocol?: Protocol;
  /** Fixes the false facts of GraIL's protocol. */
  readonly seed?: number;
}

/** Ranks under the filtered protocol, `aucPr` under GraIL's. */
export type Figures = Partial<Quality> & { readonly aucPr?: number };

/** What `evaluate` found. */
export interface Evaluation extends Figures {
  readonly protocol: Protocol;
  readonly description: string;
  /** Distinct test facts. */
  readonly facts: number;
  /** Those with a name that the graph lacks. They count as not found. */
  readonly unknown: number;
  /** How many entities each answer competes with. */
  readonly entities: number;
  readonly baselines: { readonly popularity: Figures; readonly rules: Figures };
  readonly leaks: Leaks;
  /** With negatives: the share of all facts on the right side of 0.5, and what the probabilities rest on. */
  readonly accuracy?: number;
  readonly basis?: Basis;
}

const TASK_SIZE = 64;
const FEWEST_TASKS_FOR_THREADS = 30;

/** How well a model finds test facts that its graph lacks, beside two simple baselines. */
export async function evaluate(
  model: Model,
  facts: Iterable<Fact>,
  options: EvaluationOptions = {},
): Promise<Evaluation> {
  const { protocol = 'filtered', known = [], negatives } = options;
  if (!Object.hasOwn(PROTOCOLS, protocol)) {
    throw new UsageError(`the protocol must be ${Object.keys(PROTOCOLS).join(' or ')}.`);
  }
  const bound = bindModel(model, options);
  const { graph, setup } = bound;
  const distinct = new Map(requireFacts(facts).map((fact) => [factKey(fact), fact]));
  const { triples, unknown } = numberFacts(graph, distinct.values());
  if (triples.length === 0) {
    throw new InputError(
      unknown === 0
        ? 'there are no test facts.'
        : 'every test fact has an entity or a relation that the graph lacks. If they are about other entities, give their graph as `graph`.',
    );
  }
  const adjacencyOf = (own: Int32Array): Adjacency =>
    buildAdjacency(own, graph.entities.size, graph.relations.size);
  const contest = {
    setup,
    test: adjacencyOf(triples),
    known: adjacencyOf(numberFacts(graph, known).triples),
  };
  const figures = await (protocol === 'grail' ? separate : rank)(contest, unknown, options);
  return {
    ...figures('model'),
    ...(negatives && classify(bound.labelled, { triples, unknown }, numberFacts(graph, negatives))),
    protocol,
    description: PROTOCOLS[protocol],
    facts: distinct.size,
    unknown,
    entities: graph.entities.size,
    baselines: { popularity: figures('popularity'), rules: figures('rules') },
    leaks: countLeaks(triples, graph.adjacency, model.rules),
  };
}

type Scoreboard = (contestant: keyof Results) => Figures;

async function rank(contest: Contest, unknown: number, options: RunOptions): Promise<Scoreboard> {
  const { steps } = new Runs(contest.test);
  const byStep = steps.map((_, run) => run).sort((a, b) => steps[a] - steps[b] || a - b);
  const results = await hold(
    contest,
    slices(byStep, TASK_SIZE).map((runs) => ({ runs })),
    options,
  );
  return (contestant) => qualityOf(results[contestant].concat(new Array(2 * unknown).fill(NO_RANK)));
}

async function separate(contest: Contest, unknown: number, options: EvaluationOptions): Promise<Scoreboard> {
  const { setup, test, known } = contest;
  const positives = triplesOf(test);
  const negatives = corrupt(positives, [setup.adjacency, test, known], new Random(options.seed ?? 1));
  const tasks = slices(joinTriples(positives, negatives), 3 * TASK_SIZE).map((triples) => ({ triples }));
  const results = await hold(contest, tasks, options);
  // An unknown fact and the false one made from it both come last.
  const last = new Array<number>(unknown).fill(Number.NEGATIVE_INFINITY);
  const count = positives.length / 3;
  return (contestant) => ({
    aucPr: averagePrecision(
      results[contestant].slice(0, count).concat(last),
      results[contestant].slice(count).concat(last),
    ),
  });
}

async function hold(contest: Contest, tasks: ContestTask[], options: RunOptions): Promise<Results> {
  const executor = tasks.length < FEWEST_TASKS_FOR_THREADS ? inline : options.executor;
  const parts: Results[] = [];
  for await (const results of runJob(contestJob, contest, tasks, executor)) {
    options.signal?.throwIfAborted();
    parts.push(results);
    options.onProgress?.({ stage: 'Evaluating', done: parts.length, total: tasks.length });
  }
  const all = (contestant: keyof Results): number[] => parts.flatMap((part) => part[contestant]);
  return { model: all('model'), popularity: all('popularity'), rules: all('rules') };
}

function slices(values: Int32Array, size: number): Int32Array[] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, at) =>
    values.slice(at * size, (at + 1) * size),
  );
}

type Numbered = ReturnType<typeof numberFacts>;

/** A fact with an unknown name is pruned, whether it is true or false. */
function classify(
  bound: BoundModel,
  positives: Numbered,
  negatives: Numbered,
): Pick<Evaluation, 'accuracy' | 'basis'> {
  const estimator = bound.estimator;
  const countKept = ({ triples }: Numbered): number =>
    bound.scorer.scoreFacts(triples).filter((score, fact) => {
      const [subject, relation, object] = triples.subarray(3 * fact, 3 * fact + 3);
      const isKnown = hasEdge(bound.graph.adjacency, subject, forward(relation), object);
      return isKnown || estimator.estimate(score, subject, relation, object).probability >= 0.5;
    }).length;
  const size = ({ triples, unknown }: Numbered): number => triples.length / 3 + unknown;
  const right = countKept(positives) + size(negatives) - countKept(negatives);
  return { accuracy: right / (size(positives) + size(negatives)), basis: estimator.basis };
}
