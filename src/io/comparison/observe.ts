import { InputError } from '../../core/errors.ts';
import type { Observation } from '../../diversity/compare.ts';
import { type Corpus, mapDocuments } from '../corpus/map-documents.ts';
import { findKey } from '../documents/fields.ts';
import { folderOf, joinMetadata, keyOf, type Metadata } from './metadata.ts';
import scoreJob, { type ScoredDocument, type ScoreSettings } from './score.job.ts';

/** Each of `group` and `unit` is a column of the metadata, a field of the records, `file` or `folder`. */
export interface Design {
  readonly group: string;
  readonly unit?: string;
  readonly metadata?: Metadata;
  /** The metadata's column that names the documents. */
  readonly key?: string;
}

/** Scores a corpus and labels each score. A document that cannot be labelled is a bad record. */
export async function observe(
  corpus: Corpus,
  scoring: Omit<ScoreSettings, 'fields'>,
  design: Design,
): Promise<Observation[]> {
  const { group, unit, metadata, key } = design;
  const columns = metadata?.columns ?? [];
  const labels = unit === undefined ? [group] : [group, unit];
  const fields = metadata ? [...labels, ...columns, 'name'] : labels;
  const documents: ScoredDocument[] = [];
  for await (const batch of mapDocuments(scoreJob, { ...scoring, fields }, corpus)) {
    for (const document of batch) documents.push(document);
  }
  if (documents.length === 0) throw new InputError('there are no documents to compare.');
  const rows = metadata && joinMetadata(metadata, documents, key);

  const labelled = labels.map((name) => {
    const column = columns.indexOf(findKey(columns, name) as string);
    const values = documents.map(({ fields, file }, index) => {
      if (column >= 0) return rows?.[index]?.cells[column]?.trim();
      return (
        fields[name] ?? (name === 'folder' ? folderOf(file) : name === 'file' ? file : undefined)
      )?.trim();
    });
    if (!values.some(Boolean)) {
      const others = metadata ? ` The columns of ${metadata.file} are ${columns.join(', ')}.` : '';
      throw new InputError(`no document has a "${name}". Name a field, "file" or "folder".${others}`);
    }
    return column >= 0 ? inOneSpelling(values) : values;
  });

  return documents.flatMap(({ file, line, value, length }, index) => {
    const lacking = labels.find((_, label) => !labelled[label][index]);
    if (lacking === undefined)
      return { group: labelled[0][index] as string, unit: labelled[1]?.[index], value, length };
    const reason = rows && !rows[index] ? `it has no row in ${metadata?.file}.` : `it has no "${lacking}".`;
    corpus.onError?.(new InputError(reason, { file, line }));
    return [];
  });
}

/** In a table that people type, `Control` and `control` are one label. */
function inOneSpelling(labels: (string | undefined)[]): (string | undefined)[] {
  const first = new Map(labels.toReversed().map((label) => [keyOf(label), label]));
  return labels.map((label) => first.get(keyOf(label)));
}
