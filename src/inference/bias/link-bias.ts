import { type Adjacency, firstEdge, hasEdge, reversed } from '../../graph/adjacency.ts';
import type { EmbeddingSpace } from '../embeddings/embeddings.ts';
import type { StepComparisons } from './comparison.ts';
import { type Descriptions, describeByEdges } from './descriptions.ts';
import { BIAS_CHANNELS, type BiasWriter, FeatureBias, pool, reachedBy } from './feature-bias.ts';

/** Where each kind of evidence starts in a link's bias. Place 0 is the number of rows in the column. */
const FROM_FEATURES = 1;
const FROM_EDGES = FROM_FEATURES + BIAS_CHANNELS.length;
export const FROM_EMBEDDINGS: number = FROM_EDGES + BIAS_CHANNELS.length;
export const BIAS_WIDTH: number = FROM_EMBEDDINGS + 3;

/** By step, what tells among the user's features, and among types and relation profiles. */
export interface LinkComparisons {
  readonly features: readonly StepComparisons[];
  readonly edges: readonly StepComparisons[];
}

export interface BiasSources {
  readonly features: Descriptions;
  readonly comparisons: LinkComparisons;
  readonly embeddings?: EmbeddingSpace;
}

/** The paper's B for one graph, from every kind of feature, as the subgraph network takes it. */
export class LinkBias {
  /** For each edge that `ofEdge` was asked about, its bias and its reverse's. Replaced as it grows. */
  observed = new Float32Array(64 * BIAS_WIDTH);
  /** [edges]: where each stands in `observed`, in pairs of biases counted from 1; 0 if nowhere yet. */
  private readonly places: Int32Array;
  private observedCount = 0;
  private readonly adjacency: Adjacency;
  private readonly byFeatures: FeatureBias;
  private readonly byEdges: FeatureBias;
  private readonly embeddings?: EmbeddingSpace;
  /** The last query in each direction, since many candidates of one query come together. */
  private readonly recent: { source: number; step: number; write: BiasWriter }[] = [];

  constructor(adjacency: Adjacency, { features, comparisons, embeddings }: BiasSources) {
    this.adjacency = adjacency;
    this.byFeatures = new FeatureBias(adjacency, features, comparisons.features);
    this.byEdges = new FeatureBias(adjacency, describeByEdges(adjacency), comparisons.edges);
    this.embeddings = embeddings;
    this.places = new Int32Array(adjacency.steps.length);
  }

  /** Writes the bias of the link, then that of its reverse, each with the link hidden. */
  write(source: number, step: number, target: number, out: Float32Array, at: number): void {
    this.writerFor(source, step)(target, out, at);
    this.writerFor(target, reversed(step))(source, out, at + BIAS_WIDTH);
  }

  /** Where the bias of one of `source`'s edges stands in `observed`. */
  ofEdge(source: number, edge: number): number {
    const isNew = this.places[edge] === 0;
    if (isNew) this.places[edge] = ++this.observedCount;
    const at = (this.places[edge] - 1) * 2 * BIAS_WIDTH;
    if (at === this.observed.length) {
      const larger = new Float32Array(2 * at);
      larger.set(this.observed);
      this.observed = larger;
    }
    if (isNew)
      this.write(source, this.adjacency.steps[edge], this.adjacency.targets[edge], this.observed, at);
    return at;
  }

  private writerFor(source: number, step: number): BiasWriter {
    const recent = this.recent[step & 1];
    if (recent?.source === source && recent.step === step) return recent.write;
    const { adjacency, embeddings } = this;
    const reached = reachedBy(adjacency, source, step);
    const rows = firstEdge(adjacency, source, step + 1) - firstEdge(adjacency, source, step);
    const byFeatures = this.byFeatures.ask(source, step, reached);
    const byEdges = this.byEdges.ask(source, step, reached);
    const write: BiasWriter = (target, out, at) => {
      out[at] = rows - (rows > 0 && hasEdge(adjacency, source, step, target) ? 1 : 0);
      byFeatures(target, out, at + FROM_FEATURES);
      byEdges(target, out, at + FROM_EDGES);
      if (embeddings) {
        const cosines = reached.map((other) => embeddings.cosine(other, target));
        pool(cosines, reached, target, out, at + FROM_EMBEDDINGS);
        out[at + FROM_EMBEDDINGS + 2] = embeddings.score(source, step, target) / 4;
      }
      // Counts and log likelihoods have long tails, which a network learns badly from.
      for (let place = at; place < at + FROM_EMBEDDINGS; place++) {
        if (out[place] !== 0) out[place] = Math.asinh(out[place]);
      }
    };
    this.recent[step & 1] = { source, step, write };
    return write;
  }
}
