import { join, resolve } from 'node:path';

/** A path inside the folder of evaluation data: `SEMLENS_SHARED`, or `../shared` beside the checkout. */
export function shared(...parts: string[]): string {
  return join(resolve(process.env.SEMLENS_SHARED ?? '../shared'), ...parts);
}

/** Prints one line of a check, and fails the script at its end if the claim does not hold. */
export function verify(claim: string, holds: boolean): void {
  console.log(`${holds ? 'ok  ' : 'FAIL'} ${claim}`);
  if (!holds) process.exitCode = 1;
}

export function atLeast(what: string, value: number, floor: number): void {
  verify(`${what}: ${Number(value.toPrecision(4))} (floor ${floor})`, value >= floor);
}

export function atMost(what: string, value: number, ceiling: number): void {
  verify(`${what}: ${Number(value.toPrecision(4))} (ceiling ${ceiling})`, value <= ceiling);
}
