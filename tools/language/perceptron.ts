import { MAX_LABELS, shiftOf } from '../../src/language/linear-model.ts';

export interface Schedule {
  /** Each run starts from nothing. Runs see the examples in different orders, so their sum errs less than any. */
  readonly runs: number;
  readonly epochs: number;
}

/** Learns the weights of a hashed linear model, and averages them over all the examples seen. */
export class Perceptron {
  readonly weights: Float32Array;
  /** Each change times the moment at which it was made: the average is weights − timedChanges / time. */
  private readonly timedChanges: Float64Array;
  private time = 1;

  constructor(bits: number) {
    this.weights = new Float32Array(2 ** bits + MAX_LABELS);
    this.timedChanges = new Float64Array(this.weights.length);
  }

  /** Returns the averaged weights, scaled and rounded to bytes. */
  train({ runs, epochs }: Schedule, learnEpoch: (epoch: number) => void): Int8Array {
    const sums = new Float32Array(this.weights.length);
    for (let run = 0; run < runs; run++) {
      this.weights.fill(0);
      this.timedChanges.fill(0);
      this.time = 1;
      for (let epoch = 0; epoch < epochs; epoch++) learnEpoch(epoch);
      for (let place = 0; place < sums.length; place++) {
        sums[place] += this.weights[place] - this.timedChanges[place] / this.time;
      }
    }
    const largest = sums.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1);
    return new Int8Array(sums.map((weight) => Math.round((127 * weight) / largest)));
  }

  update(features: Int32Array, label: number, change: number): void {
    const shift = shiftOf(this.weights);
    for (let index = 0; index < features.length; index++) {
      const place = (features[index] >>> shift) + label;
      this.weights[place] += change;
      this.timedChanges[place] += change * this.time;
    }
  }

  nextExample(): void {
    this.time++;
  }
}
