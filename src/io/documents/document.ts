import type { KeyValue, SchemaElement } from 'hyparquet';
import { InputError } from '../../core/errors.ts';
import type { Sentence } from '../../language/sentence.ts';
import type { Source } from '../source.ts';

export type Fields = Record<string, unknown>;

/** One text of a corpus: a whole file, or one record of it. */
export interface Document {
  /** The record's own `id`, else the file and the record's position. An integer past 2^53 comes as its digits. */
  readonly id: string | number;
  /** The prose. In Markdown and CHAT everything else is blanked, so that offsets hold for the file. */
  readonly text: string;
  readonly file: string;
  /** Where the record starts; in a spreadsheet or Parquet file, its row. A whole file has none. */
  readonly line?: number;
  /** The whole record. Large integers are bigints. */
  readonly fields: Fields;
  /** The tagged words, in CoNLL-U input. */
  readonly sentences?: readonly Sentence[];
}

export interface ReadOptions {
  /** The field of a record that holds its text: `text` by default, `a.b` for a nested one. */
  readonly field?: string;
  /** Whose speech to read in a CHAT transcript; everyone's by default. */
  readonly speakers?: readonly string[];
}

export interface ReaderOptions extends ReadOptions {
  readonly field: string;
  /**
   * What Parquet decodes: only the `text` and id, all `fields` as JSON would have them, or all fields as they are
   * `stored`, for writing them to Parquet again.
   */
  readonly columns: 'text' | 'fields' | 'stored';
}

export interface TableHeader {
  /** A distinct name for each column, which is its key in `fields`. */
  readonly keys: readonly string[];
  /** As written; a spreadsheet has neither. */
  readonly text?: string;
  readonly delimiter?: string;
}

export interface ParquetForm {
  readonly schema: SchemaElement[];
  /** Where Arrow, pandas and Spark note their own types for the columns. */
  readonly notes?: KeyValue[];
}

/** What the records of a file share, and what a file of some of them must have too. */
export type Form = { readonly header: TableHeader } | ParquetForm;

/** A record as it was written, so that it can be passed on unchanged. Parquet's and xlsx's are their fields. */
export type Original =
  | { readonly kind: 'json' | 'file'; readonly text: string }
  | { readonly kind: 'row'; readonly text?: string; readonly header: TableHeader; readonly cells: number }
  | { readonly kind: 'fields' };

export interface Entry {
  readonly document: Document;
  readonly original: Original;
  /** Faults that cost only a part of the document. */
  readonly warnings?: readonly InputError[];
}

/** A record that cannot be used is its error. */
export type Entries = Iterable<Entry | InputError>;

/** Reads one format in two steps, so that the costly one can run on a worker. */
export interface Reader<Part> {
  /** Cuts the source into parts that survive structured cloning. `size` is about their length in bytes. */
  split(source: Source, options: ReaderOptions): AsyncIterable<{ part: Part; size: number }>;
  open(part: Part, file: string, options: ReaderOptions): Entries | Promise<Entries>;
  formOf?(part: Part): Form;
}

/** A part of this size is some milliseconds of work: enough to hide the cost of handing it over. */
export const PART_BYTES = 1 << 18;

export function fileEntry(file: string, text: string, content: string = text, fields: Fields = {}): Entry {
  return { document: { id: file, text, file, fields }, original: { kind: 'file', text: content } };
}

/** Gathers items into parts of about `PART_BYTES`. */
export function* inParts<Item>(
  items: Iterable<Item>,
  sizeOf: (item: Item) => number,
): Generator<{ part: Item[]; size: number }> {
  let part: Item[] = [];
  let size = 0;
  for (const item of items) {
    part.push(item);
    size += sizeOf(item);
    if (size < PART_BYTES) continue;
    yield { part, size };
    part = [];
    size = 0;
  }
  if (part.length > 0) yield { part, size };
}

/** Words what a format's library threw for users. */
export function unreadable(kind: string, error: unknown, file: string): InputError {
  if (error instanceof InputError) return error;
  const cause = error instanceof Error ? error.message : String(error);
  return new InputError(`cannot read it as ${kind}: ${cause.replace(/\.$/, '')}.`, { file });
}
