import { Heap } from '../../neural/heap.ts';
import { addProduct, matrixOf, PANEL_LENGTH, transposed } from '../../neural/matrix.ts';
import { type InputScales, InputWriter, inputWidth, type Rows } from './inputs.ts';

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

/** How many weights it has. */
export const perceptronSize = ({ scales, hidden, stepCount }: Shape): number =>
  (inputWidth(scales) + 1 + (stepCount + 1)) * hidden;

/** Rows on their way through a perceptron. The arrays are on its heap. */
export interface Batch {
  /** [rows × inputs] */
  readonly inputs: Float32Array;
  /** [rows]: `stepCount` stands for any step that was not learned. */
  readonly steps: Int32Array;
  /** [rows × hidden] */
  readonly activations: Float32Array;
  /** [rows] */
  readonly scores: Float32Array;
}

/** A perceptron's weights on a heap, and the passes through them. */
export class Layers {
  readonly heap = new Heap();
  readonly weights: Float32Array;
  readonly writer: InputWriter;
  private readonly panel = this.heap.floats(PANEL_LENGTH);
  private readonly width: number;
  private readonly hidden: number;

  constructor(shape: Shape) {
    const { scales, hidden } = shape;
    this.width = inputWidth(scales);
    this.hidden = hidden;
    this.weights = this.heap.floats(perceptronSize(shape));
    this.writer = new InputWriter(this.heap, scales);
  }

  /** Use it inside `heap.borrow`. */
  emptyBatch(rows: number): Batch {
    const { heap } = this;
    return {
      inputs: heap.floats(rows * this.width),
      steps: heap.integers(rows),
      activations: heap.floats(rows * this.hidden),
      scores: heap.floats(rows),
    };
  }

  /** Fills in the activations and the scores. */
  forward({ inputs, steps, activations, scores }: Batch): void {
    const { weights, width, hidden, panel } = this;
    const { kernels } = this.heap;
    const rows = steps.length;
    const { last, byStep } = this.addressesIn(weights);
    addProduct(kernels, activations, matrixOf(inputs, rows, width), matrixOf(weights, width, hidden), panel);
    kernels.readHidden(
      scores.byteOffset,
      activations.byteOffset,
      steps.byteOffset,
      byStep,
      last,
      rows,
      hidden,
    );
  }

  /** Adds to `gradient`, which is shaped like the weights, given the loss's slope in each score. It uses the batch up. */
  backward({ inputs, steps, activations }: Batch, slopes: Float32Array, gradient: Float32Array): void {
    const { width, hidden, panel } = this;
    const { kernels } = this.heap;
    const rows = steps.length;
    const { last, byStep } = this.addressesIn(gradient);
    kernels.readHiddenBackward(
      slopes.byteOffset,
      activations.byteOffset,
      steps.byteOffset,
      byStep,
      this.addressesIn(this.weights).last,
      last,
      rows,
      hidden,
    );
    const inward = matrixOf(activations, rows, hidden);
    addProduct(kernels, gradient, transposed(matrixOf(inputs, rows, width)), inward, panel);
  }

  /** Those of v and of b. */
  private addressesIn({ byteOffset, BYTES_PER_ELEMENT }: Float32Array): { last: number; byStep: number } {
    const rowBytes = this.hidden * BYTES_PER_ELEMENT;
    const last = byteOffset + this.width * rowBytes;
    return { last, byStep: last + rowBytes };
  }
}

/** Scores the first `count` rows of a query by `step`. */
export type ScoreRows = (rows: Rows, count: number, step: number) => Float32Array;

export function openPerceptron(perceptron: Perceptron): ScoreRows {
  const layers = new Layers(perceptron);
  const { heap, writer } = layers;
  layers.weights.set(perceptron.weights);
  return (rows, count, step) =>
    heap.borrow(() => {
      const batch = layers.emptyBatch(count);
      for (let row = 0; row < count; row++) writer.copy(rows, row, batch.inputs, row);
      writer.show(rows.width);
      writer.scale(batch.inputs, 0, count);
      batch.steps.fill(Math.min(step, perceptron.stepCount));
      layers.forward(batch);
      return batch.scores.slice();
    });
}
