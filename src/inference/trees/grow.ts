import { BINS, type BinnedTable } from './bins.ts';

/** Whether a score may only rise (1) or only fall (-1) with a column. */
export type Trend = -1 | 0 | 1;

export interface TreeShape {
  readonly depth: number;
  /** One for each column. */
  readonly trends: readonly Trend[];
  /** Added to a leaf's curvature, which shrinks the leaves that few rows support. */
  readonly ridge: number;
}

/** The rows that one tree is grown on, with the loss's derivatives by their scores. */
export interface Sample {
  readonly rows: Int32Array;
  /** [all rows] */
  readonly gradients: Float32Array;
  /** [all rows] */
  readonly curvatures: Float32Array;
  readonly columns: Int32Array;
}

/** Laid out as one tree of a `Forest`. A row goes right when its bin is greater than the node's. */
export interface Tree {
  readonly columns: Uint16Array;
  readonly bins: Uint8Array;
  readonly leaves: Float32Array;
}

interface Branch {
  readonly node: number;
  readonly rows: Int32Array;
  readonly value: number;
  /** The bounds that keep the tree monotone. */
  readonly low: number;
  readonly high: number;
}

interface Split {
  readonly column: number;
  readonly bin: number;
  readonly left: number;
  readonly right: number;
}

const LEAST_CURVATURE = 1;

/** Grows the tree of Newton steps that lowers the loss most, greedily, from histograms. */
export function growTree(table: BinnedTable, sample: Sample, shape: TreeShape): Tree {
  const splits = 2 ** shape.depth - 1;
  const tree: Tree = {
    columns: new Uint16Array(splits),
    bins: new Uint8Array(splits).fill(BINS),
    leaves: new Float32Array(splits + 1),
  };

  const grow = (branch: Branch, histogram: Float64Array | undefined): void => {
    const { node, rows, low, high } = branch;
    if (node >= splits) {
      tree.leaves[node - splits] = branch.value;
      return;
    }
    const split = histogram && bestSplit(histogram, sample.columns, branch, shape);
    if (!histogram || !split) {
      grow({ ...branch, node: 2 * node + 1 }, undefined);
      return;
    }
    tree.columns[node] = split.column;
    tree.bins[node] = split.bin;
    const cut = partition(table, rows, split);
    const trend = shape.trends[split.column];
    const middle = (split.left + split.right) / 2;
    const children: Branch[] = [split.left, split.right].map((value, side) => ({
      node: 2 * node + 1 + side,
      rows: side === 0 ? rows.subarray(0, cut) : rows.subarray(cut),
      value,
      low: trend === (side === 0 ? -1 : 1) ? middle : low,
      high: trend === (side === 0 ? 1 : -1) ? middle : high,
    }));
    const [smaller, larger] = children.sort((a, b) => a.rows.length - b.rows.length);
    const counted = smaller.node < splits ? histogramOf(table, sample, smaller.rows) : undefined;
    if (counted) for (let at = 0; at < counted.length; at++) histogram[at] -= counted[at];
    grow(smaller, counted);
    grow(larger, histogram);
  };

  const { rows } = sample;
  grow(
    { node: 0, rows, value: 0, low: Number.NEGATIVE_INFINITY, high: Number.POSITIVE_INFINITY },
    histogramOf(table, sample, rows),
  );
  return tree;
}

/** [sampled columns × BINS × 2]: the sums of gradients and of curvatures. */
function histogramOf({ bins, width }: BinnedTable, sample: Sample, rows: Int32Array): Float64Array {
  const { columns, gradients, curvatures } = sample;
  const histogram = new Float64Array(columns.length * BINS * 2);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    const start = row * width;
    const gradient = gradients[row];
    const curvature = curvatures[row];
    for (let slot = 0; slot < columns.length; slot++) {
      const at = (slot * BINS + bins[start + columns[slot]]) << 1;
      histogram[at] += gradient;
      histogram[at + 1] += curvature;
    }
  }
  return histogram;
}

function bestSplit(
  histogram: Float64Array,
  columns: Int32Array,
  { low, high }: Branch,
  { ridge, trends }: TreeShape,
): Split | undefined {
  const step = (gradient: number, curvature: number): number =>
    Math.min(high, Math.max(low, -gradient / (curvature + ridge)));
  const gain = (gradient: number, curvature: number, value: number): number =>
    -value * (2 * gradient + (curvature + ridge) * value);
  let gradient = 0;
  let curvature = 0;
  for (let bin = 0; bin < BINS; bin++) {
    gradient += histogram[2 * bin];
    curvature += histogram[2 * bin + 1];
  }
  let best: Split | undefined;
  let bestGain = gain(gradient, curvature, step(gradient, curvature)) + 1e-6;
  for (let slot = 0; slot < columns.length; slot++) {
    const trend = trends[columns[slot]];
    let leftGradient = 0;
    let leftCurvature = 0;
    for (let bin = 0, at = slot * BINS * 2; bin < BINS - 1; bin++, at += 2) {
      leftGradient += histogram[at];
      leftCurvature += histogram[at + 1];
      if (curvature - leftCurvature < LEAST_CURVATURE) break;
      if (leftCurvature < LEAST_CURVATURE || histogram[at + 1] === 0) continue;
      const left = step(leftGradient, leftCurvature);
      const right = step(gradient - leftGradient, curvature - leftCurvature);
      const total =
        gain(leftGradient, leftCurvature, left) +
        gain(gradient - leftGradient, curvature - leftCurvature, right);
      if (total <= bestGain || trend * (right - left) < 0) continue;
      bestGain = total;
      best = { column: columns[slot], bin, left, right };
    }
  }
  return best;
}

/** Moves the rows that go left to the front, and counts them. */
function partition({ bins, width }: BinnedTable, rows: Int32Array, { column, bin }: Split): number {
  let cut = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    rows[index] = rows[cut];
    rows[cut] = row;
    cut += +(bins[row * width + column] <= bin);
  }
  return cut;
}
