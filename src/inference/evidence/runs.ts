import { type Adjacency, reversed } from '../../graph/adjacency.ts';

/**
 * A graph's edges in runs. A run is one entity's edges by one step: the known answers of a query, and equally
 * the group of entities that have one link in common.
 */
export class Runs {
  readonly adjacency: Adjacency;
  /** [entities + 1]: entity e's runs are firstRun[e] up to firstRun[e + 1], by step. */
  readonly firstRun: Int32Array;
  /** [runs + 1]: into the adjacency's edges. */
  readonly firstEdge: Int32Array;
  /** [runs] */
  readonly steps: Int32Array;
  /** [runs] */
  readonly owners: Int32Array;
  /** [edges]: the run that holds the same fact from its other end. */
  readonly mirrors: Int32Array;
  private readonly byStep: Int32Array[];

  constructor(adjacency: Adjacency) {
    const { entityCount, relationCount, offsets, steps, targets } = adjacency;
    const firstEdge = new Int32Array(steps.length + 1);
    const owners = new Int32Array(steps.length);
    const perStep = new Int32Array(relationCount * 2);
    this.adjacency = adjacency;
    this.firstRun = new Int32Array(entityCount + 1);
    let count = 0;
    for (let entity = 0; entity < entityCount; entity++) {
      for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
        if (edge > offsets[entity] && steps[edge] === steps[edge - 1]) continue;
        perStep[steps[edge]]++;
        owners[count] = entity;
        firstEdge[count++] = edge;
      }
      this.firstRun[entity + 1] = count;
    }
    firstEdge[count] = steps.length;
    this.firstEdge = firstEdge.slice(0, count + 1);
    this.owners = owners.slice(0, count);
    this.steps = this.owners.map((_, run) => steps[firstEdge[run]]);
    this.mirrors = new Int32Array(steps.length).map((_, edge) =>
      this.find(targets[edge], reversed(steps[edge])),
    );
    this.byStep = Array.from(perStep, (size) => new Int32Array(size));
    for (let run = count - 1; run >= 0; run--) this.byStep[this.steps[run]][--perStep[this.steps[run]]] = run;
  }

  /** The entity's run by this step, or -1. */
  find(entity: number, step: number): number {
    let low = this.firstRun[entity];
    let high = this.firstRun[entity + 1];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.steps[middle] === step) return middle;
      if (this.steps[middle] < step) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  size(run: number): number {
    return run < 0 ? 0 : this.firstEdge[run + 1] - this.firstEdge[run];
  }

  targets(run: number): Int32Array {
    const start = run < 0 ? 0 : this.firstEdge[run];
    return this.adjacency.targets.subarray(start, start + this.size(run));
  }

  /** Every run by this step. */
  ofStep(step: number): Int32Array {
    return this.byStep[step] ?? new Int32Array();
  }
}
