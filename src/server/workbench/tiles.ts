import type { Branch } from '../../diversity/branches.ts';

export interface Tile {
  readonly name: string;
  /** Of the text's whole mass. */
  readonly share: number;
  /** The lemmas that supply most of it. None for what is left over. */
  readonly nouns: readonly string[];
}

const LARGEST_SHARE = 0.2;
const SMALLEST_SHARE = 0.02;
/** A branch stays whole unless parts that are large enough to show hold this much of it. */
const SHOWN_BY_PARTS = 0.7;

const massOf = (branches: readonly Branch[]): number => branches.reduce((sum, { mass }) => sum + mass, 0);

/** Cuts across the taxonomy, which is up to twenty levels deep, for about a dozen tiles. Their shares add up to 1. */
export function tilesOf(root: Branch): Tile[] {
  const cut = (branch: Branch): Branch[] => {
    const parts = branch.children.filter(({ mass }) => mass >= SMALLEST_SHARE * root.mass);
    const splits = branch.mass > LARGEST_SHARE * root.mass && massOf(parts) >= SHOWN_BY_PARTS * branch.mass;
    return splits ? parts.flatMap(cut) : [branch];
  };
  if (root.mass === 0) return [];
  const branches = cut(root).sort((a, b) => b.mass - a.mass);
  const tiles = branches.map(({ name, mass, nouns }) => ({ name, share: mass / root.mass, nouns }));
  const left = 1 - massOf(branches) / root.mass;
  return left > 1e-9 ? [...tiles, { name: 'elsewhere', share: left, nouns: [] }] : tiles;
}
