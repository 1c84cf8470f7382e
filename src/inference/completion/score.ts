import { inline, type RunOptions, runJob } from '../../core/executor.ts';
import { range, sortedBy } from '../../core/int-arrays.ts';
import type { BoundModel } from '../model/bind.ts';
import { type Asked, asked, askingSteps } from '../model/query-scorer.ts';
import job from './score.job.ts';

const QUERIES_PER_TASK = 100;
const FACTS_PER_TASK = 10_000;
/** Each thread prepares a scorer of its own, which has to be worth it. */
const FEWEST_TASKS_FOR_THREADS = 10;

/** Scores [facts × 3] on the workers. A scorer's work goes by the query, so a query's facts stay together. */
export async function scoreInTasks(
  bound: BoundModel,
  triples: Int32Array,
  options: RunOptions,
): Promise<Float32Array> {
  options.signal?.throwIfAborted();
  // Sorting takes passes over the whole graph, which one task's facts are not worth.
  if (triples.length <= 3 * QUERIES_PER_TASK) return bound.scorer.scoreFacts(triples);
  const { adjacency } = bound.graph;
  const asking = askingSteps(adjacency);
  const queryOf = (fact: number): Asked =>
    asked(asking, triples[3 * fact], triples[3 * fact + 1], triples[3 * fact + 2]);
  let order = range(triples.length / 3);
  order = sortedBy(order, (fact) => queryOf(fact).source, adjacency.entityCount);
  order = sortedBy(order, (fact) => triples[3 * fact + 1], adjacency.relationCount);

  const parts: Int32Array[] = [];
  for (let start = 0, end = 1, queries = 0; end <= order.length; end++) {
    if (end < order.length && queryOf(order[end]).source === queryOf(order[end - 1]).source) continue;
    if (++queries < QUERIES_PER_TASK && end - start < FACTS_PER_TASK && end < order.length) continue;
    parts.push(order.subarray(start, end));
    start = end;
    queries = 0;
  }
  function* tasks(): Generator<Int32Array> {
    for (const part of parts)
      yield new Int32Array(3 * part.length).map((_, at) => triples[3 * part[Math.floor(at / 3)] + (at % 3)]);
  }

  const executor = parts.length < FEWEST_TASKS_FOR_THREADS ? inline : (options.executor ?? inline);
  const here: typeof job = { ...job, prepare: () => (task) => bound.scorer.scoreFacts(task) };
  const scores = new Float32Array(order.length);
  let done = 0;
  for await (const results of runJob(executor === inline ? here : job, bound.setup, tasks(), executor)) {
    for (const score of results) scores[order[done++]] = score;
    options.signal?.throwIfAborted();
    options.onProgress?.({ stage: 'Scoring facts', done, total: order.length });
  }
  return scores;
}
