type Values = Float64Array | readonly number[];

export function mean(values: Values): number {
  let sum = 0;
  for (const value of values) sum += value;
  return sum / values.length;
}

/** The sum of squared deviations from the mean. */
export function scatter(values: Values): number {
  const centre = mean(values);
  let sum = 0;
  for (const value of values) sum += (value - centre) ** 2;
  return sum;
}

/** Interpolates between order statistics, as R and NumPy do by default. */
export function quantile(sorted: Values, share: number): number {
  const position = (sorted.length - 1) * share;
  const below = sorted[Math.floor(position)];
  return below + (sorted[Math.ceil(position)] - below) * (position % 1);
}

/** Ranks from 1; equal values share their mean rank. */
function ranks(values: Values): Float64Array {
  const order = Uint32Array.from(values, (_, index) => index).sort((a, b) => values[a] - values[b]);
  const ranked = new Float64Array(values.length);
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    for (let at = start; at < end; at++) ranked[order[at]] = (start + end + 1) / 2;
  }
  return ranked;
}

/** Spearman's rank correlation; NaN if either side is constant. */
export function rankCorrelation(first: Values, second: Values): number {
  const [a, b] = [ranks(first), ranks(second)];
  const centre = (a.length + 1) / 2;
  const products = a.reduce((sum, rank, index) => sum + (rank - centre) * (b[index] - centre), 0);
  return products / Math.sqrt(scatter(a) * scatter(b));
}

/** The difference of means in pooled standard deviations, times 1 − 3 / (4·df − 1) for small samples. */
export function hedgesG(values: Values, baseline: Values): number {
  const freedom = values.length + baseline.length - 2;
  const deviation = Math.sqrt((scatter(values) + scatter(baseline)) / freedom);
  return ((mean(values) - mean(baseline)) / deviation) * (1 - 3 / (4 * freedom - 1));
}

/** P(value > baseline) − P(value < baseline) over all pairs. Both are sorted. */
export function cliffsDelta(values: Values, baseline: Values): number {
  let balance = 0;
  let below = 0;
  let notAbove = 0;
  for (const value of values) {
    while (below < baseline.length && baseline[below] < value) below++;
    while (notAbove < baseline.length && baseline[notAbove] <= value) notAbove++;
    balance += below - (baseline.length - notAbove);
  }
  return balance / (values.length * baseline.length);
}
