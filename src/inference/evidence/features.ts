import { type Adjacency, reversed } from '../../graph/adjacency.ts';
import type { StepComparisons } from '../bias/comparison.ts';
import type { Descriptions } from '../bias/descriptions.ts';
import { BIAS_CHANNELS, type BiasWriter, FeatureBias } from '../bias/feature-bias.ts';
import { Best } from './best.ts';
import { type Column, columnsOf, type Query, type Witness } from './witness.ts';

/** The user's features of one graph's entities, and which of them were found to tell for each step. */
export interface Described {
  readonly descriptions: Descriptions;
  readonly comparisons: readonly StepComparisons[];
}

const NOMINEES = 30;
const CHANNELS = BIAS_CHANNELS.length;
const NOMINATING = (['bestCloseness', 'sourceCloseness', 'typicality'] as const).map((name) =>
  BIAS_CHANNELS.indexOf(name),
);

const FEATURE_COLUMNS: readonly Column[] = columnsOf(
  'bias',
  Object.fromEntries(
    ['', ' from the other end'].flatMap((end) => BIAS_CHANNELS.map((name) => [name + end, 'plain'])),
  ),
);

/** Evidence from the paper's bias on the user's features, seen from both ends of the link. */
export class Features implements Witness {
  readonly columns = FEATURE_COLUMNS;
  private readonly bias: FeatureBias;
  private readonly comparisons: readonly StepComparisons[];
  private readonly described: Int32Array;
  private write: BiasWriter = () => {};
  private source = 0;
  private step = 0;

  constructor(adjacency: Adjacency, { descriptions, comparisons }: Described) {
    this.bias = new FeatureBias(adjacency, descriptions, comparisons);
    this.comparisons = comparisons;
    this.described = new Int32Array(adjacency.entityCount)
      .map((_, entity) => entity)
      .filter((entity) => isDescribed(descriptions, entity));
  }

  hear({ source, step, isKnown }: Query): number[] {
    this.write = this.bias.ask(source, step);
    this.source = source;
    this.step = step;
    const compared = this.comparisons[step];
    if (!compared || compared.withReached.length + compared.withSource.length === 0) return [];
    const best = new Best(NOMINEES, 0);
    const channels = new Float32Array(CHANNELS);
    for (const entity of this.described) {
      if (isKnown[entity] === 1) continue;
      this.write(entity, channels, 0);
      best.offer(entity, channels[NOMINATING[0]] + channels[NOMINATING[1]] + channels[NOMINATING[2]]);
    }
    return best.items;
  }

  describe(candidate: number, row: Float32Array, at: number): void {
    this.write(candidate, row, at);
    this.bias.ask(candidate, reversed(this.step))(this.source, row, at + CHANNELS);
  }
}

export function isDescribed({ offsets }: Descriptions, entity: number): boolean {
  return offsets[entity + 1] > offsets[entity];
}
