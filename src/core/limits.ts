import { LimitError, type Place } from './errors.ts';

const MEGABYTE = 2 ** 20;

/** Limits on what is read. Past one, the reader throws a `LimitError`. `docs/limits.md` lists them. */
export const LIMITS = {
  /** One document, and so one line or table row too. */
  documentBytes: 256 * MEGABYTE,
  /** A file that has to be held whole, after unpacking: xlsx, docx, PDF, a vocabulary. */
  wholeFileBytes: 500 * MEGABYTE,
  /** What reading one PDF may take: memory beyond the file's own, and processor time, as much again for each megabyte. */
  pdfMemoryBytes: 1024 * MEGABYTE,
  pdfSeconds: 20,
  /** Elements inside elements, in XML and HTML. */
  nesting: 1000,
  /** Filled rows times columns, over a workbook's sheets. */
  spreadsheetCells: 30_000_000,
  /** How far back a zstd frame may refer. The zstd program has the same limit, unless it is given --long. */
  zstdWindowBytes: 128 * MEGABYTE,
  /** Terms in a vocabulary. */
  taxonomyTerms: 1_000_000,
  /** Groups in one comparison. */
  groups: 1000,
  /** Runs of consecutive concepts in all the pools of a taxonomy; WordNet has about 0.1 million. */
  taxonomyRuns: 30_000_000,
  graphFacts: 50_000_000,
  /** Distinct entities. */
  graphEntities: 16_000_000,
  graphRelations: 1_000_000,
  /** In the RDF files of one graph. */
  graphLiterals: 20_000_000,
  /** In all of a graph's distinct names together, and again in its literals. */
  graphCharacters: 1_000_000_000,
  /** Facts between the same two entities; rules over one pair grow with the square of this. */
  pairLinks: 1000,
  /** Atoms in a rule's body. */
  ruleLength: 10,
  /** Edges visited for the exact counts of bodies up to length 2; longer bodies are sampled within a budget. */
  ruleSearchSteps: 100_000_000_000,
  /** Rules of one length that have enough support to be counted. */
  ruleCandidates: 10_000_000,
  /** Distinct bodies among those. Of longer ones than are counted exactly, the most promising are taken. */
  ruleBodies: 2_000_000,
  /** Rules of one length that pass the floors. */
  keptRules: 2_000_000,
  /** Facts from one clause, whose lists of subjects and objects multiply. */
  clauseFacts: 256,
  /** A model file, which holds its graph. */
  modelBytes: 2000 * MEGABYTE,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE)} MB`;
}

export function limitNesting(depth: number, place: Place): void {
  if (depth > LIMITS.nesting) {
    throw new LimitError(`elements are nested deeper than the limit of ${LIMITS.nesting}.`, place);
  }
}

export function limitFileSize(size: number, limit: number, file: string): void {
  if (size > limit) {
    throw new LimitError(`larger than the limit of ${megabytes(limit)}. Split it into several files.`, {
      file,
    });
  }
}
