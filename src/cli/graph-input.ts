import { type Command, Option } from 'commander';
import { counted } from '../core/counted.ts';
import { InputError } from '../core/errors.ts';
import type { Graph } from '../graph/graph.ts';
import { readGraph } from '../io/graphs/read.ts';
import { GRAPH_INPUT_FORMATS, type GraphInputOptions } from '../io/graphs/records.ts';
import { fileSource } from '../io/source.ts';
import type { Rule } from '../rules/rule.ts';
import { commaList, encodingOption } from './options.ts';
import { say, showProgress } from './terminal.ts';

export type { GraphInputOptions };

/** The options that say how files of facts are laid out. They parse to `GraphInputOptions`. */
export function addGraphOptions(command: Command): Command {
  return command
    .optionsGroup('Graph files:')
    .addOption(new Option('--input-format <name>', 'by default, the extension').choices(GRAPH_INPUT_FORMATS))
    .option('--columns <s,r,o>', 'the subject, relation and object columns, by name or number', commaList)
    .option('--header', 'the first row is a header, whatever its names')
    .option('--no-header', 'the first row is a fact, whatever its names')
    .addOption(encodingOption())
    .optionsGroup('Options:');
}

/** Reads a command's graph, with progress. A graph without facts is refused. */
export async function loadGraph(
  paths: string | readonly string[],
  options: GraphInputOptions,
): Promise<Graph> {
  const graph = await readGraph(paths, { ...options, onProgress: showProgress });
  if (graph.size > 0) return graph;
  const hint = graph.features.length > 0 ? ' Triples whose object is a literal are features, not facts.' : '';
  throw new InputError(`there are no facts in it.${hint}`, {
    file: [paths]
      .flat()
      .map((path) => fileSource(path).name)
      .join(', '),
  });
}

/** Reads `--rules`, if it was given, and says which of them are skipped. */
export async function loadRules(
  path: string | undefined,
  { encoding }: GraphInputOptions = {},
): Promise<Rule[] | undefined> {
  if (path === undefined) return undefined;
  const { readRules } = await import('../io/graphs/rule-files.ts');
  const skipped = new Map<string, { count: number; line?: number }>();
  const rules = await readRules(path, {
    encoding,
    onSkip(reason, { line }) {
      const tally = skipped.get(reason) ?? { count: 0, line };
      skipped.set(reason, { ...tally, count: tally.count + 1 });
    },
  });
  for (const [reason, { count, line }] of skipped) {
    const others = count > 1 ? ` Also skipped: ${counted(count - 1, 'other')} like it.` : '';
    say(new InputError(`this rule is skipped, because ${reason}.${others}`, { file: path, line }).message);
  }
  return rules;
}
