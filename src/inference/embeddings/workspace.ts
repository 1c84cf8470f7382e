import type { Heap } from '../../neural/heap.ts';
import { PANEL_LENGTH } from '../../neural/matrix.ts';
import type { Plan } from './plan.ts';
import { MOST_ANSWERS } from './queries.ts';

/** The arrays of one shard, all on the heap that the workers share. */
export interface Workspace {
  readonly panel: Float32Array;
  /** [batch × width] */
  readonly queries: Float32Array;
  /** [width] */
  readonly queryGradient: Float32Array;
  /** [rivals × width] */
  readonly rivals: Float32Array;
  /** [rivals] each */
  readonly logWeights: Float32Array;
  readonly keptPlaces: Int32Array;
  readonly zeros: Int32Array;
  /** [batch × rivals] */
  readonly scores: Float32Array;
  /** [slots × width]: the gradients of the rows that the shard touched. The update leaves zeros. */
  readonly gradients: Float32Array;
  /** [slots]: the table's row for each slot, then −1. The rivals have the first slots. */
  readonly rows: Int32Array;
}

export function allocateWorkspace(heap: Heap, { width, batch, rivals }: Plan): Workspace {
  const slots = rivals + batch * (MOST_ANSWERS + 2);
  return {
    panel: heap.floats(PANEL_LENGTH),
    queries: heap.floats(batch * width),
    queryGradient: heap.floats(width),
    rivals: heap.floats(rivals * width),
    logWeights: heap.floats(rivals),
    keptPlaces: heap.integers(rivals),
    zeros: heap.integers(rivals),
    scores: heap.floats(batch * rivals),
    gradients: heap.floats(slots * width),
    rows: heap.integers(slots),
  };
}
