/** Log-odds as a function of a score: straight between knots, and always rising. */
export interface LogOddsCurve {
  /** Ascending scores. */
  readonly knots: readonly number[];
  readonly logOdds: readonly number[];
  /** By relation: what its facts have on top of the curve. */
  readonly offsets: readonly number[];
}

/** Scored facts, as lists of one length. */
export interface Examples {
  readonly scores: readonly number[];
  /** 1 or 0. */
  readonly labels: readonly number[];
  /** With these, each relation gets an offset. */
  readonly relations?: readonly number[];
  /** How many facts each stands for. A positive one stands for itself. */
  readonly weights?: readonly number[];
}

const SUREST = 7;
const POSITIVES_PER_KNOT = 40;
const MOST_INNER_KNOTS = 8;
/** The price of a bend, in squared log-odds per standard deviation of the positives' scores. */
const STIFFNESS = 1;
/** The prior on a relation's offset is normal, with this precision. */
const OFFSET_PRECISION = 2;
/** Keeps a higher score ahead of a lower one where the examples cannot tell them apart. */
const LEAST_SLOPE = 0.01;
const ROUNDS = 40;
/** No round moves a log-odds further, which keeps Newton's method from overshooting. */
const LONGEST_MOVE = 1.5;

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** For a score that is a log-odds already, but for `shift`. */
export function shiftedCurve(shift: number): LogOddsCurve {
  const knots = [-SUREST, SUREST];
  return { knots: knots.map((logOdds) => logOdds - shift), logOdds: knots, offsets: [] };
}

/** The knot that starts a score's segment, and how far along it the score lies. */
function locate(knots: readonly number[], score: number): [knot: number, along: number] {
  let knot = 0;
  while (knot < knots.length - 2 && score > knots[knot + 1]) knot++;
  return [knot, (score - knots[knot]) / (knots[knot + 1] - knots[knot])];
}

/**
 * Nothing is known of scores outside those seen, so the curve errs low: past the highest it is nearly level,
 * and below the lowest it falls as if scores were log-odds themselves.
 */
export function logOddsAt(
  { knots, logOdds, offsets }: LogOddsCurve,
  score: number,
  relation?: number,
): number {
  const within = Math.min(Math.max(score, knots[0]), knots[knots.length - 1]);
  const [knot, along] = locate(knots, within);
  const beyond = (score - within) * (score < within ? 1 : LEAST_SLOPE);
  return (
    logOdds[knot] + along * (logOdds[knot + 1] - logOdds[knot]) + beyond + (offsets[relation ?? -1] ?? 0)
  );
}

/** Gaussian elimination, which needs no pivoting here: the matrix is positive definite. */
function solve(matrix: number[][], right: number[]): number[] {
  const rows = matrix.map((row, at) => [...row, right[at]]);
  for (const [pivot, pivotRow] of rows.entries()) {
    for (const row of rows.filter((other) => other !== pivotRow)) {
      const factor = row[pivot] / pivotRow[pivot];
      for (let column = pivot; column < row.length; column++) row[column] -= factor * pivotRow[column];
    }
  }
  return rows.map((row, at) => row[rows.length] / row[at]);
}

/** The ends of the range, and quantiles of the positives between, so that each segment has enough of them. */
function placeKnots(scores: ArrayLike<number>, positives: Float64Array, spread: number): number[] {
  const all = Float64Array.from(scores).sort();
  const inner = Math.min(MOST_INNER_KNOTS, Math.floor(positives.length / POSITIVES_PER_KNOT));
  const last = Math.max(all[all.length - 1], all[0] + spread / 10);
  const knots = [all[0]];
  for (let knot = 0; knot < inner; knot++) {
    const score = positives[Math.floor(((knot + 0.5) / (inner + 0.5)) * positives.length)];
    if (Math.min(score - knots[knots.length - 1], last - score) > spread / 20) knots.push(score);
  }
  return [...knots, last];
}

/** Adds the derivatives of STIFFNESS / 2 · Σ (change of slope)², and a trace of ridge. */
function penaliseBends(curve: LogOddsCurve, spread: number, gradient: number[], hessian: number[][]): void {
  const { knots, logOdds } = curve;
  for (let knot = 1; knot < knots.length - 1; knot++) {
    const before = spread / (knots[knot] - knots[knot - 1]);
    const after = spread / (knots[knot + 1] - knots[knot]);
    const weights = [before, -before - after, after];
    const bend = weights.reduce((sum, weight, at) => sum + weight * logOdds[knot - 1 + at], 0);
    for (const [row, weight] of weights.entries()) {
      gradient[knot - 1 + row] += STIFFNESS * bend * weight;
      for (const [column, other] of weights.entries())
        hessian[knot - 1 + row][knot - 1 + column] += STIFFNESS * weight * other;
    }
  }
  for (const [knot, row] of hessian.entries()) row[knot] += 1e-6;
}

/** Penalised logistic regression by Newton's method, on the knots and the relations' offsets in turn. */
export function fitLogOdds({ scores, labels, relations, weights }: Examples): LogOddsCurve {
  const positives = Float64Array.from(scores)
    .filter((_, at) => labels[at])
    .sort();
  const negatives = (weights?.reduce((sum, weight) => sum + weight, 0) ?? scores.length) - positives.length;
  const mean = positives.reduce((sum, score) => sum + score) / positives.length;
  const spread =
    Math.sqrt(positives.reduce((sum, score) => sum + (score - mean) ** 2, 0) / positives.length) || 1;
  const knots = placeKnots(scores, positives, spread);
  const relationCount = relations?.reduce((most, id) => Math.max(most, id + 1), 0) ?? 0;
  const segments = Int32Array.from(scores, (score) => locate(knots, score)[0]);
  const alongs = Float64Array.from(scores, (score) => locate(knots, score)[1]);
  const logOdds = knots.map(() => Math.log((positives.length + 1) / (negatives + 1)));
  const offsets = new Array<number>(relationCount).fill(0);
  const curve = { knots, logOdds, offsets };
  // Platt's targets keep the curve finite when the scores separate the labels.
  const targets = [1 / (negatives + 2), (positives.length + 1) / (positives.length + 2)];
  const eachExample = (take: (at: number, error: number, curvature: number) => void): void => {
    for (let at = 0; at < scores.length; at++) {
      const knot = segments[at];
      const onCurve = logOdds[knot] + alongs[at] * (logOdds[knot + 1] - logOdds[knot]);
      const chance = sigmoid(onCurve + (relations ? offsets[relations[at]] : 0));
      const weight = weights ? weights[at] : 1;
      take(at, weight * (chance - targets[labels[at]]), weight * chance * (1 - chance));
    }
  };
  const move = (values: number[], steps: number[]): number => {
    const longest = steps.reduce((most, step) => Math.max(most, Math.abs(step)), 0);
    for (const [at, step] of steps.entries()) values[at] -= step / Math.max(1, longest / LONGEST_MOVE);
    return longest;
  };
  const moveKnots = (): number => {
    const gradient = knots.map(() => 0);
    const hessian = knots.map(() => knots.map(() => 0));
    eachExample((at, error, curvature) => {
      const knot = segments[at];
      const along = alongs[at];
      gradient[knot] += error * (1 - along);
      gradient[knot + 1] += error * along;
      hessian[knot][knot] += curvature * (1 - along) ** 2;
      hessian[knot + 1][knot + 1] += curvature * along ** 2;
      hessian[knot][knot + 1] += curvature * along * (1 - along);
      hessian[knot + 1][knot] += curvature * along * (1 - along);
    });
    penaliseBends(curve, spread, gradient, hessian);
    return move(logOdds, solve(hessian, gradient));
  };
  const moveOffsets = (ids: ArrayLike<number>): number => {
    const gradient = offsets.map((offset) => OFFSET_PRECISION * offset);
    const curvatures = offsets.map(() => OFFSET_PRECISION);
    eachExample((at, error, curvature) => {
      gradient[ids[at]] += error;
      curvatures[ids[at]] += curvature;
    });
    return move(
      offsets,
      gradient.map((slope, relation) => slope / curvatures[relation]),
    );
  };
  for (let round = 0; round < ROUNDS; round++) {
    if (moveKnots() + (relations ? moveOffsets(relations) : 0) < 1e-3) break;
  }
  // The outer knots rest on the fewest examples, so they give way to the middle one.
  const middle = knots.length >> 1;
  const leastRise = (knot: number): number => LEAST_SLOPE * (knots[knot + 1] - knots[knot]);
  for (let knot = middle; knot < knots.length - 1; knot++) {
    logOdds[knot + 1] = Math.max(logOdds[knot + 1], logOdds[knot] + leastRise(knot));
  }
  for (let knot = middle - 1; knot >= 0; knot--) {
    logOdds[knot] = Math.min(logOdds[knot], logOdds[knot + 1] - leastRise(knot));
  }
  return curve;
}
