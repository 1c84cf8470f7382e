import type { Command } from 'commander';
import { counted } from '../../core/counted.ts';
import { type Inspection, inspect, type RelationPair, SPARSE_BELOW } from '../../graph/inspect.ts';
import type { Chunk } from '../../io/output.ts';
import { formatRows } from '../../io/rows.ts';
import { printable } from '../../io/terminal-table.ts';
import { addGraphOptions, type GraphInputOptions, loadGraph } from '../graph-input.ts';
import { addExamples } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, print, printRows } from '../print.ts';

const MOST_LISTED = 20;

function section(title: string, items: readonly string[]): string {
  const more =
    items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more (--format json lists all)`] : [];
  const lines = [...items.slice(0, MOST_LISTED), ...more].map((item) => `  ${printable(item)}\n`);
  return items.length === 0 ? '' : `\n${title}:\n${lines.join('')}`;
}

async function* report(found: Inspection): AsyncGenerator<Chunk> {
  const share = (pair: RelationPair): string => `(${Math.round(100 * pair.share)}% of its facts)`;
  const sizes = [
    counted(found.facts, 'fact'),
    counted(found.entities, 'entity', 'entities'),
    counted(found.relations, 'relation'),
  ];
  const oddities = [
    counted(found.duplicates, 'duplicate'),
    counted(found.selfLoops, 'self-loop'),
    counted(found.features, 'feature'),
  ];
  yield `${sizes.join(', ')}; ${oddities.join(', ')}\n\n`;
  yield* formatRows([found.byRelation.slice(0, MOST_LISTED)], 'table');
  if (found.relations > MOST_LISTED)
    yield `and ${found.relations - MOST_LISTED} more (--format json lists all)\n`;
  yield section(
    'Inverse pairs',
    found.inversePairs.map(
      (pair) =>
        `${pair.relation} ${pair.other === pair.relation ? 'is symmetric' : `is the inverse of ${pair.other}`} ${share(pair)}`,
    ),
  );
  yield section(
    'Overlapping relations',
    found.overlappingPairs.map((pair) => `${pair.relation} implies ${pair.other} ${share(pair)}`),
  );
  yield section(`Too sparse to learn (under ${SPARSE_BELOW} facts)`, found.sparseRelations);
  yield section(
    'Names that may be meant as one',
    found.similarNames.map((names) => names.map((name) => JSON.stringify(name)).join(', ')),
  );
  yield section(
    'Hubs',
    found.hubs.map(({ entity, facts }) => `${entity} (${counted(facts, 'fact')})`),
  );
}

export default function define(command: Command): void {
  command
    .summary("show a graph's size and what may hinder learning")
    .description(
      "Show a graph's size, duplicates, inverse pairs, and relations that are too sparse to learn.",
    )
    .argument('<graph...>', 'files of facts; - is standard input')
    .action(async (paths: string[], options: GraphInputOptions & OutputOptions) => {
      const format = outputFormat(options);
      const found = inspect(await loadGraph(paths, options));
      await (format === 'table' ? print(report(found), options) : printRows([[found]], options));
    });
  addGraphOptions(addOutputOptions(command));
  addExamples(
    command,
    'inspect examples/village.tsv',
    'inspect examples/village.tsv examples/birds.tsv --format json',
  );
}
