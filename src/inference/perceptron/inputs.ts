import type { Random } from '../../core/random.ts';
import { mean, scatter } from '../../diversity/statistics.ts';
import type { Heap } from '../../neural/heap.ts';
import { padded } from '../../neural/kernels.ts';
import { FLOAT_BYTES } from '../../neural/matrix.ts';

/** Candidates described by numbers. */
export interface Rows {
  /** [rows × width], with or without room to spare. */
  readonly values: Float32Array;
  readonly width: number;
}

/**
 * Evidence spans orders of magnitude. An input is gain · sign(x) · log₂(1 + |x| / unit) − shift, which is near
 * linear below the column's unit, logarithmic above it, and has mean 0 and variance 1.
 */
export interface InputScales {
  /** [columns]: 1 / unit */
  readonly stretches: Float32Array;
  readonly gains: Float32Array;
  readonly shifts: Float32Array;
  /** The largest magnitude met in learning. Nothing was learned about what lies beyond. */
  readonly ceilings: Float32Array;
}

const SAMPLED_ROWS = 4000;
/** The unit is this quantile of a column's magnitudes, zeros aside. */
const UNIT_QUANTILE = 0.3;
/** A column that hardly varied is not blown up. */
const LEAST_SPREAD = 0.3;

const float = new Float32Array(1);
const bits = new Int32Array(float.buffer);

/** A float's bits are its base-2 logarithm, exact at powers of two and straight between them. As in `squashRows`. */
function squash(value: number, stretch: number, ceiling: number): number {
  float[0] = 1 + stretch * Math.min(Math.abs(value), ceiling);
  const logarithm = bits[0] * 2 ** -23 - 127;
  return value < 0 ? -logarithm : logarithm;
}

/** A row's inputs are its columns, whether it has all of them, a constant 1, and padding. */
export const inputWidth = ({ gains }: InputScales): number => padded(gains.length + 2);

/** The tables may differ in width; a narrower one lacks the last columns. */
export function fitScales(tables: readonly Rows[], random: Random): InputScales {
  const columns = tables.reduce((most, { width }) => Math.max(most, width), 0);
  const [stretches, gains, shifts, ceilings] = Array.from({ length: 4 }, () => new Float32Array(columns));
  for (const { values, width } of tables) {
    for (let start = 0; start < values.length; start += width) {
      for (let column = 0; column < width; column++) {
        const magnitude = Math.abs(values[start + column]);
        if (magnitude > ceilings[column]) ceilings[column] = magnitude;
      }
    }
  }
  const rows = Array.from({ length: Math.min(SAMPLED_ROWS, 3 * tables.length) }, () => {
    const { values, width } = tables[random.below(tables.length)];
    const start = random.below(values.length / width) * width;
    return values.subarray(start, start + width);
  });
  for (let column = 0; column < columns; column++) {
    const sample: number[] = [];
    for (const row of rows) if (column < row.length) sample.push(row[column]);
    const magnitudes = new Float32Array(sample.map(Math.abs).filter((value) => value > 1e-12)).sort();
    const unit =
      magnitudes[Math.floor(UNIT_QUANTILE * magnitudes.length)] ?? Math.max(1e-12, ceilings[column] / 2);
    const squashed = sample.map((value) => squash(value, 1 / unit, ceilings[column]));
    if (squashed.length === 0) continue;
    stretches[column] = 1 / unit;
    gains[column] = 1 / Math.max(LEAST_SPREAD, Math.sqrt(scatter(squashed) / squashed.length));
    shifts[column] = mean(squashed) * gains[column];
  }
  return { stretches, gains, shifts, ceilings };
}

/** Turns rows into inputs, [rows × inputWidth] on a heap: `copy` the rows, choose what to `show`, and `scale` them. */
export class InputWriter {
  private readonly heap: Heap;
  private readonly scales: InputScales;
  private readonly width: number;
  /** Padded to the width. An input with no gain is a constant, minus its shift. */
  private readonly shown: InputScales;

  constructor(heap: Heap, scales: InputScales) {
    this.heap = heap;
    this.scales = scales;
    this.width = inputWidth(scales);
    const [stretches, gains, shifts, ceilings] = Array.from({ length: 4 }, () => heap.floats(this.width));
    stretches.set(scales.stretches);
    ceilings.set(scales.ceilings);
    this.shown = { stretches, gains, shifts, ceilings };
  }

  copy({ values, width }: Rows, row: number, inputs: Float32Array, place: number): void {
    const end = row * width + Math.min(width, this.width);
    for (let from = row * width, to = place * this.width; from < end; ) inputs[to++] = values[from++];
  }

  /** From now on, the inputs of all but the first `columns` are 0. */
  show(columns: number): void {
    const { scales, shown } = this;
    const all = scales.gains.length;
    for (let column = 0; column < all; column++) {
      shown.gains[column] = column < columns ? scales.gains[column] : 0;
      shown.shifts[column] = column < columns ? scales.shifts[column] : 0;
    }
    shown.shifts[all] = columns >= all ? -1 : 0;
    shown.shifts[all + 1] = -1;
  }

  /** Until the next `show`, this column's input is 0 too. */
  hide(column: number): void {
    this.shown.gains[column] = 0;
    this.shown.shifts[column] = 0;
  }

  scale(inputs: Float32Array, first: number, count: number): void {
    const { stretches, ceilings, gains, shifts } = this.shown;
    this.heap.kernels.squashRows(
      inputs.byteOffset + first * this.width * FLOAT_BYTES,
      stretches.byteOffset,
      ceilings.byteOffset,
      gains.byteOffset,
      shifts.byteOffset,
      count,
      this.width,
    );
  }
}
