import type { Job } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { type Kernels, kernelsOn } from '../../neural/kernels.ts';
import { FLOAT_BYTES } from '../../neural/matrix.ts';
import { type Material, ShardGradient } from './shard.ts';
import type { Workspace } from './workspace.ts';

export interface Training extends Material {
  readonly memory: WebAssembly.Memory;
  /** Adagrad's sums, shaped like `table`. */
  readonly squares: Float32Array;
  readonly workspaces: Workspace[];
}

/** In a round every shard's gradient is taken, and then each part of the table's rows is updated. */
export type RoundTask =
  { readonly shard: number; readonly queries: Int32Array; readonly seeds: number[] } | Update;

interface Update {
  readonly part: number;
  readonly parts: number;
  readonly rate: number;
}

/** A row takes the shards' gradients in the shards' order, so the number of parts does not change the result. */
function update(kernels: Kernels, training: Training, { part, parts, rate }: Update): void {
  const { table, squares, plan } = training;
  const rowBytes = plan.width * FLOAT_BYTES;
  const [weights, sums] = [table.byteOffset, squares.byteOffset];
  for (const { rows, gradients } of training.workspaces) {
    const first = gradients.byteOffset;
    for (let slot = 0; slot < rows.length && rows[slot] >= 0; slot++) {
      if (rows[slot] % parts !== part) continue;
      const offset = rows[slot] * rowBytes;
      kernels.adagrad(weights + offset, sums + offset, first + slot * rowBytes, rate, plan.width);
    }
  }
}

const job: Job<Training, RoundTask, void> = {
  name: 'inference/embeddings/round',
  prepare(training) {
    const kernels = kernelsOn(training.memory);
    const shards = training.workspaces.map((space) => new ShardGradient(kernels, training, space));
    return (task) =>
      'shard' in task
        ? shards[task.shard].compute(task.queries, new Random(...task.seeds))
        : update(kernels, training, task);
  },
};
export default job;
