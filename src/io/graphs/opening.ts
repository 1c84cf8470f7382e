import { memorySource, peek, type Source } from '../source.ts';
import type { TableOptions } from '../table.ts';
import { streamText } from '../text.ts';
import { type Roles, usualColumns } from './columns.ts';
import type { GraphInputFormat } from './records.ts';

/* What a graph file's first lines say of its format. */

export const OPENING_LENGTH = 4096;

const JSON_LINES = /^(?:\{\s*"|\[\s*".*\]\s*\n\s*\[)/;
const JSON_LIST = /^\[\s*[[{\]]/;
/** After any comments. */
const TURTLE_START = /^\s*(?:#[^\n]*\n\s*)*(?:[<_@]|prefix |base )/i;
/** A directive, or a whole statement. */
const TURTLE_LINE = /^(?:@?(?:prefix|base) .*<|(?:<\S*>|_:\S+)[ \t]+<\S*>[ \t].*[ \t>"]\.\s*$)/im;

/** A source's first lines, and the same source, still unread. Standard input cannot be opened twice. */
export async function openingOf(source: Source): Promise<{ opening: string; whole: Source }> {
  const { head, whole } = await peek(source, OPENING_LENGTH);
  const { value = '' } = await streamText({ ...source, chunks: memorySource('', head).chunks }).next();
  return { opening: value.slice(0, OPENING_LENGTH).replace(/^\s*\n/, ''), whole };
}

/** For a pipe, or a file whose extension leaves it open. */
export function formatOf(opening: string, extension: string): GraphInputFormat {
  if (extension === 'tsv' && (opening.includes('\t') || !opening.includes('\n'))) return 'tsv';
  if (JSON_LINES.test(opening)) return 'jsonl';
  if (extension === 'json' || JSON_LIST.test(opening)) return 'json';
  if (extension === 'jsonl' || extension === 'ndjson') return 'jsonl';
  if (TURTLE_START.test(opening) && TURTLE_LINE.test(opening)) return 'ttl';
  return opening.includes('\t') ? 'tsv' : 'csv';
}

/** The first line's cells, without any quotes around them, if they are usual headings. */
export function tabbedHeader(opening: string, roles: Roles): string[] | undefined {
  const cells = opening.split(/\r?\n/, 1)[0].split('\t');
  const bare = cells.map((cell) => cell.replace(/^"(.*)"$/, '$1'));
  return usualColumns(bare, roles) && bare;
}

export function dialectOf(opening: string, format: 'tsv' | 'csv', roles: Roles): TableOptions {
  if (format === 'csv') {
    // As people type it, with a space after every comma.
    const delimiter = /, /.test(opening) && !/,\S|[;\t|]/.test(opening) ? ', ' : undefined;
    return { delimiter, quotedTabs: true };
  }
  // `"` is part of a name, unless the header itself is in quotes or is that of a report with sentences.
  const header = tabbedHeader(opening, roles);
  return { delimiter: '\t', quotedTabs: header && (opening.startsWith('"') || header.includes('sentence')) };
}
