import { NO_STEPS } from './body-tally.ts';
import type { Candidate } from './count-bodies.ts';
import { type FoundBodies, MARGIN } from './find-bodies.ts';
import { PairTable } from './pair-table.ts';
import { largestBody, type Search, type Shape } from './search.ts';

/** Each body once, with all its heads, the most promising first. `found` has an entry for each of `relations`. */
export function mergeCandidates(
  search: Search,
  { length, parallel }: Shape,
  relations: readonly number[],
  found: readonly FoundBodies[],
): Candidate[] {
  const prefixes = new PairTable();
  const byBody = new Map<number, Candidate & { promise: number }>();
  for (const [at, { steps, support, promise, finished }] of found.entries()) {
    for (let body = 0; body < support.length; body++) {
      let id = NO_STEPS;
      for (let place = body * length; place < (body + 1) * length; place++)
        id = prefixes.add(id, steps[place]);
      let candidate = byBody.get(id);
      if (!candidate) {
        const own = Array.from({ length }, (_, place) => steps[body * length + place]);
        candidate = { steps: own, parallel, heads: [], support: [], largest: 0, promise: 0 };
        byBody.set(id, candidate);
      }
      candidate.heads.push(relations[at]);
      candidate.support.push(support[body]);
      candidate.largest = Math.max(
        candidate.largest,
        (finished ? 1 : MARGIN) * largestBody(search, support[body]),
      );
      candidate.promise = Math.max(candidate.promise, promise[body]);
    }
  }
  return [...byBody.values()].sort((a, b) => b.promise - a.promise);
}

/** Orders bodies by their last step, then the one before, so that a walker seldom has to turn. */
export function byEnding({ steps: a }: Candidate, { steps: b }: Candidate): number {
  let place = a.length - 1;
  while (place > 0 && a[place] === b[place]) place--;
  return a[place] - b[place];
}
