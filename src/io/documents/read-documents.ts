import { InputError, UsageError } from '../../core/errors.ts';
import { blocksOf, openBlock } from './blocks.ts';
import type { Document, ReaderOptions, ReadOptions } from './document.ts';
import { type FindOptions, findSources, type Input } from './find-sources.ts';

/** How `readDocuments` reads, and who hears of what it cannot. */
export interface DocumentOptions extends ReadOptions, Pick<FindOptions, 'inputFormat' | 'encoding'> {
  /** Hears of each record or file that cannot be used, and reading goes on. Without it, the first one is thrown. */
  readonly onError?: (error: InputError) => void;
  /** Hears of faults that cost no document, such as a bad tier in a transcript. */
  readonly onWarning?: (warning: InputError) => void;
}

/** The options that readers need, as plain data. */
export function readerOptions(
  { field = 'text', speakers }: ReadOptions,
  columns: ReaderOptions['columns'] = 'fields',
): ReaderOptions {
  if (typeof field !== 'string' || field === '')
    throw new UsageError('the field must be a name, such as "text".');
  if (speakers !== undefined && !Array.isArray(speakers)) {
    throw new UsageError('speakers must be a list of codes, such as ["PAR"].');
  }
  return { field, speakers, columns };
}

/**
 * Streams the documents of files, folders and globs, in order. The extension gives the format, unless
 * `inputFormat` does: txt, md, html, docx, pdf and cha files are one document each; jsonl, json, csv, tsv, xlsx, parquet and
 * conllu files hold many. Any of them may also end in `.gz` or `.zst`.
 *
 * ```js
 * for await (const { id, text } of readDocuments('corpus/*.jsonl.gz', { field: 'body' })) …
 * ```
 */
export async function* readDocuments(
  inputs: Input | readonly Input[],
  options: DocumentOptions = {},
): AsyncGenerator<Document> {
  const reading = readerOptions(options);
  for (const source of await findSources(inputs, options)) {
    for await (const block of blocksOf(source, reading)) {
      for (const entry of await openBlock(block, reading)) {
        if (entry instanceof InputError) {
          if (!options.onError) throw entry;
          options.onError(entry);
          continue;
        }
        for (const warning of entry.warnings ?? []) options.onWarning?.(warning);
        yield entry.document;
      }
    }
  }
}
