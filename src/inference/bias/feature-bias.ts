import { Names } from '../../core/names.ts';
import { type Adjacency, firstEdge, relationOf } from '../../graph/adjacency.ts';
import { BiasColumn, type BoundComparison, type Comparison, type StepComparisons } from './comparison.ts';
import { countAttributes, type Descriptions, reveals } from './descriptions.ts';
import { type SampledEdge, sampleEdges } from './edge-samples.ts';
import { traitOf } from './traits.ts';

/**
 * A column of B, pooled to a fixed size. In each, more is a better fit and 0 is no evidence.
 * The first four compare the candidate with the source's other answers, the fifth with the source itself.
 * The last says how usual it is for the step's answers to have the attributes that the candidate has.
 */
export const BIAS_CHANNELS = [
  'bestCloseness',
  'meanCloseness',
  'bestProduct',
  'meanProduct',
  'sourceCloseness',
  'typicality',
] as const;

/** A column has at most this many rows. */
const MOST_REACHED = 32;

/** Writes one candidate's channels from out[at] on. */
export type BiasWriter = (candidate: number, out: Float32Array, at: number) => void;

interface BoundStep {
  readonly withReached: BoundComparison[];
  readonly withSource: BoundComparison[];
  /** By attribute: the log of how much more often the step's answers have it than entities at large. */
  readonly lifts: Map<number, number>;
  /** The same for an attribute that none of them has. */
  readonly unseenLift: number;
}

/** What `source` reaches by `step`, or an even spread of it. */
export function reachedBy(adjacency: Adjacency, source: number, step: number): number[] {
  const end = firstEdge(adjacency, source, step + 1);
  const start = firstEdge(adjacency, source, step);
  const stride = Math.ceil((end - start) / MOST_REACHED);
  const reached: number[] = [];
  for (let edge = start; edge < end; edge += stride) reached.push(adjacency.targets[edge]);
  return reached;
}

/**
 * Writes the largest and the mean of a column. The candidate's own row is left out, which hides the link;
 * the paper instead zeroes the column of a missing link, and that would give the label away.
 */
export function pool(
  column: readonly number[],
  others: readonly number[],
  candidate: number,
  out: Float32Array,
  at: number,
): void {
  let best = Number.NEGATIVE_INFINITY;
  let sum = 0;
  let rows = 0;
  for (let row = 0; row < column.length; row++) {
    if (others[row] === candidate) continue;
    best = Math.max(best, column[row]);
    sum += column[row];
    rows++;
  }
  out[at] = rows > 0 ? best : 0;
  out[at + 1] = rows > 0 ? sum / rows : 0;
}

/** The bias that one kind of description gives on one graph, which need not be the graph learned from. */
export class FeatureBias {
  private readonly adjacency: Adjacency;
  private readonly descriptions: Descriptions;
  private readonly comparisons: readonly StepComparisons[];
  private readonly names: Names;
  /** [attributes]: how many entities have each. */
  private readonly holders: Int32Array;
  private readonly samples: SampledEdge[][];
  private readonly steps = new Map<number, BoundStep>();

  constructor(adjacency: Adjacency, descriptions: Descriptions, comparisons: readonly StepComparisons[]) {
    this.adjacency = adjacency;
    this.descriptions = descriptions;
    this.comparisons = comparisons;
    this.names = new Names(descriptions.names);
    this.holders = new Int32Array(descriptions.names.length);
    for (const attribute of descriptions.attributes) this.holders[attribute]++;
    this.samples = descriptions.names.length > 0 ? sampleEdges(adjacency) : [];
  }

  /** Prepares a query, after which each candidate costs little. */
  ask(source: number, step: number, reached: number[] = reachedBy(this.adjacency, source, step)): BiasWriter {
    if (this.names.size === 0) return (_, out, at) => void out.fill(0, at, at + BIAS_CHANNELS.length);
    const bound = this.bind(step);
    const column = new BiasColumn(bound.withReached, reached);
    const sourceColumn = new BiasColumn(bound.withSource, [source]);
    return (candidate, out, at) => {
      column.fill(candidate);
      pool(column.closeness, reached, candidate, out, at);
      pool(column.products, reached, candidate, out, at + 2);
      sourceColumn.fill(candidate);
      out[at + 4] = sourceColumn.closeness[0];
      out[at + 5] = this.typicality(candidate, relationOf(step), bound);
    };
  }

  private typicality(candidate: number, relation: number, { lifts, unseenLift }: BoundStep): number {
    const { offsets, attributes } = this.descriptions;
    let sum = 0;
    let count = 0;
    for (let entry = offsets[candidate]; entry < offsets[candidate + 1]; entry++) {
      if (reveals(this.descriptions, attributes[entry], relation)) continue;
      sum += lifts.get(attributes[entry]) ?? unseenLift;
      count++;
    }
    return count > 0 ? sum / count : 0;
  }

  private bind(step: number): BoundStep {
    const known = this.steps.get(step);
    if (known) return known;
    const { adjacency, descriptions, names } = this;
    const relation = relationOf(step);
    const withTraits = (comparison: Comparison): BoundComparison => ({
      comparison,
      trait: traitOf(descriptions, comparison.trait, names.id(comparison.trait), relation),
      against: traitOf(descriptions, comparison.against, names.id(comparison.against), relation),
    });
    const answers = new Set(this.samples[step]?.map(({ edge }) => adjacency.targets[edge]));
    // One imagined answer, an average entity, keeps the lift finite.
    const lift = (count: number, share: number): number => Math.log((count / share + 1) / (answers.size + 1));
    const lifts = new Map<number, number>();
    for (const [attribute, count] of countAttributes(descriptions, answers, relation)) {
      lifts.set(attribute, lift(count, this.holders[attribute] / adjacency.entityCount));
    }
    const bound = {
      withReached: this.comparisons[step]?.withReached.map(withTraits) ?? [],
      withSource: this.comparisons[step]?.withSource.map(withTraits) ?? [],
      lifts,
      unseenLift: lift(0, 1),
    };
    this.steps.set(step, bound);
    return bound;
  }
}
