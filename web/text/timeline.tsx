import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { spaced, whole } from '../format.ts';
import { Empty } from '../parts/states.tsx';
import { countWhile, stepFrom } from '../parts/stepping.ts';
import { type Size, useSize } from '../parts/use-size.ts';
import type { Reading } from './reading.ts';

interface TimelineProps {
  readonly reading?: Reading;
  readonly chosen: number;
  onChoose(mark: number): void;
}

type Point = Reading['timeline'][number];

const MARGIN = { left: 48, right: 16, top: 10, bottom: 12 };
const BITS_A_TICK = 4;
const MOST_BITS = 17;

function scales(
  last: number,
  { width, height }: Size,
): Record<'x' | 'y' | 'markAt', (value: number) => number> {
  const span = width - MARGIN.left - MARGIN.right;
  return {
    x: (mark) => MARGIN.left + (last === 0 ? 0.5 : mark / last) * span,
    y: (bits) => MARGIN.top + (1 - bits / MOST_BITS) * (height - MARGIN.top - MARGIN.bottom),
    markAt: (x) => Math.max(0, Math.min(last, Math.round(((x - MARGIN.left) / span) * last))),
  };
}

/** The point that stands for a noun: in a long text, one point stands for many. */
function pointOf({ timeline }: Reading, mark: number): Point {
  return timeline[
    Math.min(
      timeline.length - 1,
      countWhile(timeline.length, (at) => timeline[at].mark < mark),
    )
  ];
}

function Chart({ reading, chosen, onChoose }: Required<TimelineProps>): JSX.Element {
  const [frame, size] = useSize();
  const { timeline, marks, kinds } = reading;
  const count = marks.starts.length;
  const { x, y, markAt } = useMemo(() => scales(count - 1, size), [count, size]);
  const curves = useMemo(() => {
    const line = (points: readonly Point[], key: keyof Point): string =>
      points.map((point) => `${x(point.mark).toFixed(1)},${y(point[key]).toFixed(1)}`).join(' ');
    return (
      <>
        <polygon
          class="spread"
          points={`${line(timeline, 'highest')} ${line(timeline.toReversed(), 'lowest')}`}
        />
        <polyline class="windowed" points={line(timeline, 'windowed')} />
        <polyline class="cumulative" points={line(timeline, 'cumulative')} />
      </>
    );
  }, [timeline, x, y]);

  const point = pointOf(reading, chosen);
  const word = spaced(kinds[marks.kinds[chosen]].lemma);
  const toTheLeft = x(chosen) > size.width * 0.7;
  const drag = (event: PointerEvent): void => {
    const chart = event.currentTarget as Element;
    if (event.type === 'pointerdown') chart.setPointerCapture(event.pointerId);
    if (chart.hasPointerCapture(event.pointerId))
      onChoose(markAt(event.clientX - chart.getBoundingClientRect().left));
  };
  const step = (event: KeyboardEvent): void => {
    const target = stepFrom(chosen, event.key, count, Math.ceil(count / 20));
    if (target === undefined) return;
    event.preventDefault();
    onChoose(target);
  };

  return (
    <div
      ref={frame}
      class="chart"
      role="slider"
      tabIndex={0}
      aria-label="Place in the text"
      aria-valuemin={1}
      aria-valuemax={count}
      aria-valuenow={chosen + 1}
      aria-valuetext={`${word}, noun ${chosen + 1} of ${count}, ${point.cumulative.toFixed(2)} bits so far`}
      onPointerDown={drag}
      onPointerMove={drag}
      onKeyDown={step}
    >
      {size.width > 0 && (
        <svg aria-hidden="true">
          {[0, 1, 2, 3, 4].map((tick) => (
            <g key={tick} class="tick" transform={`translate(0 ${y(tick * BITS_A_TICK)})`}>
              <line x1={MARGIN.left} x2={size.width - MARGIN.right} />
              <text x={MARGIN.left - 6}>
                {tick === 4 ? `${tick * BITS_A_TICK} bits` : tick * BITS_A_TICK}
              </text>
            </g>
          ))}
          {curves}
          <g class="cursor" transform={`translate(${x(chosen)} 0)`}>
            <line y1={MARGIN.top} y2={y(0)} />
            <circle class="windowed" cy={y(point.windowed)} r="3.5" />
            <circle class="cumulative" cy={y(point.cumulative)} r="3.5" />
            <text x={toTheLeft ? -7 : 7} y={y(0) - 7} text-anchor={toTheLeft ? 'end' : 'start'}>
              {word} <tspan>noun {whole(chosen + 1)}</tspan>
            </text>
          </g>
        </svg>
      )}
    </div>
  );
}

export function Timeline({ reading, chosen, onChoose }: TimelineProps): JSX.Element {
  const point = reading && pointOf(reading, chosen);
  return (
    <section class="card timeline" aria-label="Timeline">
      <header>
        <h2 class="fill">Diversity, noun by noun</h2>
        <span class="legend cumulative">So far {point && <b>{point.cumulative.toFixed(2)}</b>}</span>
        <span class="legend windowed">Last 25 nouns {point && <b>{point.windowed.toFixed(2)}</b>}</span>
      </header>
      {point ? (
        <Chart reading={reading} chosen={chosen} onChoose={onChoose} />
      ) : (
        <Empty title="No timeline yet">It gains a point with each noun.</Empty>
      )}
    </section>
  );
}
