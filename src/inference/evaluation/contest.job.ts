import type { Job } from '../../core/executor.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import { Runs } from '../evidence/runs.ts';
import { openScorer, type ScorerSetup } from '../model/open-scorer.ts';
import { popularity, rulesOnly } from './baselines.ts';
import { rankRun } from './ranks.ts';

export interface Contest {
  readonly setup: ScorerSetup;
  readonly test: Adjacency;
  /** True facts that are in neither the graph nor the test. */
  readonly known: Adjacency;
}

/** Runs of the test whose answers are to be ranked, or facts to be scored. */
export type ContestTask = { readonly runs: Int32Array } | { readonly triples: Int32Array };

/** The ranks or the scores that the model and each baseline gave. */
export type Results = Record<'model' | 'popularity' | 'rules', number[]>;

const job: Job<Contest, ContestTask, Results> = {
  name: 'inference/evaluation/contest',
  prepare({ setup, test, known }) {
    const graph = new Runs(setup.adjacency);
    const sought = new Runs(test);
    const filters = [graph, new Runs(known)];
    const contestants = [openScorer(setup), popularity(graph), rulesOnly(setup.adjacency, setup.rules)];
    return (task) => {
      const [model, popular, rules] = contestants.map((contestant) =>
        'runs' in task
          ? [...task.runs].flatMap((run) => rankRun(contestant, sought, run, filters))
          : [...contestant.scoreFacts(task.triples)],
      );
      return { model, popularity: popular, rules };
    };
  },
};

export default job;
