import { type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { writeOutput } from '../output.ts';
import { fileKind } from '../source.ts';

/** From Okabe and Ito's palette, which colour-blind readers can tell apart. */
export const BLUE = '#0072b2';
export const VERMILION = '#d55e00';

export interface Figure {
  readonly title: string;
  readonly options: PlotOptions;
}

/** Writes a page if the path ends in `.html`, and else an SVG image. */
export async function writePlot(path: string, { title, options }: Figure): Promise<void> {
  const { document } = parseHTML(
    '<!doctype html><html lang="en"><head><meta charset="utf-8"></head><body></body></html>',
  );
  const style = { background: 'white', color: '#222', fontSize: '13px' };
  const svg = plot({
    document,
    width: 880,
    marginTop: 64,
    marginBottom: 48,
    style,
    ariaLabel: title,
    ...options,
  });
  const heading = svg.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'text'));
  heading.textContent = title;
  heading.setAttribute(
    'style',
    'font-size:16px;font-weight:600;text-anchor:start;transform:translate(12px,24px)',
  );
  svg.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
  if (fileKind(path).format !== 'html') return writeOutput(path, [`${svg.outerHTML}\n`]);
  document.head.appendChild(document.createElement('title')).textContent = 'semlens';
  document.body.append(svg);
  return writeOutput(path, [`${document}\n`]);
}
