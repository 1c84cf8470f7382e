import { Heap } from '../../neural/heap.ts';
import { Tape, type Tensor } from '../../neural/tape.ts';
import { type InputScales, inputWidth, type Rows, writeInputs } from './inputs.ts';

/**
 * One hidden layer, which knows the step of the query:
 * score = v · ReLU(W · inputs + b[step]).
 */
export interface Perceptron {
  readonly scales: InputScales;
  readonly hidden: number;
  readonly stepCount: number;
  /** The columns that every graph has. The others are left out now and then in training, so it can do without. */
  readonly sureColumns: number;
  /** W [inputs × hidden], v [hidden], then b [(stepCount + 1) × hidden]. */
  readonly weights: Float32Array;
}

export type Shape = Omit<Perceptron, 'weights'>;

function weightCount({ scales, hidden, stepCount }: Shape): number {
  return (inputWidth(scales) + 1 + (stepCount + 1)) * hidden;
}

/** A perceptron's weights on a heap, as the tensors that they make up. */
export class Layers {
  readonly heap = new Heap();
  readonly weights: Float32Array;
  readonly gradient?: Float32Array;
  private readonly stepCount: number;
  private readonly first: Tensor;
  private readonly last: Tensor;
  private readonly byStep: Tensor;

  constructor(shape: Shape, learning: boolean) {
    const { hidden, stepCount } = shape;
    this.weights = this.heap.floats(weightCount(shape));
    this.gradient = learning ? this.heap.floats(this.weights.length) : undefined;
    this.stepCount = stepCount;
    let end = 0;
    const next = (rows: number): Tensor => {
      const start = end;
      end += rows * hidden;
      return {
        rows,
        columns: hidden,
        values: this.weights.subarray(start, end),
        gradient: this.gradient?.subarray(start, end),
      };
    };
    this.first = next(inputWidth(shape.scales));
    this.last = next(1);
    this.byStep = next(stepCount + 1);
  }

  /** `inputs` and `steps`, a step for each row, are on the heap. Steps that were not learned share the last row. */
  forward(tape: Tape, inputs: Float32Array, steps: Int32Array): Tensor {
    const { heap, first } = this;
    const rows = steps.length;
    const mixture = { rows, to: heap.integers(rows), from: steps, weights: heap.floats(rows).fill(1) };
    for (let row = 0; row < rows; row++) {
      mixture.to[row] = row;
      steps[row] = Math.min(steps[row], this.stepCount);
    }
    const weighed = tape.product({ rows, columns: first.rows, values: inputs, gradient: undefined }, first);
    return tape.weigh([tape.relu(tape.sum(weighed, tape.mixRows(mixture, this.byStep)))], this.last);
  }
}

/** Scores the first `count` rows of a query by `step`. */
export type ScoreRows = (rows: Rows, count: number, step: number) => Float32Array;

export function openPerceptron(perceptron: Perceptron): ScoreRows {
  const { scales } = perceptron;
  const layers = new Layers(perceptron, false);
  const { heap } = layers;
  const width = inputWidth(scales);
  layers.weights.set(perceptron.weights);
  return (rows, count, step) =>
    heap.borrow(() => {
      const inputs = heap.floats(count * width);
      const columns = Math.min(rows.width, scales.gains.length);
      for (let row = 0; row < count; row++) writeInputs(scales, rows, row, columns, inputs, row * width);
      return layers.forward(new Tape(heap), inputs, heap.integers(count).fill(step)).values.slice(0, count);
    });
}
