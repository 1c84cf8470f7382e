import { InputError, UsageError } from '../../core/errors.ts';
import { memorySource, peek, type Source } from '../source.ts';
import { streamText } from '../text.ts';
import { type Roles, roleNames, usualColumns } from './columns.ts';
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
const OPENING_BYTES = 4096;

/** A source's first lines, and the same source, still unread. Standard input cannot be opened twice. */
async function openingOf(source: Source): Promise<{ opening: string; whole: Source }> {
  const { head, whole } = await peek(source, OPENING_BYTES);
  const { value = '' } = await streamText({ ...source, chunks: memorySource('', head).chunks }).next();
  return { opening: value.slice(0, OPENING_BYTES).replace(/^\s*\n/, ''), whole };
}

/** For a pipe, or a file whose extension leaves it open. */
function formatOf(opening: string, extension: string): GraphInputFormat {
  if (extension === 'tsv' && (opening.includes('\t') || !opening.includes('\n'))) return 'tsv';
  if (/^(\{\s*"|\[\s*".*\]\s*\n\s*\[)/.test(opening)) return 'jsonl';
  if (extension === 'json' || /^\[\s*[[{\]]/.test(opening)) return 'json';
  if (extension === 'jsonl' || extension === 'ndjson') return 'jsonl';
  if (/^(@?(prefix|base) .*<|(<\S*>|_:\S+)[ \t]+<\S*>[ \t].*[ \t>"]\.\s*$)/im.test(opening)) return 'ttl';
  return opening.includes('\t') ? 'tsv' : 'csv';
}

/**
 * In a tab-separated file `"` is part of a name, unless the header itself is in quotes or is that of a
 * report with sentences.
 */
function hasQuotedCells(opening: string, roles: Roles): boolean {
  const cells = opening.split(/\r?\n/, 1)[0].split('\t');
  const bare = cells.map((cell) => cell.replace(/^"(.*)"$/, '$1'));
  return usualColumns(bare, roles) !== undefined && (bare[0] !== cells[0] || bare.includes('sentence'));
}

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
    case 'tsv': {
      const dialect = { delimiter: '\t', quotedTabs: hasQuotedCells(opening, roles) };
      return readTableRecords(whole, dialect, reading);
    }
    case 'csv': {
      // As people type it, with a space after every comma.
      const delimiter = /, /.test(opening) && !/,\S|[;\t|]/.test(opening) ? ', ' : undefined;
      return readTableRecords(whole, { delimiter, quotedTabs: true }, reading);
    }
    case 'jsonl':
      return readJsonLineRecords(whole, reading);
    case 'json':
      return readJsonRecords(whole, reading);
    default:
      return (await import('./read-rdf.ts')).readRdfRecords(whole, format, position, sink);
  }
}
