import { LimitError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import type { TaxonomyDescription } from './description.ts';
import type { Hierarchy } from './hierarchy.ts';

/** Concepts numbered so that those below any sense form few runs of consecutive numbers. */
export interface ConceptLayout {
  readonly conceptCount: number;
  /** The concepts of each sense: one per form in a wordnet, one in all for a term, none outside the taxonomy. */
  readonly concepts: readonly number[][];
  /** For each sense, the concepts strictly below it as ascending half-open runs: start, end, start, end… */
  readonly below: readonly number[][];
}

/** A run is sorted as one number, start · RUN_KEY + end. */
const RUN_KEY = 2 ** 26;

function unite(runKeys: number[]): number[] {
  const runs: number[] = [];
  for (const key of runKeys.sort((a, b) => a - b)) {
    const start = Math.floor(key / RUN_KEY);
    const end = key % RUN_KEY;
    const last = runs.length - 1;
    if (last < 0 || start > runs[last]) runs.push(start, end);
    else runs[last] = Math.max(runs[last], end);
  }
  return runs;
}

function runsBelow({ children, bottomUp }: Hierarchy, concepts: number[][], file?: string): number[][] {
  const below = children.map((): number[] => []);
  let runCount = 0;
  for (const sense of bottomUp) {
    const runKeys: number[] = [];
    for (const child of children[sense]) {
      for (const concept of concepts[child]) runKeys.push(concept * RUN_KEY + concept + 1);
      const runs = below[child];
      for (let at = 0; at < runs.length; at += 2) runKeys.push(runs[at] * RUN_KEY + runs[at + 1]);
    }
    below[sense] = unite(runKeys);
    runCount += below[sense].length / 2;
    if (runCount > LIMITS.taxonomyRuns) {
      throw new LimitError('too many terms share their descendants to index. Use a branch of it.', { file });
    }
  }
  return below;
}

/**
 * Depth-first order scatters a wordnet's pools, because a form with several senses has only one place.
 * So the concepts are sorted by whether each common sense's pool holds them, the commonest first. The sort
 * is a reflected Gray code: a pool's members go alternately last and first in the groups that it splits,
 * which joins its runs in pairs. Returns each concept's new number.
 */
function gatherCommonPools(conceptCount: number, poolsCommonestFirst: number[][]): Int32Array {
  const holders = Array.from({ length: conceptCount }, (): number[] => []);
  poolsCommonestFirst.forEach((runs, pool) => {
    for (let at = 0; at < runs.length; at += 2) {
      for (let concept = runs[at]; concept < runs[at + 1]; concept++) holders[concept].push(pool);
    }
  });
  const order = [...holders.keys()].sort((a, b) => {
    let shared = 0;
    while (shared < holders[a].length && holders[a][shared] === holders[b][shared]) shared++;
    const next = (concept: number): number => holders[concept][shared] ?? poolsCommonestFirst.length;
    return (next(a) - next(b)) * (shared % 2 === 0 ? 1 : -1);
  });
  const renumbered = new Int32Array(conceptCount);
  order.forEach((concept, place) => {
    renumbered[concept] = place;
  });
  return renumbered;
}

export function layOutConcepts(description: TaxonomyDescription, hierarchy: Hierarchy): ConceptLayout {
  const { senses, kind, file } = description;
  const numbers = new Map<string, number>();
  const numberOf = (name: string): number => numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
  const depthFirst = senses.map((): number[] => []);
  for (const sense of hierarchy.bottomUp) {
    depthFirst[sense] = (kind === 'terms' ? [senses[sense].id] : senses[sense].forms).map(numberOf);
  }
  const conceptCount = numbers.size;
  const below = runsBelow(hierarchy, depthFirst, file);

  const gain = (sense: number): number => (senses[sense].frequency ?? 0) * Math.sqrt(below[sense].length);
  const common = hierarchy.bottomUp.filter((sense) => gain(sense) > 0).sort((a, b) => gain(b) - gain(a));
  if (common.length === 0) return { conceptCount, concepts: depthFirst, below };
  const renumbered = gatherCommonPools(
    conceptCount,
    common.map((sense) => below[sense]),
  );
  const concepts = depthFirst.map((own) => own.map((concept) => renumbered[concept]));
  return { conceptCount, concepts, below: runsBelow(hierarchy, concepts, file) };
}
