import { LimitError } from '../core/errors.ts';
import { range } from '../core/int-arrays.ts';
import { LIMITS } from '../core/limits.ts';
import { NO_STEPS } from './body-tally.ts';
import type { Candidate } from './count-bodies.ts';
import { type FoundBodies, MARGIN } from './find-bodies.ts';
import { PairTable } from './pair-table.ts';
import { EXACT_LENGTH, largestBody, type Search, type Shape } from './search.ts';

/**
 * Each body once, with all its heads, the most promising first. `found` has an entry for each of `relations`.
 * Long bodies are a sample in any case, so past the limit the least promising are left out.
 */
export function mergeCandidates(
  search: Search,
  { length, parallel }: Shape,
  relations: readonly number[],
  found: readonly FoundBodies[],
): { candidates: Candidate[]; areAll: boolean } {
  const { ids, count } = numberBodies(found, length);
  if (count > LIMITS.ruleBodies && length <= EXACT_LENGTH) {
    throw new LimitError(
      `more than the limit of ${LIMITS.ruleBodies.toLocaleString('en')} rule bodies have enough support. Raise \`minSupport\` or \`minHeadCoverage\`.`,
    );
  }
  const promises = new Float64Array(count);
  for (const [at, { promise }] of found.entries())
    ids[at].forEach((id, body) => {
      promises[id] = Math.max(promises[id], promise[body]);
    });
  const chosen = range(count)
    .sort((a, b) => promises[b] - promises[a] || a - b)
    .subarray(0, LIMITS.ruleBodies);
  const places = new Int32Array(count).fill(-1);
  for (let place = 0; place < chosen.length; place++) places[chosen[place]] = place;

  const candidates = new Array<Candidate>(chosen.length);
  for (const [at, { steps, support, finished }] of found.entries()) {
    for (let body = 0; body < support.length; body++) {
      const place = places[ids[at][body]];
      if (place < 0) continue;
      const largest = (finished ? 1 : MARGIN) * largestBody(search, support[body]);
      const candidate = candidates[place];
      if (candidate) {
        candidate.heads.push(relations[at]);
        candidate.support.push(support[body]);
        candidate.largest = Math.max(candidate.largest, largest);
      } else {
        const own = Array.from({ length }, (_, step) => steps[body * length + step]);
        candidates[place] = {
          steps: own,
          parallel,
          heads: [relations[at]],
          support: [support[body]],
          largest,
        };
      }
    }
  }
  return { candidates, areAll: chosen.length === count };
}

/** Numbers the distinct bodies in the order in which they come. `ids` has a list for each entry of `found`. */
function numberBodies(found: readonly FoundBodies[], length: number): { ids: Int32Array[]; count: number } {
  const prefixes = new PairTable();
  const bodies = new PairTable();
  const ids = found.map(({ steps, support }) =>
    range(support.length).map((body) => {
      const last = (body + 1) * length - 1;
      let prefix = NO_STEPS;
      for (let at = body * length; at < last; at++) prefix = prefixes.add(prefix, steps[at]);
      return bodies.add(prefix, steps[last]);
    }),
  );
  return { ids, count: bodies.size };
}

/** Orders bodies by their last step, then the one before, so that a walker seldom has to turn. */
export function byEnding({ steps: a }: Candidate, { steps: b }: Candidate): number {
  let place = a.length - 1;
  while (place > 0 && a[place] === b[place]) place--;
  return a[place] - b[place];
}
