import { Heap } from '../../neural/heap.ts';
import { padded } from '../../neural/kernels.ts';

/**
 * ComplEx embeddings (Trouillon et al.): the score of source —step→ target is (source ∘ step) · target.
 * The two directions of a relation have a vector each.
 */
export interface Embeddings {
  readonly entityCount: number;
  readonly stepCount: number;
  /** Floats in a vector: the real parts, then the imaginary parts. */
  readonly width: number;
  /** [(entityCount + stepCount) × width], entities first. */
  readonly vectors: Float32Array;
  /** [entityCount + stepCount]: each vector's mean sum of squared gradients, from which training can resume. */
  readonly inertia: Float32Array;
}

/** Embeddings copied to where the kernels can read them. */
export class EmbeddingSpace {
  private readonly heap = new Heap();
  private readonly entityCount: number;
  private readonly stepCount: number;
  private readonly width: number;
  private readonly vectors: Float32Array;
  private readonly query: Float32Array;
  private readonly scores: Float32Array;

  constructor({ entityCount, stepCount, width, vectors }: Embeddings) {
    this.entityCount = entityCount;
    this.stepCount = stepCount;
    this.width = width;
    this.vectors = this.heap.floatsFrom(vectors);
    this.query = this.heap.floats(width);
    this.scores = this.heap.floats(padded(entityCount));
  }

  /** Writes every entity's score as the answer into `out`, and returns log Σ e^score. An unseen step scores 0. */
  scoreAnswers(source: number, step: number, out: Float32Array): number {
    const { heap, scores, entityCount } = this;
    const { kernels } = heap;
    kernels.dotRows(scores.byteOffset, this.address(0), this.ask(source, step), entityCount, this.width);
    out.set(scores.subarray(0, entityCount));
    scores.fill(Number.NEGATIVE_INFINITY, entityCount);
    const best = kernels.largest(scores.byteOffset, scores.length);
    return best + Math.log(kernels.exponentiate(scores.byteOffset, best, scores.length));
  }

  /** One entry of `scoreAnswers`. */
  score(source: number, step: number, target: number): number {
    return this.heap.kernels.dot(this.address(target), this.ask(source, step), this.width);
  }

  /** The cosine of two entities' vectors; 0 if either has none. */
  cosine(one: number, other: number): number {
    const dot = (left: number, right: number): number =>
      this.heap.kernels.dot(this.address(left), this.address(right), this.width);
    return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other)) || 0;
  }

  /** source ∘ step. The array is reused by the next call. */
  queryVector(source: number, step: number): Float32Array {
    this.ask(source, step);
    return this.query;
  }

  private address(row: number): number {
    return this.vectors.byteOffset + row * this.query.byteLength;
  }

  private ask(source: number, step: number): number {
    const query = this.query.fill(0).byteOffset;
    if (step < this.stepCount) {
      const stepVector = this.address(this.entityCount + step);
      this.heap.kernels.addComplexProduct(query, this.address(source), stepVector, 1, this.width);
    }
    return query;
  }
}
