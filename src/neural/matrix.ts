import type { Kernels } from './kernels.ts';

export const FLOAT_BYTES = 4;
/** The scratch space that `addProduct` needs, in floats. */
export const PANEL_LENGTH = 256 * 8;

/** A view of floats on a `Heap`. The strides are in bytes. */
export interface Matrix {
  readonly address: number;
  readonly rows: number;
  readonly columns: number;
  readonly rowStride: number;
  readonly columnStride: number;
}

/** The first `rows` rows of `values`, stored one after another. */
export function matrixOf(values: Float32Array, rows: number, columns: number): Matrix {
  const rowStride = columns * FLOAT_BYTES;
  return { address: values.byteOffset, rows, columns, rowStride, columnStride: FLOAT_BYTES };
}

export function transposed({ address, rows, columns, rowStride, columnStride }: Matrix): Matrix {
  return { address, rows: columns, columns: rows, rowStride: columnStride, columnStride: rowStride };
}

/** out += left · right, where `right` has a multiple of 8 columns. Each thread needs a `panel` of its own. */
export function addProduct(
  kernels: Kernels,
  out: Float32Array,
  left: Matrix,
  right: Matrix,
  panel: Float32Array,
): void {
  kernels.addProduct(
    out.byteOffset,
    left.address,
    left.rowStride,
    left.columnStride,
    right.address,
    right.rowStride,
    right.columnStride,
    left.rows,
    left.columns,
    right.columns,
    panel.byteOffset,
  );
}
