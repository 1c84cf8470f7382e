import type { JSX } from 'preact';

/** Strokes on a 20 × 20 grid. */
const PATHS = {
  text: 'M3 5h14M3 10h14M3 15h8',
  graph:
    'M7 5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M18 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0M11 15.5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M7 5.4l7 1.2M5.7 7l2.6 6.6M14.7 8.6l-4.4 5.3',
  sun: 'M13.5 10a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M10 2v1.5M10 16.5V18M2 10h1.5M16.5 10H18M4.3 4.3l1.1 1.1M14.6 14.6l1.1 1.1M4.3 15.7l1.1-1.1M14.6 5.4l1.1-1.1',
  moon: 'M16.5 12A7 7 0 0 1 8 3.5a7 7 0 1 0 8.5 8.5z',
  keyboard: 'M2 5h16v10H2zM5.5 8.5h.1M8.5 8.5h.1M11.5 8.5h.1M14.5 8.5h.1M6.5 12h7',
  open: 'M10 13V3M6 7l4-4 4 4M3 13v4h14v-4',
  save: 'M10 3v10M6 9l4 4 4-4M3 13v4h14v-4',
  edit: 'M3 17l1-4L14 3l3 3L7 16zM12 5l3 3',
  close: 'M5 5l10 10M15 5L5 15',
  previous: 'M12 4l-6 6 6 6',
  next: 'M8 4l6 6-6 6',
  fit: 'M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4',
  plus: 'M10 4v12M4 10h12',
  minus: 'M4 10h12',
  kept: 'M4 10.5l4 4 8-9',
  warning: 'M10 3l8 14H2zM10 8.5v3.5M10 14.5v.1',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
