import type { TimelineColumns } from './timeline.ts';

/** A run of consecutive nouns on the timeline. */
export interface TimelineStretch {
  /** The place of its last noun among the counted ones. */
  readonly last: number;
  readonly cumulative: number;
  /** The mean of the windowed scores, then their range. */
  readonly windowed: number;
  readonly lowest: number;
  readonly highest: number;
}

/** At most `most` points, such as a chart's width. A short timeline keeps one for each noun. */
export function thinned(
  { cumulative, windowed }: Pick<TimelineColumns, 'cumulative' | 'windowed'>,
  most: number,
): TimelineStretch[] {
  const count = Math.min(windowed.length, most);
  const bound = (stretch: number): number => Math.round((stretch * windowed.length) / count);
  return Array.from({ length: count }, (_, stretch) => {
    const [first, end] = [bound(stretch), bound(stretch + 1)];
    let [sum, lowest, highest] = [0, Infinity, -Infinity];
    for (let at = first; at < end; at++) {
      sum += windowed[at];
      lowest = Math.min(lowest, windowed[at]);
      highest = Math.max(highest, windowed[at]);
    }
    return { last: end - 1, cumulative: cumulative[end - 1], windowed: sum / (end - first), lowest, highest };
  });
}
