import { UsageError } from '../../core/errors.ts';
import { requireList } from '../../core/options.ts';
import { type Fact, Graph } from '../../graph/graph.ts';
import { writeOutput } from '../output.ts';
import { type Batches, inBatches, lineWriter } from '../rows.ts';
import { fileKind } from '../source.ts';
import { FACT_ROLES, usualColumns } from './columns.ts';
import { type Names3, needsEscape } from './escapes.ts';
import { iriOf, NAME_PREFIX } from './iris.ts';

export const GRAPH_OUTPUT_FORMATS = ['tsv', 'csv', 'nt', 'ttl'] as const;
export type GraphOutputFormat = (typeof GRAPH_OUTPUT_FORMATS)[number];

const HEADER: Names3 = ['subject', 'relation', 'object'];

const namesOf = ({ subject, relation, object }: Fact): Names3 => [subject, relation, object];

/** Facts as a graph file that reads back with the same names. */
export function formatFacts(batches: Batches<Fact>, format: GraphOutputFormat): AsyncGenerator<string> {
  return format === 'tsv' || format === 'csv' ? tableLines(batches, format) : rdfLines(batches, format);
}

const tabbedLines = (rows: string[][]): string => rows.map((cells) => `${cells.join('\t')}\n`).join('');

async function* tableLines(batches: Batches<Fact>, format: 'tsv' | 'csv'): AsyncGenerator<string> {
  const lines = format === 'csv' ? await lineWriter(',', false) : tabbedLines;
  const cellsOf = (names: Names3): string[] =>
    needsEscape(names, format) || names.every((name, at) => name === HEADER[at])
      ? names.map((name) => JSON.stringify(name))
      : names;
  let first = true;
  for await (const facts of batches) {
    if (facts.length === 0) continue;
    const rows = facts.map((fact) => cellsOf(namesOf(fact)));
    // TSV goes without a header, so that files can be joined, unless its first fact would be taken for one.
    if (first && (format === 'csv' || usualColumns(namesOf(facts[0]), FACT_ROLES))) rows.unshift(HEADER);
    first = false;
    yield lines(rows);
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
  const list = facts instanceof Graph ? facts.facts() : requireList('facts', facts);
  const { format: extension } = fileKind(path);
  const wanted = options.format ?? (['', 'txt'].includes(extension) ? 'tsv' : extension);
  const format = GRAPH_OUTPUT_FORMATS.find((known) => known === wanted);
  if (!format) {
    throw new UsageError(`cannot write ${path}: a graph is written as ${GRAPH_OUTPUT_FORMATS.join(', ')}.`);
  }
  await writeOutput(path, formatFacts(inBatches(list), format));
}
