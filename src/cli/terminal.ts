import type { Progress } from '../core/executor.ts';
import { printable } from '../io/terminal-table.ts';

const REDRAW_MS = 100;
const CLEAR_LINE = '\r\x1b[K';
let lastDrawn = Date.now();
let showing = false;

export function clearProgress(): void {
  if (showing) process.stderr.write(CLEAR_LINE);
  showing = false;
}

/** Redraws one line of progress, if standard error is a terminal. */
export function showProgress({ stage, done, total }: Progress): void {
  if (!process.stderr.isTTY || Date.now() - lastDrawn < REDRAW_MS) return;
  const amount = total ? `${Math.floor((100 * done) / total)}%` : done.toLocaleString('en');
  process.stderr.write(`${CLEAR_LINE}${printable(stage)}: ${amount}`);
  lastDrawn = Date.now();
  showing = true;
}

/** The library writes an option as `minSupport`, in backticks; here it is --min-support. Quoted text is the user's. */
function withFlags(message: string): string {
  return message.replace(/"(?:[^"\\]|\\.)*"|`([a-z][a-zA-Z]*)`/g, (quoted, option?: string) =>
    option ? `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}` : quoted,
  );
}

/** A message for the user, on standard error. */
export function say(message: string): void {
  clearProgress();
  process.stderr.write(`${withFlags(message).split('\n').map(printable).join('\n')}\n`);
}
