import { MAX_LABELS, shiftOf } from '../../src/language/linear-model.ts';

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

  /** The averaged weights, rounded to bytes. Most of them are tiny and round to zero. */
  finish(): Int8Array {
    const averages = this.weights.map((weight, place) => weight - this.timedChanges[place] / this.time);
    const largest = averages.reduce((most, weight) => Math.max(most, Math.abs(weight)), 1);
    return new Int8Array(averages.map((weight) => Math.round((127 * weight) / largest)));
  }
}
