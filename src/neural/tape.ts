import type { Heap } from './heap.ts';
import { type Kernels, padded } from './kernels.ts';
import { addProduct, FLOAT_BYTES, type Matrix, matrixOf, PANEL_LENGTH, transposed } from './matrix.ts';

/** A matrix on a heap. It has a `gradient`, of the same shape, if something is to be learned through it. */
export interface Tensor {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
  readonly gradient?: Float32Array;
}

/** A sparse matrix of `rows` rows: for each i, row to[i] gets weights[i] times the input's row from[i]. */
export interface RowMixture {
  readonly rows: number;
  readonly to: Int32Array;
  readonly from: Int32Array;
  readonly weights: Float32Array;
}

/** `sendMessages` mixes this many bases. */
export const BASES = 4;

const asMatrix = ({ rows, columns }: Tensor, values: Float32Array): Matrix => matrixOf(values, rows, columns);

/**
 * Reverse-mode differentiation. Each operation computes its result at once and notes how to send a gradient
 * back. All its arrays come from the heap, so use a tape inside `heap.borrow`. `edges` is always
 * [edges × 3]: source, target, step.
 */
export class Tape {
  private readonly heap: Heap;
  private readonly kernels: Kernels;
  private readonly panel: Float32Array;
  private readonly steps: (() => void)[] = [];

  constructor(heap: Heap) {
    this.heap = heap;
    this.kernels = heap.kernels;
    this.panel = heap.floats(PANEL_LENGTH);
  }

  /** Adds to every input's gradient, given the slopes of the loss in the values of `output`. */
  backward(output: Tensor, slopes: ArrayLike<number>): void {
    output.gradient?.set(slopes);
    for (const step of this.steps.toReversed()) step();
  }

  /** left · right */
  product(left: Tensor, right: Tensor): Tensor {
    const { kernels, panel } = this;
    const [leftMatrix, rightMatrix] = [asMatrix(left, left.values), asMatrix(right, right.values)];
    const out = this.result(left.rows, right.columns, [left, right], (gradient) => {
      const slopes = asMatrix(out, gradient);
      if (left.gradient) addProduct(kernels, left.gradient, slopes, transposed(rightMatrix), panel);
      if (right.gradient) addProduct(kernels, right.gradient, transposed(leftMatrix), slopes, panel);
    });
    addProduct(kernels, out.values, leftMatrix, rightMatrix, panel);
    return out;
  }

  sum(...terms: Tensor[]): Tensor {
    const add = (to: Float32Array, from: Float32Array): void =>
      this.kernels.addScaled(to.byteOffset, from.byteOffset, 1, padded(to.length));
    const out = this.result(terms[0].rows, terms[0].columns, terms, (gradient) => {
      for (const term of terms) if (term.gradient) add(term.gradient, gradient);
    });
    for (const term of terms) add(out.values, term.values);
    return out;
  }

  relu(input: Tensor): Tensor {
    const gate = (to: Float32Array, from: Float32Array): void =>
      this.kernels.addWherePositive(
        to.byteOffset,
        from.byteOffset,
        input.values.byteOffset,
        padded(to.length),
      );
    const out = this.result(input.rows, input.columns, [input], (gradient) => {
      gate(this.gradientOf(input), gradient);
    });
    gate(out.values, input.values);
    return out;
  }

  /** mixture · input, which picks rows or averages them. */
  mixRows({ rows, to, from, weights }: RowMixture, input: Tensor): Tensor {
    const mix = (out: Float32Array, outRows: Int32Array, values: Float32Array, valueRows: Int32Array): void =>
      this.kernels.addRows(
        out.byteOffset,
        outRows.byteOffset,
        values.byteOffset,
        valueRows.byteOffset,
        weights.byteOffset,
        weights.length,
        input.columns,
      );
    const out = this.result(rows, input.columns, [input], (gradient) => {
      mix(this.gradientOf(input), from, gradient, to);
    });
    mix(out.values, to, input.values, from);
    return out;
  }

  /** [rows × 1]: Wᵀ[parts[0] ⊕ parts[1] ⊕ …] for each row. Row p of `weights` is the piece of W that meets part p. */
  weigh(parts: Tensor[], weights: Tensor): Tensor {
    const { kernels } = this;
    const [{ rows, columns }] = parts;
    const rowOf = (array: Float32Array, row: number): number =>
      array.byteOffset + row * columns * FLOAT_BYTES;
    const out = this.result(rows, 1, [weights, ...parts], (gradient) => {
      const weightGradient = this.gradientOf(weights);
      for (const [index, part] of parts.entries()) {
        const partGradient = this.gradientOf(part);
        for (let row = 0; row < rows; row++) {
          kernels.addScaled(rowOf(partGradient, row), rowOf(weights.values, index), gradient[row], columns);
          kernels.addScaled(rowOf(weightGradient, index), rowOf(part.values, row), gradient[row], columns);
        }
      }
    });
    for (const [index, part] of parts.entries()) {
      for (let row = 0; row < rows; row++) {
        out.values[row] += kernels.dot(rowOf(part.values, row), rowOf(weights.values, index), columns);
      }
    }
    return out;
  }

  /** [edges × 1]: σ(weights · ReLU(bySource[source] + byTarget[target] + byStep[step])). */
  attend(edges: Int32Array, bySource: Tensor, byTarget: Tensor, byStep: Tensor, weights: Tensor): Tensor {
    const count = edges.length / 3;
    const inputs = [bySource, byTarget, byStep, weights];
    const out = this.result(count, 1, inputs, (gradient) => {
      this.kernels.attendBackward(...operands, gradient.byteOffset, ...this.gradientAddresses(inputs));
    });
    const operands = [...addresses([out, ...inputs]), edges.byteOffset, count, weights.columns];
    this.kernels.attend(...operands);
    return out;
  }

  /**
   * For each target, Σ attention[edge] · Σ_b mixtures[step][b] · projected[source][b] over its edges.
   * `projected` is [nodes × (BASES × width)], and `mixtures` is [steps × BASES].
   */
  sendMessages(edges: Int32Array, projected: Tensor, mixtures: Tensor, attention: Tensor): Tensor {
    const width = projected.columns / BASES;
    const inputs = [projected, mixtures, attention];
    const operands = [...addresses(inputs), edges.byteOffset, edges.length / 3, width];
    const out = this.result(projected.rows, width, inputs, (gradient) => {
      this.kernels.sendMessagesBackward(gradient.byteOffset, ...operands, ...this.gradientAddresses(inputs));
    });
    this.kernels.sendMessages(out.values.byteOffset, ...operands);
    return out;
  }

  /** Zeros, with a gradient and a step back if any input has a gradient. */
  private result(
    rows: number,
    columns: number,
    inputs: Tensor[],
    back: (gradient: Float32Array) => void,
  ): Tensor {
    const values = this.heap.floats(rows * columns);
    if (!inputs.some((input) => input.gradient)) return { rows, columns, values, gradient: undefined };
    const gradient = this.heap.floats(values.length);
    this.steps.push(() => back(gradient));
    return { rows, columns, values, gradient };
  }

  /** A constant's gradient goes to scratch space. */
  private gradientOf({ values, gradient }: Tensor): Float32Array {
    return gradient ?? this.heap.floats(values.length);
  }

  private gradientAddresses(tensors: Tensor[]): number[] {
    return tensors.map((tensor) => this.gradientOf(tensor).byteOffset);
  }
}

const addresses = (tensors: Tensor[]): number[] => tensors.map(({ values }) => values.byteOffset);
