/**
 * A sum of complete binary trees. Node n has the children 2n + 1 and 2n + 2, so a row finds its leaf without
 * a branch. A node that is not split has an infinite threshold.
 */
export interface Forest {
  readonly depth: number;
  /** [trees × (2^depth − 1)] */
  readonly columns: Uint16Array;
  /** [trees × (2^depth − 1)]: a row goes right when its value is greater. */
  readonly thresholds: Float32Array;
  /** [trees × 2^depth] */
  readonly leaves: Float32Array;
}

export function treeCount({ depth, leaves }: Forest): number {
  return leaves.length >> depth;
}

export function firstTrees({ depth, columns, thresholds, leaves }: Forest, count: number): Forest {
  const splits = count * (2 ** depth - 1);
  return {
    depth,
    columns: columns.slice(0, splits),
    thresholds: thresholds.slice(0, splits),
    leaves: leaves.slice(0, count << depth),
  };
}

const nodes = new Int32Array(256);

/** Adds the forest's value for each of `rows`, [count × width], to `scores`. */
export function addForest(
  forest: Forest,
  rows: Float32Array,
  width: number,
  scores: Float32Array,
  count: number = scores.length,
): void {
  const { depth, columns, thresholds, leaves } = forest;
  const splits = (1 << depth) - 1;
  const trees = treeCount(forest);
  for (let first = 0; first < count; first += nodes.length) {
    const size = Math.min(nodes.length, count - first);
    for (let tree = 0; tree < trees; tree++) {
      const root = tree * splits;
      nodes.fill(0, 0, size);
      // A level at a time over many rows: their loads are independent, so the processor overlaps them.
      for (let level = 0; level < depth; level++) {
        for (let row = 0, at = first * width; row < size; row++, at += width) {
          const node = nodes[row];
          nodes[row] = 2 * node + 1 + +(rows[at + columns[root + node]] > thresholds[root + node]);
        }
      }
      const firstLeaf = (tree << depth) - splits;
      for (let row = 0; row < size; row++) scores[first + row] += leaves[firstLeaf + nodes[row]];
    }
  }
}
