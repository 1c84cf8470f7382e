import { UsageError } from './errors.ts';

/* Checks on what a library function is given. Each returns the value, and `name` is what a message calls it. */

export function requireShare(name: string, value: number): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value;
  throw new UsageError(`${name} must be a number from 0 to 1, not ${value}.`);
}

export function requireCount(name: string, value: number, least: number = 1): number {
  if (Number.isInteger(value) && value >= least) return value;
  throw new UsageError(`${name} must be a whole number of ${least} or more, not ${value}.`);
}

/** A string can be iterated too, but here it is a path or another argument out of place. */
export function requireList<List extends Iterable<unknown>>(name: string, value: List): List {
  if (typeof value === 'object' && value !== null && Symbol.iterator in value) return value;
  throw new UsageError(`${name} must be a list, not ${typeof value === 'string' ? 'a string' : value}.`);
}
