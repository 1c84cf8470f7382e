import { Random } from '../../core/random.ts';
import { mean, quantile } from '../../diversity/statistics.ts';
import { type Adjacency, firstEdge, relationOf } from '../../graph/adjacency.ts';
import { type Comparison, type Scale, type StepComparisons, standardised } from './comparison.ts';
import { countAttributes, type Descriptions, isNumeric } from './descriptions.ts';
import { sampleEdges } from './edge-samples.ts';
import { PROFILE, type Trait, traitOf } from './traits.ts';

/** Of a step's answers, the commonest attributes are tried, and those that agree best are kept. */
const TRIED = 64;
const KEPT = 12;
/** The source's commonest numbers, each of which is tried against each number of the answer. */
const TRIED_ACROSS = 8;
/** Standard errors by which agreement must exceed nothing. */
const SIGNIFICANCE = 2.5;
const MOST_AGREEMENT = 0.98;

/** An answer, and an entity that it may resemble. */
type Pair = readonly [answer: number, other: number];

/**
 * [steps]: the traits in which a step's answers resemble one another, or their source, more than by chance.
 * A bird's colours then count by red, green and blue, whatever else is known of colours.
 */
export function learnComparisons(adjacency: Adjacency, descriptions: Descriptions): StepComparisons[] {
  if (descriptions.names.length === 0) return [];
  return sampleEdges(adjacency).map((edges, step) => {
    const random = new Random(step);
    const withSource: Pair[] = [];
    const withReached: Pair[] = [];
    for (const { source, edge } of edges) {
      const answer = adjacency.targets[edge];
      withSource.push([answer, source]);
      const first = firstEdge(adjacency, source, step);
      const siblings = firstEdge(adjacency, source, step + 1) - first - 1;
      if (siblings === 0) continue;
      const sibling = first + random.below(siblings);
      withReached.push([answer, adjacency.targets[sibling < edge ? sibling : sibling + 1]]);
    }
    return {
      withReached: telling(descriptions, relationOf(step), random.shuffle(withReached), 0),
      withSource: telling(descriptions, relationOf(step), random.shuffle(withSource), TRIED_ACROSS),
    };
  });
}

function telling(descriptions: Descriptions, relation: number, pairs: Pair[], across: number): Comparison[] {
  if (pairs.length <= SIGNIFICANCE ** 2) return [];
  const named = (name: string, attribute: number): NamedTrait => ({
    name,
    ...traitOf(descriptions, name, attribute, relation),
  });
  const commonest = (side: 0 | 1): NamedTrait[] => {
    const entities = pairs.map((pair) => pair[side]);
    return [...countAttributes(descriptions, entities, relation)]
      .filter(([, count]) => count > SIGNIFICANCE ** 2)
      .sort((a, b) => b[1] - a[1])
      .slice(0, TRIED)
      .map(([attribute]) => named(descriptions.names[attribute], attribute));
  };
  const otherNumbers = commonest(1)
    .filter(({ name }) => isNumeric(name))
    .slice(0, across);
  const best = (comparisons: Comparison[], count: number): Comparison[] =>
    comparisons.sort((a, b) => b.agreement - a.agreement).slice(0, count);
  const found = [named(PROFILE, -1), ...commonest(0)].flatMap((trait) => {
    const rivals = isNumeric(trait.name) ? [trait, ...otherNumbers] : [trait];
    return best(
      rivals.flatMap((against) => compare(trait, against, pairs)),
      1,
    );
  });
  return best(found, KEPT);
}

interface NamedTrait extends Trait {
  readonly name: string;
}

/** The comparison of two traits over shuffled pairs, or none if they agree no more than by chance. */
function compare(trait: NamedTrait, against: NamedTrait, pairs: Pair[]): Comparison[] {
  const own: number[] = [];
  const theirs: number[] = [];
  for (const [answer, other] of pairs) {
    const [one, another] = [trait.read(answer), against.read(other)];
    if (Number.isNaN(one + another)) continue;
    own.push(one);
    theirs.push(another);
  }
  if (own.length <= SIGNIFICANCE ** 2) return [];
  const found = trait.cosine ? compareSets(trait.cosine, own, theirs) : compareNumbers(own, theirs);
  if (!(found.agreement > SIGNIFICANCE / Math.sqrt(own.length))) return [];
  const agreement = Math.min(MOST_AGREEMENT, (found.agreement * own.length) / (own.length + 2));
  return [{ ...found, agreement, trait: trait.name, against: against.name }];
}

type Finding = Omit<Comparison, 'trait' | 'against'>;

/** Cohen's kappa, with the cosine in place of equality. */
function compareSets(
  cosine: (one: number, other: number) => number,
  own: number[],
  theirs: number[],
): Finding {
  const paired = mean(own.map((set, index) => cosine(set, theirs[index])));
  const chance = mean(own.map((set, index) => cosine(set, theirs[(index + 1) % own.length])));
  return { agreement: (paired - chance) / (1 - chance), chance };
}

/** Pearson's correlation. */
function compareNumbers(own: number[], theirs: number[]): Finding {
  const [ownScale, theirScale] = [scaleOf(own), scaleOf(theirs)];
  const correlation = mean(
    own.map((value, index) => standardised(value, ownScale) * standardised(theirs[index], theirScale)),
  );
  const spread = Math.sign(correlation) * theirScale.spread;
  return { agreement: Math.abs(correlation), scales: [ownScale, { ...theirScale, spread }] };
}

function scaleOf(values: number[]): Scale {
  const sorted = Float64Array.from(values).sort();
  const middleHalf = quantile(sorted, 0.75) - quantile(sorted, 0.25);
  const logarithmic = middleHalf > 0 && sorted[sorted.length - 1] - sorted[0] > 20 * middleHalf;
  const scaled = logarithmic ? values.map(Math.asinh) : values;
  const centre = mean(scaled);
  // A constant gets no spread, and with it no agreement.
  const varies = sorted[0] < sorted[sorted.length - 1];
  const spread = varies ? Math.sqrt(mean(scaled.map((value) => (value - centre) ** 2))) : Number.NaN;
  return { logarithmic, mean: centre, spread };
}
