import type { Pool } from '../taxonomy/taxonomy.ts';
import type { EntropySweep, Spread } from './entropy.ts';

export type Band = 'low' | 'mid' | 'high';

/** A text's scores. They are null, with a `reason`, when the text cannot be scored. */
export interface Measures {
  /** The entropy, in bits, of the concepts that the nouns stand for. */
  readonly diversity: number | null;
  /** `diversity` over its greatest possible value. */
  readonly normalized: number | null;
  /** The mean `diversity` of consecutive blocks of `window` nouns. */
  readonly windowed: number | null;
  /** The mean over the nouns of log2 of their pool's size. It does not depend on length. */
  readonly generality: number | null;
  readonly band: Band | null;
  /** Occurrences counted. */
  readonly nouns: number;
  /** Distinct concepts reached. */
  readonly concepts: number;
  /** The share of the nouns found that the taxonomy knows. */
  readonly coverage: number | null;
  readonly dominantNoun: string | null;
  /** The share of the mass that the dominant noun supplies. */
  readonly dominantShare: number | null;
  readonly reason: string | null;
}

/** What a tally needs to know beside the nouns. */
export interface Scale {
  readonly sweep: EntropySweep;
  readonly conceptCount: number;
  readonly window: number;
  /** Whether a text whose nouns are mostly unknown gets no score. */
  readonly needsCoverage: boolean;
}

const NO_NOUNS = 'no countable noun';
const LOW_COVERAGE = 'low coverage: most nouns are unknown, as in code or another language';
const NOUNS_TO_JUDGE_COVERAGE = 20;

export function reasonNotToScore({ needsCoverage }: Scale, found: number, known: number): string | null {
  if (needsCoverage && found >= NOUNS_TO_JUDGE_COVERAGE && known < found / 2) return LOW_COVERAGE;
  return known === 0 ? NO_NOUNS : null;
}

function bandOf(share: number): Band {
  if (share < 1 / 2) return 'low';
  return share < 3 / 4 ? 'mid' : 'high';
}

/** Counts nouns as they come. Its memory grows with the distinct nouns only. */
export class Tally {
  /** Occurrences of each pool. */
  counts = new Map<Pool, number>();
  /** Noted only for an explanation. */
  unknown = new Set<string>();
  private readonly scale: Scale;
  private found = 0;
  private known = 0;
  /** The last `window` pools, as a ring. */
  private recent: Pool[] = [];
  /** The sum of the full blocks' entropies. */
  private blockSum = 0;

  constructor(scale: Scale) {
    this.scale = scale;
  }

  /** A noun that the taxonomy does not know has no pool, and counts towards coverage only. */
  add(pool: Pool | undefined): void {
    this.found++;
    if (!pool) return;
    const { window } = this.scale;
    this.counts.set(pool, (this.counts.get(pool) ?? 0) + 1);
    this.recent[this.known++ % window] = pool;
    if (this.known % window === 0) this.blockSum += this.recentEntropy();
  }

  copy(): Tally {
    const own = { counts: new Map(this.counts), unknown: new Set(this.unknown), recent: [...this.recent] };
    return Object.assign(new Tally(this.scale), this, own);
  }

  /** Of all the nouns, or of all but one lemma. */
  spread(without?: string): Spread {
    const { sweep } = this.scale;
    this.counts.forEach((count, pool) => {
      if (pool.lemma !== without) sweep.add(pool, count);
    });
    return sweep.finish();
  }

  measures(): Measures {
    const { found, known: nouns } = this;
    const reason = reasonNotToScore(this.scale, found, nouns);
    const { entropy, concepts } = this.spread();
    const coverage = found === 0 ? null : nouns / found;
    if (reason !== null) {
      const scores = { diversity: null, normalized: null, windowed: null, generality: null, band: null };
      return { ...scores, nouns, concepts, coverage, dominantNoun: null, dominantShare: null, reason };
    }
    const { conceptCount, window } = this.scale;
    // A taxonomy of a single concept has only the score 0.
    const maximum = Math.log2(conceptCount) || 1;
    const lastBlock = nouns % window === 0 || nouns < window ? 0 : this.recentEntropy();
    const windowed = nouns < window ? entropy : (this.blockSum + lastBlock) / Math.ceil(nouns / window);
    const { bits, dominantNoun, dominantShare } = this.weigh();
    return {
      diversity: entropy,
      normalized: entropy / maximum,
      windowed,
      generality: bits / nouns,
      band: bandOf(windowed / maximum),
      nouns,
      concepts,
      coverage,
      dominantNoun,
      dominantShare,
      reason,
    };
  }

  private recentEntropy(): number {
    const { sweep } = this.scale;
    for (const pool of this.recent) sweep.add(pool, 1);
    return sweep.finish().entropy;
  }

  /** A lemma's mass is that of all its senses. Of two with the same mass, the first in the alphabet dominates. */
  private weigh(): { bits: number; dominantNoun: string; dominantShare: number } {
    let inOtherSenses: Map<string, number> | undefined;
    this.counts.forEach((count, { lemma, size, isFirstSense }) => {
      if (isFirstSense) return;
      inOtherSenses ??= new Map();
      inOtherSenses.set(lemma, (inOtherSenses.get(lemma) ?? 0) + count * size);
    });
    let bits = 0;
    let total = 0;
    let dominantNoun = '';
    let dominantMass = 0;
    this.counts.forEach((count, { lemma, size, generality, isFirstSense }) => {
      bits += count * generality;
      total += count * size;
      const mass = (isFirstSense ? count * size : 0) + (inOtherSenses?.get(lemma) ?? 0);
      if (mass > dominantMass || (mass === dominantMass && lemma < dominantNoun)) {
        dominantNoun = lemma;
        dominantMass = mass;
      }
    });
    return { bits, dominantNoun, dominantShare: dominantMass / total };
  }
}
