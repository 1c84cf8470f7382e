import type { Part } from '../model/scorer.ts';
import { Best } from './best.ts';
import type { Tally } from './tally.ts';

/** One number that describes a candidate answer. */
export interface Column {
  readonly name: string;
  /** What a score that rests on this column is credited to. Such a column is 0 where there is no evidence. */
  readonly part: Part | 'structure';
  /** Whether it is also given as a share of the best candidate's. */
  readonly compared: boolean;
}

type Kind = 'plain' | 'compared';

export function columnsOf(part: Column['part'], kinds: Readonly<Record<string, Kind>>): Column[] {
  return Object.entries(kinds).map(([name, kind]) => ({
    name,
    part,
    compared: kind === 'compared',
  }));
}

export const MOST_BREADTH = 4;

export interface Query {
  readonly source: number;
  readonly step: number;
  /** The answers that the graph already holds. */
  readonly known: Int32Array;
  /** [entities]: 1 for each of those. */
  readonly isKnown: Uint8Array;
  /** A factor on the number of nominees: a query with many known answers may well lack many. */
  readonly breadth: number;
}

/** One kind of evidence about the answers to a query. It reads the graph and nothing else. */
export interface Witness {
  readonly columns: readonly Column[];
  /** Gathers the evidence on a query, and names the unknown answers that it favours, as those before it did. */
  hear(query: Query, nominations: readonly number[][]): number[];
  /** Writes the columns for one candidate of the query last heard. */
  describe(candidate: number, row: Float32Array, at: number): void;
}

/** The unknown answers with the most in one column of a tally. */
export function favourites(
  tally: Tally,
  column: number,
  count: number,
  { isKnown, breadth }: Query,
): number[] {
  const { touched, values, width } = tally;
  const best = new Best(Math.round(count * breadth), 0);
  for (let index = 0; index < tally.count; index++) {
    const entity = touched[index];
    const value = values[entity * width + column];
    if (value > best.floor && isKnown[entity] === 0) best.offer(entity, value);
  }
  return best.items;
}

/** The stride at which at most `most` of `count` items are visited. */
export function strideFor(count: number, most: number): number {
  return count <= most ? 1 : Math.ceil(count / most);
}
