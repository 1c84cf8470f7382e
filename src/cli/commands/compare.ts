import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { compareGroups, type GroupSummary, type Interval } from '../../diversity/compare.ts';
import { readMetadata } from '../../io/comparison/metadata.ts';
import { observe } from '../../io/comparison/observe.ts';
import { FILTER_MEASURES, type FilterMeasure } from '../../io/corpus/criterion.ts';
import { fileSource } from '../../io/source.ts';
import type { TableView } from '../../io/terminal-table.ts';
import { addCorpusOptions, type CorpusFlags, openCorpus } from '../corpus-input.ts';
import { addExamples, plotOption, seedOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, printRows } from '../print.ts';
import { addScoringOptions, loadScoring, type ScoringFlags } from '../scoring-options.ts';

interface Flags extends CorpusFlags, ScoringFlags, OutputOptions {
  readonly group: string;
  readonly unit?: string;
  readonly measure: FilterMeasure;
  readonly metadata?: string;
  readonly key?: string;
  readonly baseline?: string;
  readonly plot?: string;
  readonly seed: number;
}

const span = (interval: Interval | null): string | null =>
  interval?.map((end) => end.toFixed(3)).join(' to ') ?? null;

function tableOf({ measure, unit }: Flags): TableView<GroupSummary> {
  return {
    columns: {
      group: (row) => row.group,
      count: (row) => row.count,
      ...(unit !== undefined && { units: (row) => row.units }),
      [`mean ${measure}`]: (row) => row.mean,
      '95% interval': (row) => span(row.interval),
      median: (row) => row.median,
      sd: (row) => row.standardDeviation,
      'effect size': (row) => row.effectSize,
      'with length': (row) => row.lengthCorrelation,
    },
    details: ({ baseline, difference, differenceInterval, unscored }) => [
      ...(difference === null
        ? []
        : [
            `${difference.toFixed(3)} from ${baseline} (${span(differenceInterval) ?? 'too few for an interval'})`,
          ]),
      ...(unscored === 0 ? [] : [`${unscored} more without a score`]),
    ],
  };
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { group, unit, key, measure, encoding, plot } = flags;
  if (key !== undefined && flags.metadata === undefined)
    throw new UsageError('--key names a column of --metadata.');
  const format = outputFormat(flags);
  const metadata =
    flags.metadata === undefined ? undefined : await readMetadata(fileSource(flags.metadata, { encoding }));
  const corpus = await openCorpus(files, flags);
  const { scoring } = await loadScoring(flags);
  const observations = await observe(corpus, { ...scoring, measure }, { group, unit, metadata, key });
  const summaries = compareGroups(observations, flags);
  if (plot !== undefined) {
    const [{ writePlot }, { groupsFigure }] = await Promise.all([
      import('../../io/plots/plot.ts'),
      import('../../io/plots/groups.ts'),
    ]);
    await writePlot(plot, groupsFigure(measure, summaries, observations));
  }
  await printRows(
    [summaries.map((summary) => ({ ...summary, measure }))],
    { ...flags, format },
    { table: tableOf(flags) },
  );
}

export default function define(command: Command): void {
  command.description('compare a measure between groups of texts');
  addCorpusOptions(command)
    .option('--group <field>', 'a field, a column of --metadata, "file" or "folder"', 'file')
    .option('--unit <field>', 'resample by this, such as participant, when one gives several texts')
    .addOption(
      new Option('--measure <name>', 'what to compare').choices(FILTER_MEASURES).default('generality'),
    )
    .option('--metadata <file>', 'a CSV, TSV or xlsx table with a row for each document, file or participant')
    .option('--key <column>', 'the column of --metadata that names them (default: the one that fits)')
    .option('--baseline <group>', 'measure effects against this group (default: the first)')
    .addOption(plotOption())
    .addOption(seedOption());
  addOutputOptions(addScoringOptions(command)).action(run);
  addExamples(
    command,
    'compare examples/articles.jsonl --group group --unit topic --plot groups.svg',
    'compare examples/interviews --speaker PAR --metadata examples/people.csv --group group --unit participant',
  );
}
