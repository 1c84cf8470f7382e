import { UsageError } from '../../core/errors.ts';
import { requireList } from '../../core/options.ts';
import { type Fact, Graph, wholeFacts } from '../../graph/graph.ts';
import { writeOutput } from '../output.ts';
import { type Batches, inBatches, lineWriter } from '../rows.ts';
import { fileKind } from '../source.ts';
import { FACT_ROLES } from './columns.ts';
import { type FactNames, needsEscape } from './escapes.ts';
import { iriOf, NAME_PREFIX } from './iris.ts';
import { formatOf, OPENING_LENGTH, tabbedHeader } from './opening.ts';

export const GRAPH_OUTPUT_FORMATS = ['tsv', 'csv', 'nt', 'ttl'] as const;
export type GraphOutputFormat = (typeof GRAPH_OUTPUT_FORMATS)[number];

const HEADER: FactNames = ['subject', 'relation', 'object'];

const namesOf = ({ subject, relation, object }: Fact): FactNames => [subject, relation, object];

/** Facts as a graph file that reads back with the same names. */
export function formatFacts(batches: Batches<Fact>, format: GraphOutputFormat): AsyncGenerator<string> {
  return format === 'tsv' || format === 'csv' ? tableLines(batches, format) : rdfLines(batches, format);
}

const tabbedLines = (rows: string[][]): string => rows.map((cells) => `${cells.join('\t')}\n`).join('');

const isMisleading = (tsv: string): boolean =>
  tabbedHeader(tsv, FACT_ROLES) !== undefined || formatOf(tsv, '') !== 'tsv';

async function* tableLines(batches: Batches<Fact>, format: 'tsv' | 'csv'): AsyncGenerator<string> {
  const lines = format === 'csv' ? await lineWriter(',', false) : tabbedLines;
  const cellsOf = (names: FactNames): string[] =>
    needsEscape(names, format) || names.every((name, at) => name === HEADER[at])
      ? names.map((name) => JSON.stringify(name))
      : names;
  let first = true;
  for await (const facts of batches) {
    if (facts.length === 0) continue;
    const rows = facts.map((fact) => cellsOf(namesOf(fact)));
    const text = lines(rows);
    // TSV goes without a header, so that files can be joined, unless its first lines would be misread.
    const hasHeader = first && (format === 'csv' || isMisleading(text.slice(0, OPENING_LENGTH)));
    first = false;
    yield hasHeader ? lines([HEADER]) + text : text;
  }
}

async function* rdfLines(batches: Batches<Fact>, format: 'nt' | 'ttl'): AsyncGenerator<string> {
  const term = (name: string): string =>
    format === 'ttl' && /^\w[\w-]*$/.test(name) ? `:${name}` : `<${iriOf(name)}>`;
  if (format === 'ttl') yield `@prefix : <${NAME_PREFIX}> .\n\n`;
  for await (const facts of batches)
    yield facts.map((fact) => `${namesOf(fact).map(term).join(' ')} .\n`).join('');
}

/** Writes facts as a graph file, whole or not at all. The format is the path's extension unless given. */
export async function writeGraph(
  facts: Graph | Iterable<Fact>,
  path: string,
  options: { readonly format?: GraphOutputFormat } = {},
): Promise<void> {
  const list = facts instanceof Graph ? facts.facts() : wholeFacts(requireList('facts', facts));
  const { format: extension } = fileKind(path);
  const wanted = options.format ?? (['', 'txt'].includes(extension) ? 'tsv' : extension);
  const format = GRAPH_OUTPUT_FORMATS.find((known) => known === wanted);
  if (!format) {
    throw new UsageError(`cannot write ${path}: a graph is written as ${GRAPH_OUTPUT_FORMATS.join(', ')}.`);
  }
  await writeOutput(path, formatFacts(inBatches(list), format));
}
