import type { Trait } from './traits.ts';

/** Turns a number into standard deviations from the mean. Raw RGB products would measure only brightness. */
export interface Scale {
  /** For amounts that span orders of magnitude, such as populations. */
  readonly logarithmic: boolean;
  readonly mean: number;
  /** Negative where one number falls as the other rises. */
  readonly spread: number;
}

/** A trait of a step's answers that was found to agree with a trait of some other entity. */
export interface Comparison {
  readonly trait: string;
  readonly against: string;
  /** From 0, no more alike than by chance, to 1, always the same. */
  readonly agreement: number;
  /** For numbers: the answer's scale and the other entity's. */
  readonly scales?: readonly [Scale, Scale];
  /** For sets: the mean cosine of two that are unrelated. */
  readonly chance?: number;
}

/** What an answer of one step is compared with: the source's other answers, and the source itself. */
export interface StepComparisons {
  readonly withReached: readonly Comparison[];
  readonly withSource: readonly Comparison[];
}

/** A comparison with its traits found in one graph's descriptions. */
export interface BoundComparison {
  readonly comparison: Comparison;
  readonly trait: Trait;
  readonly against: Trait;
}

const MOST_DEVIATIONS = 4;

export function standardised(value: number, scale: Scale | undefined): number {
  if (!scale) return value;
  const deviations = ((scale.logarithmic ? Math.asinh(value) : value) - scale.mean) / scale.spread;
  return Math.max(-MOST_DEVIATIONS, Math.min(MOST_DEVIATIONS, deviations));
}

/** Column v of the paper's B = R·Rᵀ (eqs. 5, 6), whose rows are the entities `others`. */
export class BiasColumn {
  readonly others: readonly number[];
  /** [others]: the dot product of each one's standardised features with v's, weighted by their agreement. */
  readonly products: number[];
  /**
   * [others]: the same by distance, as the log of how much likelier the difference δ is between agreeing
   * features, δ ~ N(0, 2(1 − agreement)), than between unrelated ones, δ ~ N(0, 2).
   */
  readonly closeness: number[];
  private readonly comparisons: readonly BoundComparison[];
  /** R, as [comparisons][others]. */
  private readonly features: number[][];

  constructor(comparisons: readonly BoundComparison[], others: readonly number[]) {
    this.comparisons = comparisons;
    this.others = others;
    this.products = others.map(() => 0);
    this.closeness = others.map(() => 0);
    this.features = comparisons.map(({ comparison, against }) =>
      others.map((other) => standardised(against.read(other), comparison.scales?.[1])),
    );
  }

  /** Makes this the column of `entity`. A feature that either side lacks adds nothing. */
  fill(entity: number): void {
    const { products, closeness } = this;
    for (let row = 0; row < products.length; row++) {
      products[row] = 0;
      closeness[row] = 0;
    }
    for (let index = 0; index < this.comparisons.length && products.length > 0; index++) {
      const { comparison, trait } = this.comparisons[index];
      const { agreement, scales, chance = 0 } = comparison;
      const own = standardised(trait.read(entity), scales?.[0]);
      if (Number.isNaN(own)) continue;
      const whenEqual = -Math.log(1 - agreement) / 2;
      const steepness = agreement / (1 - agreement) / 4;
      const features = this.features[index];
      for (let row = 0; row < features.length; row++) {
        const theirs = features[row];
        if (Number.isNaN(theirs)) continue;
        const product = trait.cosine ? (trait.cosine(own, theirs) - chance) / (1 - chance) : own * theirs;
        const squaredDistance = trait.cosine ? 2 * (1 - product) : (own - theirs) ** 2;
        products[row] += agreement * product;
        closeness[row] += whenEqual - steepness * squaredDistance;
      }
    }
  }
}
