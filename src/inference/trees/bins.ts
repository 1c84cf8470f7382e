export const BINS = 64;
const SAMPLED_ROWS = 20_000;

/** A table whose values are replaced by the number of their quantile. */
export interface BinnedTable {
  readonly rowCount: number;
  readonly width: number;
  /** [rows × width]: how many of its column's edges each value exceeds. */
  readonly bins: Uint8Array;
  /** Per column, fewer than `BINS` rising edges. */
  readonly edges: readonly Float32Array[];
}

/** `rows` is [rows × width]. */
export function binTable(rows: Float32Array, width: number): BinnedTable {
  const rowCount = rows.length / width;
  const edges = Array.from({ length: width }, (_, column) => edgesOf(rows, width, column));
  const padded = new Float32Array(width * BINS).fill(Number.POSITIVE_INFINITY);
  for (const [column, own] of edges.entries()) padded.set(own, column * BINS);
  const bins = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; ) {
    for (let first = 0; first < padded.length; first += BINS, at++) {
      let bin = 0;
      for (let half = BINS >> 1; half > 0; half >>= 1)
        bin += half * +(rows[at] > padded[first + bin + half - 1]);
      bins[at] = bin;
    }
  }
  return { rowCount, width, bins, edges };
}

/** Strong evidence is rare and decides the ranking, so the quantiles crowd towards a column's top. */
function edgesOf(rows: Float32Array, width: number, column: number): Float32Array {
  const rowCount = rows.length / width;
  const size = Math.min(rowCount, SAMPLED_ROWS);
  const sample = new Float32Array(size)
    .map((_, index) => rows[Math.floor((index * rowCount) / size) * width + column])
    .sort();
  const start = sample.lastIndexOf(sample[0]);
  const edges = new Set<number>();
  for (let bin = 0; bin < BINS - 1; bin++) {
    const quantile = 1 - (1 - bin / (BINS - 1)) ** 1.7;
    const value = sample[start + Math.floor(quantile * (size - start))];
    if (value < sample[size - 1]) edges.add(value);
  }
  return Float32Array.from(edges);
}
