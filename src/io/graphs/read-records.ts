import { InputError, UsageError } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { roleNames } from './columns.ts';
import { dialectOf, formatOf, openingOf } from './opening.ts';
import { readJsonLineRecords, readJsonRecords } from './read-json.ts';
import { readTableRecords } from './read-table.ts';
import { GRAPH_INPUT_FORMATS, type GraphInputFormat, type Reading } from './records.ts';

/** A path (`-` for standard input), or bytes from elsewhere. */
export type GraphInput = string | URL | Source;

const BY_EXTENSION: Readonly<Record<string, GraphInputFormat>> = {
  csv: 'csv',
  nt: 'nt',
  ntriples: 'nt',
  ttl: 'ttl',
  turtle: 'ttl',
};
const UNREAD_EXTENSIONS = ['rdf', 'owl', 'xml', 'jsonld', 'graphml', 'nq', 'trig', 'xlsx', 'xls', 'parquet'];

/** Reads one file of any graph format. `position` is its place among the files that are read together. */
export async function readRecords(source: Source, reading: Reading, position: number = 0): Promise<void> {
  const { roles, options, sink } = reading;
  if (options.columns && !(Array.isArray(options.columns) && options.columns.length === 3))
    throw new UsageError(`\`columns\` takes a list of three: the ${roleNames(roles).join(', the ')}.`);
  if (options.inputFormat && !GRAPH_INPUT_FORMATS.includes(options.inputFormat)) {
    throw new UsageError(`the input format is one of ${GRAPH_INPUT_FORMATS.join(', ')}.`);
  }
  if (!options.inputFormat && UNREAD_EXTENSIONS.includes(source.format)) {
    throw new InputError(
      `semlens reads no graphs from .${source.format} files. Save it as one of ${GRAPH_INPUT_FORMATS.join(', ')}.`,
      { file: source.name },
    );
  }
  if (source.format === 'model')
    throw new InputError('this is a model, where a file of facts is needed. To judge with it, set `model`.', {
      file: source.name,
    });
  const { opening, whole } = await openingOf(source);
  const format = options.inputFormat ?? BY_EXTENSION[source.format] ?? formatOf(opening, source.format);
  switch (format) {
    case 'tsv':
    case 'csv':
      return readTableRecords(whole, dialectOf(opening, format, roles), reading);
    case 'jsonl':
      return readJsonLineRecords(whole, reading);
    case 'json':
      return readJsonRecords(whole, reading);
    default:
      return (await import('./read-rdf.ts')).readRdfRecords(whole, format, position, sink);
  }
}
