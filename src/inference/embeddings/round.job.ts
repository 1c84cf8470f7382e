import type { Job } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { type Kernels, kernelsOn } from '../../neural/kernels.ts';
import { FLOAT_BYTES } from '../../neural/matrix.ts';
import { type Lesson, ShardGradient } from './shard.ts';
import type { Workspace } from './workspace.ts';

const LEARNING_RATE = 0.1;

export interface Training extends Lesson {
  readonly memory: WebAssembly.Memory;
  /** Adagrad's sums, shaped like `table`. */
  readonly squares: Float32Array;
  readonly workspaces: Workspace[];
}

/** In a round every shard's gradient is taken, and then each part of the table's rows is updated. */
export type RoundTask =
  | { readonly shard: number; readonly queries: Int32Array; readonly seeds: number[] }
  | { readonly part: number; readonly parts: number };

/** A row takes the shards' gradients in the shards' order, so the number of parts does not change the result. */
function update(kernels: Kernels, training: Training, part: number, parts: number): void {
  const { table, squares, plan } = training;
  const rowBytes = plan.width * FLOAT_BYTES;
  for (const { rows, gradients } of training.workspaces) {
    for (let slot = 0; slot < rows.length; slot++) {
      if (rows[slot] < 0 || rows[slot] % parts !== part) continue;
      const offset = rows[slot] * rowBytes;
      const gradient = gradients.byteOffset + slot * rowBytes;
      kernels.adagrad(
        table.byteOffset + offset,
        squares.byteOffset + offset,
        gradient,
        LEARNING_RATE,
        plan.width,
      );
    }
  }
}

const job: Job<Training, RoundTask, void> = {
  name: 'inference/embeddings/round',
  prepare(training) {
    const kernels = kernelsOn(training.memory);
    const gradient = new ShardGradient(kernels, training);
    return (task) =>
      'shard' in task
        ? gradient.compute(training.workspaces[task.shard], task.queries, new Random(...task.seeds))
        : update(kernels, training, task.part, task.parts);
  },
};
export default job;
