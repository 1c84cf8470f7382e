import type { Measures } from '../../diversity/measures.ts';

export const FILTER_MEASURES = [
  'diversity',
  'normalized',
  'windowed',
  'generality',
  'band',
  'nouns',
  'concepts',
  'coverage',
  'dominantShare',
] as const;
export type FilterMeasure = (typeof FILTER_MEASURES)[number];

export const BANDS: readonly string[] = ['low', 'mid', 'high'];

/** Which documents a filter keeps. Both bounds are inclusive; a band is its place in `BANDS`. */
export interface Criterion {
  readonly measure: FilterMeasure;
  readonly min?: number;
  readonly max?: number;
}

/** None for a text without a score, although it has counts. */
export function measured(measures: Measures, measure: FilterMeasure): number | undefined {
  const value = measures[measure];
  if (measures.reason !== null || value === null) return undefined;
  return typeof value === 'string' ? BANDS.indexOf(value) : value;
}

export function reasonToReject(measures: Measures, { measure, min, max }: Criterion): string | undefined {
  const value = measured(measures, measure);
  const shown = (bound: number): string | number => (measure === 'band' ? BANDS[bound] : bound);
  if (value === undefined) return measures.reason ?? `no ${measure}`;
  if (min !== undefined && value < min) return `${measure} below ${shown(min)}`;
  return max !== undefined && value > max ? `${measure} above ${shown(max)}` : undefined;
}
