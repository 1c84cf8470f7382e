import { addAt, FLOAT, plusProduct, VECTOR } from './lanes';

/** A panel is 8 columns of the right matrix, this many rows deep, copied together to stay in the first cache. */
const PANEL_DEPTH: usize = 256;
const PANEL_ROW: usize = 2 * VECTOR;
/** Rows of the left matrix that meet each panel before the next rows do; they stay in the second cache. */
const BLOCK_ROWS: usize = 256;

function fillPanel(panel: usize, right: usize, rowStride: usize, columnStride: usize, depth: usize): void {
  for (let row: usize = 0; row < depth; row++) {
    const from = right + row * rowStride;
    const to = panel + row * PANEL_ROW;
    if (columnStride === FLOAT) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, VECTOR), VECTOR);
    } else {
      for (let column: usize = 0; column < 8; column++) {
        store<f32>(to + column * FLOAT, load<f32>(from + column * columnStride));
      }
    }
  }
}

/** Four rows by eight columns: eight sums, which with their operands fill the sixteen vector registers. */
function addTile(
  out: usize,
  outStride: usize,
  left: usize,
  rowStride: usize,
  columnStride: usize,
  panel: usize,
  panelEnd: usize,
): void {
  let low0 = f32x4.splat(0);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = low0;
  let high1 = low0;
  let high2 = low0;
  let high3 = low0;
  const twoRows = 2 * rowStride;
  const threeRows = 3 * rowStride;
  let from = left;
  let at = panel;
  do {
    const low = v128.load(at);
    const high = v128.load(at, VECTOR);
    let factor = v128.load32_splat(from);
    low0 = plusProduct(low0, factor, low);
    high0 = plusProduct(high0, factor, high);
    factor = v128.load32_splat(from + rowStride);
    low1 = plusProduct(low1, factor, low);
    high1 = plusProduct(high1, factor, high);
    factor = v128.load32_splat(from + twoRows);
    low2 = plusProduct(low2, factor, low);
    high2 = plusProduct(high2, factor, high);
    factor = v128.load32_splat(from + threeRows);
    low3 = plusProduct(low3, factor, low);
    high3 = plusProduct(high3, factor, high);
    from += columnStride;
    at += PANEL_ROW;
  } while (at < panelEnd);
  addEight(out, low0, high0);
  addEight(out + outStride, low1, high1);
  addEight(out + 2 * outStride, low2, high2);
  addEight(out + 3 * outStride, low3, high3);
}

/** Sums in the same order as `addTile`, so that a row's result does not depend on where the row stands. */
function addRow(out: usize, left: usize, columnStride: usize, panel: usize, panelEnd: usize): void {
  let low = f32x4.splat(0);
  let high = low;
  for (let at = panel, from = left; at < panelEnd; at += PANEL_ROW, from += columnStride) {
    const factor = v128.load32_splat(from);
    low = plusProduct(low, factor, v128.load(at));
    high = plusProduct(high, factor, v128.load(at, VECTOR));
  }
  addEight(out, low, high);
}

function addEight(out: usize, low: v128, high: v128): void {
  addAt(out, low);
  addAt(out + VECTOR, high);
}

/** out += left · right. Strides are in bytes; swapping a matrix's two strides transposes it. */
export function addProduct(
  out: usize,
  left: usize,
  leftRowStride: usize,
  leftColumnStride: usize,
  right: usize,
  rightRowStride: usize,
  rightColumnStride: usize,
  rows: usize,
  depth: usize,
  columns: usize,
  panel: usize,
): void {
  const outStride = columns * FLOAT;
  for (let inner: usize = 0; inner < depth; inner += PANEL_DEPTH) {
    const panelDepth = min(PANEL_DEPTH, depth - inner);
    const panelEnd = panel + panelDepth * PANEL_ROW;
    for (let block: usize = 0; block < rows; block += BLOCK_ROWS) {
      const blockEnd = min(rows, block + BLOCK_ROWS);
      for (let column: usize = 0; column < columns; column += 8) {
        const corner = right + inner * rightRowStride + column * rightColumnStride;
        fillPanel(panel, corner, rightRowStride, rightColumnStride, panelDepth);
        for (let row = block; row < blockEnd; ) {
          const to = out + row * outStride + column * FLOAT;
          const from = left + row * leftRowStride + inner * leftColumnStride;
          if (row + 4 <= blockEnd) {
            addTile(to, outStride, from, leftRowStride, leftColumnStride, panel, panelEnd);
            row += 4;
          } else {
            addRow(to, from, leftColumnStride, panel, panelEnd);
            row += 1;
          }
        }
      }
    }
  }
}
