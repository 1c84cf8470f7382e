import { type Adjacency, degreeOf, reversed } from '../../graph/adjacency.ts';
import type { Runs } from './runs.ts';
import { type Column, columnsOf, type Query, strideFor, type Witness } from './witness.ts';

const MOST_NEIGHBOURS = 12;
/** Past this, the size of a connected part says more about the graph than about the entity. */
const LARGEST_PART = 100;

const END = [
  'size of its part',
  'degree of neighbours',
  'neighbours in the role',
  'neighbours in the other role',
];

const SURROUNDING_COLUMNS: readonly Column[] = columnsOf(
  'structure',
  Object.fromEntries(
    [...END.map((name) => `source: ${name}`), ...END.map((name) => `candidate: ${name}`), 'same part'].map(
      (name) => [name, 'plain'],
    ),
  ),
);

/** Evidence from what lies around each end. A small part cut off from the rest is likely to lack a link to it. */
export class Surroundings implements Witness {
  readonly columns = SURROUNDING_COLUMNS;
  private readonly runs: Runs;
  /** [entities]: the first entity of each one's connected part. */
  private readonly parts: Int32Array;
  /** [entities], by first entity. */
  private readonly sizes: Int32Array;
  private readonly shared = new Float32Array(END.length);
  private source = 0;
  private step = 0;

  constructor(runs: Runs) {
    this.runs = runs;
    this.parts = connectedParts(runs.adjacency);
    this.sizes = new Int32Array(this.parts.length);
    for (const part of this.parts) this.sizes[part]++;
  }

  hear({ source, step }: Query): number[] {
    this.source = source;
    this.step = step;
    this.writeEnd(source, step, this.shared, 0);
    return [];
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    for (let column = 0; column < END.length; column++) row[at + column] = this.shared[column];
    this.writeEnd(candidate, reversed(this.step), row, at + END.length);
    row[at + 2 * END.length] = this.parts[candidate] === this.parts[this.source] ? 1 : 0;
  }

  private writeEnd(entity: number, step: number, row: Float32Array, at: number): void {
    const { runs } = this;
    const { offsets, targets } = runs.adjacency;
    const stride = strideFor(degreeOf(runs.adjacency, entity), MOST_NEIGHBOURS);
    let count = 0;
    let inverseDegrees = 0;
    let alike = 0;
    let opposite = 0;
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge += stride, count++) {
      inverseDegrees += 1 / degreeOf(runs.adjacency, targets[edge]);
      alike += +(runs.find(targets[edge], step) >= 0);
      opposite += +(runs.find(targets[edge], reversed(step)) >= 0);
    }
    row[at] = Math.min(LARGEST_PART, this.sizes[this.parts[entity]]);
    row[at + 1] = count && count / inverseDegrees;
    row[at + 2] = count && alike / count;
    row[at + 3] = count && opposite / count;
  }
}

function connectedParts({ entityCount, offsets, targets }: Adjacency): Int32Array {
  const parts = new Int32Array(entityCount).fill(-1);
  for (let first = 0; first < entityCount; first++) {
    if (parts[first] >= 0) continue;
    parts[first] = first;
    const reached = [first];
    for (const entity of reached) {
      for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
        if (parts[targets[edge]] >= 0) continue;
        parts[targets[edge]] = first;
        reached.push(targets[edge]);
      }
    }
  }
  return parts;
}
