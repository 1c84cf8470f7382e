import type { Taxonomy } from '../taxonomy/taxonomy.ts';
import type { Tally } from './measures.ts';

interface ExplainedNoun {
  readonly lemma: string;
  readonly count: number;
  /** The id of its sense, such as `02084071-n`. */
  readonly concept: string;
  readonly gloss: string | null;
  readonly poolSize: number;
  /** Of the text's mass, where a noun's mass is its count times its pool's size. */
  readonly share: number;
}

/** Why a text scored as it did. */
export interface Explanation {
  /** One for each noun and sense, the largest share first. */
  readonly nouns: readonly ExplainedNoun[];
  /** The `diversity` of the text without its dominant noun; null if that leaves no noun. */
  readonly withoutDominant: number | null;
  /** The lemmas that the taxonomy does not know, in order of appearance. */
  readonly unknown: readonly string[];
}

export function explain(taxonomy: Taxonomy, tally: Tally, dominantNoun: string | null): Explanation {
  const counted = tally.entries().map(([pool, count]) => ({ pool, count, mass: count * pool.size }));
  const total = counted.reduce((sum, { mass }) => sum + mass, 0);
  const rest = dominantNoun === null ? undefined : tally.spread(dominantNoun);
  return {
    nouns: counted
      .sort(
        (a, b) =>
          b.mass - a.mass || Number(a.pool.lemma > b.pool.lemma) - Number(a.pool.lemma < b.pool.lemma),
      )
      .map(({ pool, count, mass }) => ({
        lemma: pool.lemma,
        count,
        concept: taxonomy.idOf(pool.sense),
        gloss: taxonomy.glossOf(pool.sense),
        poolSize: pool.size,
        share: mass / total,
      })),
    withoutDominant: rest?.concepts ? rest.entropy : null,
    unknown: [...tally.unknown],
  };
}
