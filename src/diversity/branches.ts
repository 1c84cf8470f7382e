import { listAt } from '../taxonomy/lists.ts';
import type { Pool, Taxonomy } from '../taxonomy/taxonomy.ts';
import { ancestry, nameOf } from './concepts.ts';

/** A part of the taxonomy, with the mass that a text puts there. */
export interface Branch {
  /** Null at the top, which stands for the whole taxonomy. */
  readonly concept: string | null;
  readonly name: string;
  /** Its children's included. What they leave over lies in the sense itself and in branches too small to list. */
  readonly mass: number;
  /** The lemmas that supply most of it, the largest first. */
  readonly nouns: readonly string[];
  readonly children: readonly Branch[];
}

/** Mass by lemma. */
type Supply = Map<string, number>;

const TOP = -1;
const SMALLEST_SHARE = 0.01;
const DEEPEST = 30;
const NOUNS_NAMED = 5;

function addTo(supply: Supply, more: Iterable<readonly [string, number]>, factor = 1): Supply {
  for (const [lemma, mass] of more) supply.set(lemma, (supply.get(lemma) ?? 0) + mass * factor);
  return supply;
}

const massOf = (supply: Supply): number => [...supply.values()].reduce((sum, mass) => sum + mass, 0);

/**
 * A noun's mass lies at its sense, which hangs under its first parent, and flows down from there in proportion
 * to the size of each child's branch. Concepts with several parents make these sizes a close estimate.
 */
export function massByBranch(taxonomy: Taxonomy, counts: readonly [Pool, number][]): Branch {
  const at = new Map<number, Supply>();
  const within = new Map<number, Supply>();
  const occupied = new Map<number, Set<number>>();
  for (const [{ lemma, sense, size }, count] of counts) {
    const supply = [[lemma, count * size]] as const;
    at.set(sense, addTo(at.get(sense) ?? new Map(), supply));
    const path = [...ancestry(taxonomy, sense), TOP];
    path.forEach((above, step) => {
      within.set(above, addTo(within.get(above) ?? new Map(), supply));
      if (step > 0) occupied.set(above, (occupied.get(above) ?? new Set<number>()).add(path[step - 1]));
    });
  }
  const smallest = SMALLEST_SHARE * massOf(within.get(TOP) ?? new Map());
  const breadth = (sense: number): number => 1 + taxonomy.conceptsBelow(sense);

  // A sense is reached through each of its parents, but the nouns within it are counted under the first alone.
  const grow = (sense: number, inherited: Supply, hasNouns: boolean, depth: number): Branch => {
    const supply = addTo(new Map(inherited), (hasNouns && within.get(sense)) || []);
    const flowing = addTo(new Map(inherited), (hasNouns && at.get(sense)) || []);
    const mass = massOf(supply);
    const withNouns = (hasNouns && occupied.get(sense)) || new Set<number>();
    const below = new Set(sense === TOP ? [] : listAt(taxonomy.senses.children, sense));
    const room = [...below].reduce((sum, child) => sum + breadth(child), 1);
    const shareOf = (child: number): Supply =>
      addTo(new Map(), below.has(child) ? flowing : [], breadth(child) / room);
    const children = (mass >= smallest && depth < DEEPEST ? [...new Set([...below, ...withNouns])] : [])
      .map((child) => grow(child, shareOf(child), withNouns.has(child), depth + 1))
      .filter((child) => child.mass >= smallest)
      .sort((a, b) => b.mass - a.mass);
    const nouns = [...supply].sort((a, b) => b[1] - a[1]).slice(0, NOUNS_NAMED);
    const name = sense === TOP ? { concept: null, name: taxonomy.packed.name } : nameOf(taxonomy, sense);
    return { ...name, mass, nouns: nouns.map(([lemma]) => lemma), children };
  };
  return grow(TOP, new Map(), true, 0);
}
