import { breathe } from '../../core/executor.ts';
import { Random } from '../../core/random.ts';
import { BINS, type BinnedTable, binTable } from './bins.ts';
import { type Forest, firstTrees } from './forest.ts';
import { growTree, type Tree, type TreeShape } from './grow.ts';

/**
 * Writes the first and second derivatives by each row's score, both zero for the rows that are held out, and
 * returns the loss on those.
 */
export type Loss = (scores: Float32Array, gradients: Float32Array, curvatures: Float32Array) => number;

export interface Boosting extends TreeShape {
  readonly trees: number;
  readonly learningRate: number;
  /** The share of the columns that each tree may use. */
  readonly columnShare: number;
  /** About how many rows each tree is grown on. */
  readonly sampledRows: number;
  /** Boosting ends when this many trees in a row have not lowered the held-out loss. */
  readonly patience: number;
  readonly seed: number;
  /** Told of each tree. Boosting ends, with the best forest so far, when it returns false. */
  readonly proceed?: (treesGrown: number) => boolean;
}

/** Fits a forest to `rows`, [rows × width], as a correction to `startingScores`. */
export async function boost(
  rows: Float32Array,
  startingScores: Float32Array,
  loss: Loss,
  boosting: Boosting,
): Promise<Forest> {
  const { depth, trees, trends } = boosting;
  const table = binTable(rows, trends.length);
  const splits = 2 ** depth - 1;
  const forest: Forest = {
    depth,
    columns: new Uint16Array(trees * splits),
    thresholds: new Float32Array(trees * splits),
    leaves: new Float32Array(trees << depth),
  };
  const random = new Random(boosting.seed);
  const scores = startingScores.slice();
  const gradients = new Float32Array(table.rowCount);
  const curvatures = new Float32Array(table.rowCount);
  const varying = Int32Array.from(trends.keys()).filter((column) => table.edges[column].length > 0);
  let best = { count: 0, loss: loss(scores, gradients, curvatures) };

  for (let count = 0; count < Math.min(trees, best.count + boosting.patience); count++) {
    const sample = {
      rows: sampleRows(gradients, curvatures, boosting.sampledRows, random),
      columns: random
        .shuffle(varying)
        .slice(0, Math.ceil(varying.length * boosting.columnShare))
        .sort(),
      gradients,
      curvatures,
    };
    const tree = growTree(table, sample, boosting);
    for (let leaf = 0; leaf <= splits; leaf++) tree.leaves[leaf] *= boosting.learningRate;
    addTree(tree, depth, table, scores);
    forest.columns.set(tree.columns, count * splits);
    forest.leaves.set(tree.leaves, count << depth);
    for (const [node, bin] of tree.bins.entries()) {
      forest.thresholds[count * splits + node] =
        bin === BINS ? Number.POSITIVE_INFINITY : table.edges[tree.columns[node]][bin];
    }
    const heldOut = loss(scores, gradients, curvatures);
    if (heldOut <= best.loss) best = { count: count + 1, loss: heldOut };
    await breathe();
    if (boosting.proceed?.(count + 1) === false) break;
  }
  return firstTrees(forest, best.count);
}

/**
 * Most candidates are plainly wrong and teach nothing. Each row is kept with a chance in proportion to its
 * derivatives, which are divided by that chance so that every sum stays unbiased.
 */
function sampleRows(
  gradients: Float32Array,
  curvatures: Float32Array,
  wanted: number,
  random: Random,
): Int32Array {
  let total = 0;
  for (let row = 0; row < gradients.length; row++) total += Math.abs(gradients[row]);
  const rows = new Int32Array(Math.min(gradients.length, wanted + 2));
  const scale = wanted / total;
  let count = 0;
  let due = random.next();
  for (let row = 0; row < gradients.length; row++) {
    const chance = Math.min(1, Math.abs(gradients[row]) * scale);
    due -= chance;
    if (!(due < 0)) continue;
    due += 1;
    gradients[row] /= chance;
    curvatures[row] /= chance;
    rows[count++] = row;
  }
  return rows.subarray(0, count);
}

function addTree(
  tree: Tree,
  depth: number,
  { bins, width, rowCount }: BinnedTable,
  scores: Float32Array,
): void {
  const { columns, bins: cuts, leaves } = tree;
  for (let row = 0, at = 0; row < rowCount; row++, at += width) {
    let node = 0;
    for (let level = 0; level < depth; level++)
      node = 2 * node + 1 + +(bins[at + columns[node]] > cuts[node]);
    scores[row] += leaves[node - cuts.length];
  }
}
