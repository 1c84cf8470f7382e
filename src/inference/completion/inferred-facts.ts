import type { Fact } from '../../graph/graph.ts';
import type { Basis } from '../calibration.ts';
import type { FiredRule } from './explainer.ts';

export interface LikelyFact extends Fact {
  readonly probability: number;
}

/** A fact that the graph lacks, with its probability and the rules behind it. */
export interface InferredFact extends LikelyFact {
  readonly basis: Basis;
  /** The strongest rules that propose it. With a learned model, its probability rests on more than these. */
  readonly rules: readonly FiredRule[];
}

/** How a list names and explains the candidates that it holds by number. */
export interface Namer {
  fact(candidate: number): LikelyFact;
  explained(candidate: number): InferredFact;
}

/** Facts, the likeliest first. There may be millions, so each is explained only when it is read. */
export class InferredFacts implements Iterable<InferredFact> {
  readonly length: number;
  readonly #candidates: Int32Array;
  readonly #namer: Namer;

  constructor(candidates: Int32Array, namer: Namer) {
    this.length = candidates.length;
    this.#candidates = candidates;
    this.#namer = namer;
  }

  slice(start?: number, end?: number): InferredFact[] {
    return Array.from(this.#candidates.subarray(start, end), (candidate) => this.#namer.explained(candidate));
  }

  /** Without explanations, which is much quicker. */
  *facts(): Generator<LikelyFact> {
    for (const candidate of this.#candidates) yield this.#namer.fact(candidate);
  }

  *[Symbol.iterator](): Generator<InferredFact> {
    for (const candidate of this.#candidates) yield this.#namer.explained(candidate);
  }

  toJSON(): InferredFact[] {
    return this.slice();
  }
}
