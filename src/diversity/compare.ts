import { LimitError, UsageError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { unknownName } from '../core/nearest.ts';
import { requireList } from '../core/options.ts';
import { Random } from '../core/random.ts';
import { cliffsDelta, hedgesG, mean, quantile, rankCorrelation, scatter } from './statistics.ts';

/** One text's score. */
export interface Observation {
  readonly group: string;
  /** Null for a text without a score. */
  readonly value: number | null;
  /** The text's length, in nouns. */
  readonly length: number;
  /** Texts of one unit, such as a participant, are resampled together. Without one, a text is its own unit. */
  readonly unit?: string;
}

/** The options of `compareGroups`. */
export interface CompareOptions {
  /** The group that the others are measured against. By default, the first. */
  readonly baseline?: string;
  readonly seed?: number;
}

/** A 95% percentile bootstrap interval. */
export type Interval = [low: number, high: number];

/** A statistic that the group is too small for is null. */
export interface GroupSummary {
  readonly group: string;
  /** Texts with a score. */
  readonly count: number;
  readonly unscored: number;
  readonly units: number;
  readonly mean: number | null;
  readonly interval: Interval | null;
  readonly standardDeviation: number | null;
  readonly min: number | null;
  readonly lowerQuartile: number | null;
  readonly median: number | null;
  readonly upperQuartile: number | null;
  readonly max: number | null;
  readonly baseline: string;
  /** This group's mean less the baseline's. Like the three after it, null for the baseline itself. */
  readonly difference: number | null;
  readonly differenceInterval: Interval | null;
  /** Hedges' g. */
  readonly effectSize: number | null;
  readonly cliffsDelta: number | null;
  /** Spearman's correlation of the score with the number of nouns. */
  readonly lengthCorrelation: number | null;
}

interface Group {
  readonly values: number[];
  readonly lengths: number[];
  readonly units: number[];
  unscored: number;
}

const RESAMPLES = 2000;
/** More units than this are dealt into this many lots, which are as independent as the units in them. */
const MOST_LOTS = 5000;

const defined = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** Each group's distribution, and how far it lies from the baseline's. Groups keep their order of appearance. */
export function compareGroups(
  observations: Iterable<Observation>,
  options: CompareOptions = {},
): GroupSummary[] {
  const { groups, unitCount } = gather(requireList('observations', observations));
  const names = [...groups.keys()];
  if (names.length === 0) return [];
  const { baseline = names[0], seed = 1 } = options;
  if (!groups.has(baseline)) throw new UsageError(unknownName('baseline group', baseline, names));

  const samples = [...groups.values()];
  const means = resampledMeans(samples, unitCount, new Random(seed));
  const sorted = samples.map(({ values }) => Float64Array.from(values).sort());
  const units = samples.map((group) => new Set(group.units).size);
  const base = names.indexOf(baseline);

  return samples.map((group, index) => {
    const values = sorted[index];
    const contrast = (value: number): number | null => (index === base ? null : defined(value));
    const differences = means[index].map((value, resample) => value - means[base][resample]);
    return {
      group: names[index],
      count: values.length,
      unscored: group.unscored,
      units: units[index],
      mean: defined(mean(values)),
      interval: units[index] > 1 ? intervalOf(means[index]) : null,
      standardDeviation: values.length > 1 ? Math.sqrt(scatter(values) / (values.length - 1)) : null,
      min: defined(quantile(values, 0)),
      lowerQuartile: defined(quantile(values, 0.25)),
      median: defined(quantile(values, 0.5)),
      upperQuartile: defined(quantile(values, 0.75)),
      max: defined(quantile(values, 1)),
      baseline,
      difference: contrast(mean(values) - mean(sorted[base])),
      differenceInterval:
        index !== base && Math.min(units[index], units[base]) > 1 ? intervalOf(differences) : null,
      effectSize: contrast(hedgesG(values, sorted[base])),
      cliffsDelta: contrast(cliffsDelta(values, sorted[base])),
      lengthCorrelation: values.length > 2 ? defined(rankCorrelation(group.values, group.lengths)) : null,
    };
  });
}

function gather(observations: Iterable<Observation>): { groups: Map<string, Group>; unitCount: number } {
  const groups = new Map<string, Group>();
  const unitIds = new Map<string, number>();
  let unitCount = 0;
  for (const { group: name, value, length, unit } of observations) {
    const group = groups.get(name) ?? { values: [], lengths: [], units: [], unscored: 0 };
    if (groups.set(name, group).size > LIMITS.groups) {
      throw new LimitError(
        `more groups than the limit of ${LIMITS.groups}. Group by a field with fewer values.`,
      );
    }
    if (value === null) {
      group.unscored++;
      continue;
    }
    if (!Number.isFinite(value)) {
      throw new UsageError(`an observation's value must be a number or null, not ${JSON.stringify(value)}.`);
    }
    if (unit !== undefined && !unitIds.has(unit)) unitIds.set(unit, unitCount++);
    group.values.push(value);
    group.lengths.push(length);
    group.units.push(unit === undefined ? unitCount++ : (unitIds.get(unit) as number));
  }
  return { groups, unitCount };
}

/**
 * [groups][RESAMPLES]. Units are drawn once for all groups, so a unit that has texts in several keeps its
 * pairing. A resample that misses a group gives it NaN.
 */
function resampledMeans(groups: Group[], unitCount: number, random: Random): Float64Array[] {
  const lotCount = Math.min(unitCount, MOST_LOTS);
  const lotOf = random.shuffle(Int32Array.from({ length: unitCount }, (_, unit) => unit % lotCount));
  const draws = new Uint8Array(RESAMPLES * lotCount);
  for (let row = 0; row < draws.length; row += lotCount) {
    for (let draw = 0; draw < lotCount; draw++) draws[row + random.below(lotCount)]++;
  }
  return groups.map(({ values, units }) => {
    const sums = new Float64Array(lotCount);
    const counts = new Float64Array(lotCount);
    units.forEach((unit, index) => {
      sums[lotOf[unit]] += values[index];
      counts[lotOf[unit]]++;
    });
    const lots = Int32Array.from(counts.keys()).filter((lot) => counts[lot] > 0);
    return Float64Array.from({ length: RESAMPLES }, (_, resample) => {
      let sum = 0;
      let count = 0;
      for (const lot of lots) {
        const times = draws[resample * lotCount + lot];
        sum += times * sums[lot];
        count += times * counts[lot];
      }
      return sum / count;
    });
  });
}

function intervalOf(resampled: Float64Array): Interval {
  const sorted = resampled.filter(Number.isFinite).sort();
  return [quantile(sorted, 0.025), quantile(sorted, 0.975)];
}
