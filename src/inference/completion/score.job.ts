import type { Job } from '../../core/executor.ts';
import { openScorer, type ScorerSetup } from '../model/open-scorer.ts';

/** A task is [facts × 3], and its result their scores. */
const job: Job<ScorerSetup, Int32Array, Float32Array> = {
  name: 'inference/completion/score',
  prepare(setup) {
    const scorer = openScorer(setup);
    return (triples) => scorer.scoreFacts(triples);
  },
};

export default job;
