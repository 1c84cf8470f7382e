import type { Job } from '../core/executor.ts';
import { BodyCounter, type Candidate, type CountedBody } from './count-bodies.ts';
import { BodyFinder, type FoundBodies } from './find-bodies.ts';
import type { Search, Shape } from './search.ts';

/** `allowance` is the work that the relation, or each candidate, may take. */
export type MiningTask = { readonly allowance: number } & (
  | { readonly shape: Shape; readonly relation: number }
  | { readonly candidates: readonly Candidate[] }
);

const job: Job<Search, MiningTask, FoundBodies[] | CountedBody[]> = {
  name: 'rules/mine',
  prepare(search) {
    const finder = new BodyFinder(search);
    const counter = new BodyCounter(search);
    return (task) =>
      'candidates' in task
        ? task.candidates.map((candidate) => counter.count(candidate, task.allowance))
        : [finder.find(task.relation, task.shape, task.allowance)];
  },
};

export default job;
