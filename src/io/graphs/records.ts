import type { Feature, Quote } from '../../graph/graph.ts';
import type { Roles } from './columns.ts';

export const GRAPH_INPUT_FORMATS = ['tsv', 'csv', 'jsonl', 'json', 'nt', 'ttl'] as const;
export type GraphInputFormat = (typeof GRAPH_INPUT_FORMATS)[number];

/** How a file of facts is laid out, where its name and first lines do not tell. */
export interface GraphInputOptions {
  /** By default, the file's extension. */
  readonly inputFormat?: GraphInputFormat;
  readonly encoding?: string;
  /** The subject's, the relation's and the object's column or key: a name, or a number from 1. */
  readonly columns?: readonly (string | number)[];
  /** Whether a table's first row is a header. By default it is if it holds usual column names. */
  readonly header?: boolean;
}

/** Takes a file's records in order: facts, or the rows of a feature file. */
export interface RecordSink {
  row(subject: string, relation: string, object: string, line?: number, quote?: Quote): void;
  literal(feature: Feature): void;
}

/** What is to be read from a file, and where it goes. */
export interface Reading {
  readonly roles: Roles;
  readonly options: GraphInputOptions;
  readonly sink: RecordSink;
}

/** The source sentence in a row of `extract`'s output. */
export function quoteIn(field: (name: string) => unknown): Quote | undefined {
  const sentence = field('sentence');
  if (typeof sentence !== 'string' || sentence === '') return undefined;
  const offset = (name: string): number | undefined =>
    /^\d+$/.test(String(field(name))) ? Number(field(name)) : undefined;
  const file = field('file') || field('id');
  return { sentence, file: file ? String(file) : undefined, start: offset('start'), end: offset('end') };
}
