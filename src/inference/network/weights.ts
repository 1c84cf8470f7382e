import type { Random } from '../../core/random.ts';
import { padded } from '../../neural/kernels.ts';
import { BASES, type Tensor } from '../../neural/tape.ts';
import { BIAS_WIDTH } from '../bias/link-bias.ts';
import type { Reach } from './subgraph.ts';

export interface Shape extends Reach {
  /** Relations seen in training. Each table has a row more, of zeros, which stands for any other. */
  readonly relationCount: number;
  readonly layers: number;
  readonly width: number;
}

export interface LayerWeights {
  /** W_r of eq. 9 is Σ_b mixtures[r][b] · bases[b]. Each direction of a relation has its own mixture. */
  readonly bases: Tensor;
  readonly mixtures: Tensor;
  /** Brings the pooled B to the width of a message. */
  readonly bias: Tensor;
  /** W_self of eq. 10. */
  readonly self: Tensor;
  /** The attention's hidden layer has a term for each thing that it sees. */
  readonly bySource: Tensor;
  readonly byTarget: Tensor;
  readonly byStep: Tensor;
  readonly byJudged: Tensor;
  readonly attention: Tensor;
}

export interface Weights {
  readonly layers: LayerWeights[];
  /** e_r of eq. 12. */
  readonly relations: Tensor;
  /** The judged link's bias passes one hidden layer, which has an offset for each relation. */
  readonly linkBias: Tensor;
  readonly linkOffsets: Tensor;
  /** W of eq. 12. */
  readonly readout: Tensor;
}

/** One-hot d(i, u), then one-hot d(i, v). A distance of 1 occurs even with no hops. */
export const labelWidth = ({ hops }: Reach): number => padded(2 * (Math.max(1, hops) + 1));

/** The first `randomRows` of a matrix start with this spread, and the rest at zero. */
type Make = (rows: number, columns: number, spread: number, randomRows?: number) => Tensor;

function layOut(shape: Shape, make: Make): Weights {
  const { relationCount, width } = shape;
  const dense = (rows: number, columns: number): Tensor => make(rows, columns, 1 / Math.sqrt(2 * rows));
  const perRelation = (each: number, columns: number, spread: number): Tensor =>
    make(each * (relationCount + 1), columns, spread, each * relationCount);
  const layers = Array.from({ length: shape.layers }, (_, layer): LayerWeights => {
    const inputs = layer === 0 ? labelWidth(shape) : width;
    return {
      bases: dense(inputs, BASES * width),
      mixtures: perRelation(2, BASES, 0.3),
      bias: make(BIAS_WIDTH, width, 0.05),
      self: dense(inputs, width),
      bySource: dense(inputs, width),
      byTarget: dense(inputs, width),
      byStep: perRelation(2, width, 0.5),
      byJudged: perRelation(1, width, 0.5),
      attention: make(1, width, 1 / Math.sqrt(width)),
    };
  });
  return {
    layers,
    relations: perRelation(1, width, 0.01),
    linkBias: dense(2 * BIAS_WIDTH, width),
    linkOffsets: perRelation(1, width, 0.1),
    readout: make(3 * shape.layers + 2, width, 0.1),
  };
}

/** How many weights a network has, with their padding. */
export function networkSize(shape: Shape): number {
  let size = 0;
  layOut(shape, (rows, columns) => {
    size += padded(rows * columns);
    return { rows, columns, values: new Float32Array() };
  });
  return size;
}

/** All the weights, one matrix after another. */
export function initialWeights(shape: Shape, random: Random): Float32Array {
  const all: number[] = [];
  layOut(shape, (rows, columns, spread, randomRows = rows) => {
    for (let index = 0; index < padded(rows * columns); index++) {
      all.push(index < randomRows * columns ? spread * random.normal() : 0);
    }
    return { rows, columns, values: new Float32Array() };
  });
  return Float32Array.from(all);
}

/** Views of an array made like `initialWeights`, and of its gradient if there is to be one. */
export function weightsIn(shape: Shape, values: Float32Array, gradient?: Float32Array): Weights {
  let end = 0;
  return layOut(shape, (rows, columns) => {
    const start = end;
    end += padded(rows * columns);
    return { rows, columns, values: values.subarray(start, end), gradient: gradient?.subarray(start, end) };
  });
}
