/** The kinds of evidence that `--without` can leave out. */
export const PARTS = ['rules', 'network', 'bias', 'embeddings'] as const;
export type Part = (typeof PARTS)[number];

/**
 * A score as a sum. `base` is what a candidate gets before any evidence is seen, and `structure` is the rest
 * of the graph's shape: degrees, distances, how popular an answer is.
 */
export type ScoreParts = Readonly<Record<Part | 'structure' | 'base', number>>;

/**
 * A model bound to one graph, whose relations are numbered as the model's are. A query is an entity and a
 * step: (s, r, ?) is s with `forward(r)`, and (?, r, o) is o with the reverse of that. Higher is likelier.
 */
export interface Scorer {
  /** [entities]: orders the answers of this one query. The array is reused by the next call. */
  scoreAnswers(source: number, step: number): Float32Array;
  /**
   * `triples` is [facts × 3]. These scores compare across queries, and are what a calibration maps to
   * probabilities. Facts that share an end and a relation share their work, so pass many at once.
   */
  scoreFacts(triples: Int32Array): Float32Array;
  /** The parts add up to the fact's score in `scoreFacts`. */
  splitScore(subject: number, relation: number, object: number): ScoreParts;
}
