import type { Output } from '../api.ts';
import { countWhile } from '../parts/stepping.ts';

/** Everything that the server says about one text. */
export type Reading = Output<'/api/workbench/text'>;
export type NounKind = Reading['kinds'][number];

/** The pool sizes at which a noun's shade deepens. */
export const SHADE_STEPS = [1, 10, 100, 1000, 10_000];

export function shadeClass(poolSize: number): string {
  return `shade-${Math.max(
    0,
    SHADE_STEPS.findLastIndex((step) => poolSize >= step),
  )}`;
}

/** The noun at a position, else the one before it, else the first. -1 if there are none. */
export function markAt({ marks: { starts } }: Reading, position: number): number {
  const begun = countWhile(starts.length, (mark) => starts[mark] <= position);
  return starts.length === 0 ? -1 : Math.max(0, begun - 1);
}
