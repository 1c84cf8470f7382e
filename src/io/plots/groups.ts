import { areaY, dot, gridX, type Markish, ruleY } from '@observablehq/plot';
import type { GroupSummary, Observation } from '../../diversity/compare.ts';
import { BLUE, type Figure, VERMILION } from './plot.ts';

const BINS = 40;
/** While no group is larger than this, each text is a dot: a histogram would be all gaps. */
const MOST_DOTS = 30;
const LONGEST_LABEL = 28;

/** Each group's, over the same bins, and scaled to its own tallest bar. */
function histograms(groups: readonly GroupSummary[], observations: readonly Observation[]): Markish {
  const low = Math.min(...groups.map(({ min }) => min ?? 0));
  const step = (Math.max(...groups.map(({ max }) => max ?? 0)) - low) / BINS || 1;
  const countsOf = new Map(groups.map(({ group }) => [group, new Array<number>(BINS + 1).fill(0)]));
  for (const { group, value } of observations) {
    const counts = countsOf.get(group);
    if (counts && value !== null) counts[Math.round((value - low) / step)]++;
  }
  const bars = [...countsOf].flatMap(([group, counts]) =>
    [0, ...counts, 0].map((count, bin) => ({
      group,
      x: low + (bin - 1) * step,
      y: count / Math.max(...counts),
    })),
  );
  return areaY(bars, { fy: 'group', x: 'x', y: 'y', curve: 'step', fill: BLUE, fillOpacity: 0.55 });
}

/** At five heights in turn, so that equal scores do not hide each other. */
function dots(observations: readonly Observation[]): Markish {
  const scored = observations.filter(({ value }) => value !== null);
  const height = (_: Observation, index: number): number => 0.2 + 0.13 * (index % 5);
  return dot(scored, { fy: 'group', x: 'value', y: height, r: 4.5, fill: BLUE, fillOpacity: 0.55 });
}

/** One row a group: its scores, and under them the mean with its interval. */
export function groupsFigure(
  measure: string,
  summaries: readonly GroupSummary[],
  observations: readonly Observation[],
): Figure {
  const groups = summaries.filter(({ count }) => count > 0);
  const label = (name: string): string => {
    const shown = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    return `${shown}\nn = ${groups.find(({ group }) => group === name)?.count.toLocaleString('en')}`;
  };
  const under = { fy: 'group', y: -0.15 };
  return {
    title: `Distribution, mean and 95% interval of ${measure}, by group`,
    options: {
      height: 120 + 90 * groups.length,
      marginLeft: 24 + 7 * Math.min(LONGEST_LABEL, Math.max(10, ...groups.map(({ group }) => group.length))),
      x: { label: measure, nice: true, inset: 12 },
      y: { axis: null, domain: [-0.3, 1] },
      fy: { label: null, domain: groups.map(({ group }) => group), tickFormat: label },
      marks: [
        gridX(),
        groups.every(({ count }) => count <= MOST_DOTS)
          ? dots(observations)
          : histograms(groups, observations),
        ruleY(groups, {
          ...under,
          x1: (row) => row.interval?.[0],
          x2: (row) => row.interval?.[1],
          stroke: VERMILION,
          strokeWidth: 3,
        }),
        dot(groups, { ...under, x: 'mean', r: 3.5, fill: '#222' }),
      ],
    },
  };
}
