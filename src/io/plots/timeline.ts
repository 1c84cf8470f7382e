import { areaY, gridY, line, text } from '@observablehq/plot';
import { thinned } from '../../diversity/thinning.ts';
import type { TimelineColumns } from '../../diversity/timeline.ts';
import { BLUE, type Figure, VERMILION } from './plot.ts';

const MOST_POINTS = 400;

/** Both scores against the word's number. On a long text, a band shows the range that each point stands for. */
export function timelineFigure(name: string, timeline: TimelineColumns, window: number): Figure {
  const shown = thinned(timeline, MOST_POINTS).map((stretch) => ({
    ...stretch,
    word: timeline.word[stretch.last],
  }));
  const legend = { frameAnchor: 'top-right', dy: -22, fontWeight: 600 } as const;
  return {
    title: `Conceptual diversity through ${name}`,
    options: {
      height: 420,
      x: { label: 'word', tickSpacing: 110 },
      marginLeft: 56,
      y: { label: 'bits', labelAnchor: 'center', labelArrow: 'none', zero: true, nice: true },
      marks: [
        gridY(),
        areaY(shown, { x: 'word', y1: 'lowest', y2: 'highest', fill: VERMILION, fillOpacity: 0.15 }),
        line(shown, { x: 'word', y: 'windowed', stroke: VERMILION, strokeWidth: 1.25 }),
        line(shown, { x: 'word', y: 'cumulative', stroke: BLUE, strokeWidth: 2.5 }),
        text(['━ all nouns so far'], { ...legend, dx: -140, fill: BLUE }),
        text([`─ last ${window} nouns`], { ...legend, fill: VERMILION }),
      ],
    },
  };
}
