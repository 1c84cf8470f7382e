import type { Job } from '../../core/executor.ts';
import type { Adjacency } from '../../graph/adjacency.ts';
import type { Embeddings } from './embeddings.ts';
import { trainEmbeddings } from './train.ts';

export interface Shared {
  readonly seed: number;
  /** One number, which is 1 once all training is to stop. */
  readonly stop: Int32Array;
}

/** Trains each graph's embeddings on one thread. Those that were stopped are as they stood. */
const job: Job<Shared, Adjacency, { embeddings: Embeddings; isFinished: boolean }> = {
  name: 'inference/embeddings/train',
  prepare({ seed, stop }) {
    const signal = {
      get aborted(): boolean {
        return Atomics.load(stop, 0) === 1;
      },
    };
    return async (adjacency) => ({
      embeddings: await trainEmbeddings(adjacency, { seed, signal }),
      isFinished: !signal.aborted,
    });
  },
};

export default job;
