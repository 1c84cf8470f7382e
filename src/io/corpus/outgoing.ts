import { InputError } from '../../core/errors.ts';
import type { Document, Fields, Original } from '../documents/document.ts';
import { exactJson } from '../exact-json.ts';
import { inBatches, type RowFormat } from '../rows.ts';

export type CorpusFormat = RowFormat | 'parquet';

/** An input record on its way to a table or to Parquet, with what is to be added to it. */
export interface Passed {
  readonly fields: Fields;
  readonly original?: Original;
  readonly added?: unknown;
}

/** A row of results, an input record, or some of either as finished JSON. */
export type Outgoing = Fields | Passed | string;

/** What a document sends to the output, or with a reason to the rejects. */
export interface Delivery {
  readonly rows: readonly Outgoing[];
  readonly rejected?: string;
}

export const isJson = (format: CorpusFormat): format is 'json' | 'jsonl' =>
  format === 'json' || format === 'jsonl';

const ROWS_TO_A_DELIVERY = 250;

/** A row for each result. Workers finish JSON themselves, many rows as one, which leaves the main thread little to do. */
export function* deliveriesOf(
  document: Document,
  results: Iterable<object>,
  format: CorpusFormat,
): Generator<Delivery> {
  const id = exactId(document);
  for (const batch of inBatches(results, ROWS_TO_A_DELIVERY)) {
    const rows = batch.map((result) => ({ id, ...result }));
    yield { rows: isJson(format) ? [rows.map(exactJson).join(format === 'json' ? ',\n' : '\n')] : rows };
  }
}

/** The id for a row of results. One too large for a double stays the number that it was. */
export function exactId({ id, fields }: Document): string | number | bigint {
  return typeof fields.id === 'bigint' ? fields.id : id;
}

function recordJson(fields: Fields, original: Original): string {
  if (original.kind === 'json') return original.text;
  if (original.kind !== 'row') return exactJson(fields);
  // An object would move a column named `2024` to the front.
  const keys = original.header.keys.slice(0, original.cells);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${JSON.stringify(fields[key])}`).join(',')}}`;
}

/** The document's record, unchanged but for the annotation. A whole file is a record of its `id` and `text`. */
export function outgoingRecord(
  document: Document,
  original: Original,
  format: CorpusFormat,
  annotation?: { readonly key: string; readonly value: unknown },
): Outgoing {
  const fields =
    original.kind === 'file' ? { id: document.id, ...document.fields, text: original.text } : document.fields;
  if (
    annotation &&
    [annotation.key, `${annotation.key}.diversity`].some((key) => Object.hasOwn(fields, key))
  ) {
    throw new InputError(`the record has a field "${annotation.key}" already. Name a new one with --key.`);
  }
  if (!isJson(format)) {
    return { fields, original: original.kind === 'row' ? original : undefined, added: annotation?.value };
  }
  const json = recordJson(fields, original);
  if (!annotation) return json;
  // Spliced in as text, so that the order of keys and the spelling of numbers stay as they are.
  const end = json.lastIndexOf('}');
  return `${json.slice(0, end)},${JSON.stringify(annotation.key)}:${exactJson(annotation.value)}${json.slice(end)}`;
}
