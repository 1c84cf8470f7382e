import type { Pool } from '../taxonomy/taxonomy.ts';
import { Coverage } from './coverage.ts';
import { countBits, type EntropySweep, type Spread } from './entropy.ts';
import type { FoundNoun } from './noun-finder.ts';

type Band = 'low' | 'mid' | 'high';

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
  readonly expectsEnglish: boolean;
}

const MERGE_EVERY = 4096;

function bandOf(share: number): Band {
  if (share < 1 / 2) return 'low';
  return share < 3 / 4 ? 'mid' : 'high';
}

/** Counts nouns as they come. Its memory grows with the distinct nouns only. */
export class Tally {
  /** Noted only for an explanation. */
  unknown = new Set<string>();
  private readonly scale: Scale;
  /** Pools, and beside them their occurrences. A pool may stand here several times until they are merged. */
  private pools: Pool[] = [];
  private counts: number[] = [];
  private mergeAt = MERGE_EVERY;
  private coverage = new Coverage();
  /** The last `window` pools, as a ring. */
  private recent: Pool[] = [];
  /** The sum of the full blocks' entropies. */
  private blockSum = 0;

  constructor(scale: Scale) {
    this.scale = scale;
  }

  /** A noun that the taxonomy does not know has no pool, and counts towards coverage only. */
  add(noun: FoundNoun): void {
    const { coverage } = this;
    const { pool } = noun;
    coverage.add(noun);
    if (!pool) return;
    const { window } = this.scale;
    this.pools.push(pool);
    if (this.counts.push(1) === this.mergeAt) this.merge();
    this.recent[(coverage.known - 1) % window] = pool;
    if (coverage.known % window === 0) this.blockSum += this.recentEntropy();
  }

  copy(): Tally {
    const own = {
      coverage: this.coverage.copy(),
      pools: [...this.pools],
      counts: [...this.counts],
      unknown: new Set(this.unknown),
      recent: [...this.recent],
    };
    return Object.assign(new Tally(this.scale), this, own);
  }

  /** Each pool with its occurrences. */
  entries(): [Pool, number][] {
    this.merge();
    return this.pools.map((pool, place) => [pool, this.counts[place]]);
  }

  /** Of all the nouns, or of all but one lemma. */
  spread(without?: string): Spread {
    this.merge();
    const { pools, counts } = this;
    const { sweep } = this.scale;
    for (let place = 0; place < pools.length; place++) {
      if (without === undefined || pools[place].lemma !== without) sweep.add(pools[place], counts[place]);
    }
    return sweep.finish();
  }

  measures(): Measures {
    const { found, known: nouns } = this.coverage;
    const reason = this.coverage.reason(this.scale.expectsEnglish);
    const { entropy, concepts } = this.spread();
    const coverage = found === 0 ? null : nouns / found;
    if (reason !== null) {
      return {
        diversity: null,
        normalized: null,
        windowed: null,
        generality: null,
        band: null,
        nouns,
        concepts,
        coverage,
        dominantNoun: null,
        dominantShare: null,
        reason,
      };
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

  private merge(): void {
    const { pools, counts } = this;
    let distinct = 0;
    for (let index = 0; index < pools.length; index++) {
      const pool = pools[index];
      if (pool.place < distinct && pools[pool.place] === pool) counts[pool.place] += counts[index];
      else {
        pool.place = distinct++;
        pools[pool.place] = pool;
        counts[pool.place] = counts[index];
      }
    }
    pools.length = distinct;
    counts.length = distinct;
    this.mergeAt = 2 * distinct + MERGE_EVERY;
  }

  /** A lemma's mass is that of all its senses. Of two with the same mass, the first in the alphabet dominates. */
  private weigh(): { bits: number; dominantNoun: string; dominantShare: number } {
    const { pools, counts } = this;
    let inOtherSenses: Map<string, number> | undefined;
    for (let place = 0; place < pools.length; place++) {
      const { lemma, size, isFirstSense } = pools[place];
      if (isFirstSense) continue;
      inOtherSenses ??= new Map();
      inOtherSenses.set(lemma, (inOtherSenses.get(lemma) ?? 0) + counts[place] * size);
    }
    let bits = 0;
    let total = 0;
    let dominantNoun = '';
    let dominantMass = 0;
    for (let place = 0; place < pools.length; place++) {
      const { lemma, size, isFirstSense } = pools[place];
      bits += (counts[place] * countBits(size)) / size;
      total += counts[place] * size;
      const mass = (isFirstSense ? counts[place] * size : 0) + (inOtherSenses?.get(lemma) ?? 0);
      if (mass > dominantMass || (mass === dominantMass && lemma < dominantNoun)) {
        dominantNoun = lemma;
        dominantMass = mass;
      }
    }
    return { bits, dominantNoun, dominantShare: dominantMass / total };
  }
}
