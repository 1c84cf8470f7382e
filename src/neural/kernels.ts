import { instantiate } from '../core/wasm.ts';
import { WASM } from './wasm.generated.ts';

/** The `byteOffset` of an array on a `Heap`. */
type Address = number;

/** The SIMD routines of `assembly/`. Every length and width counts floats, and is a multiple of 8. */
export interface Kernels {
  /** See `addProduct` in matrix.ts. */
  addProduct(
    out: Address,
    left: Address,
    leftRowStride: number,
    leftColumnStride: number,
    right: Address,
    rightRowStride: number,
    rightColumnStride: number,
    rows: number,
    depth: number,
    columns: number,
    panel: Address,
  ): void;
  /** On shared memory this is several times faster than `fill(0)`. */
  clear(out: Address, length: number): void;
  copy(out: Address, vector: Address, length: number): void;
  dot(left: Address, right: Address, length: number): number;
  /** out[row] = matrix[row] · vector, for any number of rows. */
  dotRows(out: Address, matrix: Address, vector: Address, rows: number, width: number): void;
  addScaled(out: Address, vector: Address, scale: number, length: number): void;
  largest(values: Address, length: number): number;
  /** Replaces each value by e^(value − shift), and returns their sum. */
  exponentiate(values: Address, shift: number, length: number): number;
  /**
   * Rounds each value under `grain` to 0 or to `grain`, without bias if `start` is uniform in [0, grain). Moves the
   * values that are left to the front, writes where they stood to `places`, and returns how many they are.
   */
  thin(values: Address, places: Address, grain: number, start: number, length: number): number;
  /** out += left ∘ right, or left ∘ conjugate(right) when `sign` is −1. Real parts first, then imaginary. */
  addComplexProduct(out: Address, left: Address, right: Address, sign: 1 | -1, width: number): void;
  /** out += the gradient of weight · Σ|z|³, over the complex numbers z of `vector`. */
  addCubedNormGradient(out: Address, vector: Address, weight: number, width: number): void;
  /** `squares` sums the squared gradients so far, and must start above zero. Leaves `gradient` zeroed. */
  adagrad(weights: Address, squares: Address, gradient: Address, rate: number, length: number): void;
  /** See `Adam`. */
  adam(
    weights: Address,
    means: Address,
    squares: Address,
    gradient: Address,
    meanMemory: number,
    squareMemory: number,
    rate: number,
    shrink: number,
    length: number,
  ): void;
  /** out[outRows[i]] += weights[i] · values[valueRows[i]], for any `count` of i. */
  addRows(
    out: Address,
    outRows: Address,
    values: Address,
    valueRows: Address,
    weights: Address,
    count: number,
    width: number,
  ): void;
  /** out += values, where `gates` is above zero. */
  addWherePositive(out: Address, values: Address, gates: Address, length: number): void;
  /** Turns each of `rows` rows of values into inputs, in place. See `InputScales`. */
  squashRows(
    values: Address,
    stretches: Address,
    ceilings: Address,
    gains: Address,
    shifts: Address,
    rows: number,
    width: number,
  ): void;
  /** hidden[row] = ReLU(hidden[row] + byStep[steps[row]]), and scores[row] = hidden[row] · last. */
  readHidden(
    scores: Address,
    hidden: Address,
    steps: Address,
    byStep: Address,
    last: Address,
    rows: number,
    width: number,
  ): void;
  /** Given the scores' slopes, adds to the two gradients, and replaces `hidden` by the gradient of what it was at first. */
  readHiddenBackward(
    slopes: Address,
    hidden: Address,
    steps: Address,
    byStepGradient: Address,
    last: Address,
    lastGradient: Address,
    rows: number,
    width: number,
  ): void;
  /** These four serve the `Tape` methods of their names; assembly/edges.ts lists their operands. */
  attend(...operands: number[]): void;
  attendBackward(...operands: number[]): void;
  sendMessages(...operands: number[]): void;
  sendMessagesBackward(...operands: number[]): void;
}

/** The kernels keep no state, so threads may share one memory. */
export const kernelsOn = (memory: WebAssembly.Memory): Kernels => instantiate(WASM, { env: { memory } });

/** The least length that the kernels accept and that holds `length` numbers. */
export const padded = (length: number): number => Math.ceil(length / 8) * 8;
