import { range } from '../../core/int-arrays.ts';
import type { Random } from '../../core/random.ts';
import { type Adjacency, buildAdjacency, triplesOf } from '../../graph/adjacency.ts';

/**
 * Facts to be judged on a graph that lacks them. Hiding a whole share of the facts at once, and not only the
 * judged link, keeps that link out of the bias of every edge around it too.
 */
export interface Drill {
  /** [facts × 3] */
  readonly hidden: Int32Array;
  readonly visible: Adjacency;
  /** Whether the embeddings were trained without `hidden`. Elsewhere the network learns to do without them. */
  readonly usesEmbeddings: boolean;
}

export interface Drills {
  /** The first is for validation, and the others for training. */
  readonly all: Drill[];
  /** The graph to train the embeddings on. */
  forEmbeddings(): Adjacency;
}

const SHARES = 10;
const EMBEDDED_SHARES = 2;
const MOST_VALIDATED = 400;
/** Drills are added until their graphs hold this many facts together. */
const MOST_VISIBLE = 1_000_000;

export function planDrills(adjacency: Adjacency, random: Random): Drills {
  const triples = triplesOf(adjacency);
  const facts = triples.length / 3;
  const order = random.shuffle(range(facts));
  const shuffled = triples.map((_, at) => triples[3 * order[(at / 3) | 0] + (at % 3)]);
  const without = (start: number, end: number): Adjacency => {
    const rest = shuffled.slice().copyWithin(3 * start, 3 * end);
    return buildAdjacency(
      rest.subarray(0, 3 * (facts - end + start)),
      adjacency.entityCount,
      adjacency.relationCount,
    );
  };
  const hiding = (start: number, end: number, usesEmbeddings: boolean): Drill => ({
    hidden: shuffled.slice(3 * start, 3 * end),
    visible: without(start, end),
    usesEmbeddings,
  });

  const validated = Math.min(MOST_VALIDATED, Math.floor(facts / 20));
  const startOf = (share: number): number => validated + Math.round((share * (facts - validated)) / SHARES);
  const count = Math.min(SHARES, Math.max(2, Math.floor(MOST_VISIBLE / facts)));
  const embedded = Math.min(EMBEDDED_SHARES, count - 1);
  const training = Array.from({ length: count }, (_, share) =>
    hiding(startOf(share), startOf(share + 1), share < embedded),
  );
  return {
    all: [hiding(0, validated, false), ...training.filter(({ hidden }) => hidden.length > 0)],
    forEmbeddings: () => without(startOf(0), startOf(embedded)),
  };
}
