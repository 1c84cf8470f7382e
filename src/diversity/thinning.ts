import type { TimelinePoint } from './timeline.ts';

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
export function thinned(points: readonly TimelinePoint[], most: number): TimelineStretch[] {
  const count = Math.min(points.length, most);
  const bound = (stretch: number): number => Math.round((stretch * points.length) / count);
  return Array.from({ length: count }, (_, stretch) => {
    const last = bound(stretch + 1) - 1;
    const scores = points.slice(bound(stretch), last + 1).map(({ windowed }) => windowed);
    return {
      last,
      cumulative: points[last].cumulative,
      windowed: scores.reduce((sum, score) => sum + score) / scores.length,
      lowest: Math.min(...scores),
      highest: Math.max(...scores),
    };
  });
}
