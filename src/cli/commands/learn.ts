import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import type { Fact } from '../../graph/graph.ts';
import { DEFAULT_MISSING_RATE } from '../../inference/calibration.ts';
import { learn } from '../../inference/learning/learn.ts';
import { type LearnOptions, learningSettings } from '../../inference/learning/options.ts';
import { METHODS, type Summary } from '../../inference/model/model.ts';
import { packModel } from '../../inference/model/pack.ts';
import { PARTS } from '../../inference/model/scorer.ts';
import { readFacts, readFeatures } from '../../io/graphs/read.ts';
import { openSink } from '../../io/output.ts';
import { ROW_FORMATS } from '../../io/rows.ts';
import type { TableView } from '../../io/terminal-table.ts';
import { workerPool } from '../../io/worker-pool.ts';
import { addGraphOptions, type GraphInputOptions, loadGraph, loadRules } from '../graph-input.ts';
import { addExamples, commaList, numberIn, seedOption, workersOption } from '../options.ts';
import { printRows } from '../print.ts';
import { say, showProgress } from '../terminal.ts';

interface Flags
  extends GraphInputOptions,
    Pick<LearnOptions, 'method' | 'without' | 'with' | 'budget' | 'missingRate' | 'seed'> {
  readonly output: string;
  readonly format?: string;
  readonly valid?: string;
  readonly negatives?: string;
  readonly features?: string;
  readonly rules?: string;
  readonly workers: number;
}

const TABLE: TableView<Summary> = {
  columns: {
    facts: (summary) => summary.facts,
    entities: (summary) => summary.entities,
    relations: (summary) => summary.relations,
    rules: (summary) => summary.rules,
    evidence: (summary) => summary.parts.join(', '),
    basis: (summary) => summary.basis,
    'held-out mrr': (summary) => summary.heldOut?.mrr,
    hits1: (summary) => summary.heldOut?.hits1,
    hits10: (summary) => summary.heldOut?.hits10,
  },
};

export default function define(command: Command): void {
  command
    .description('learn a model that judges new facts')
    .argument('<graph...>', 'files of facts')
    .requiredOption('-o, --output <model>', 'the model file to write')
    .option('--valid <file>', 'true facts that the graph lacks: a sample of those to be predicted')
    .option('--negatives <file>', 'false facts, to calibrate check and evaluate on')
    .option('--features <file>', 'rows of entity, attribute and value')
    .option('--rules <file>', 'your own rules, which then propose the facts')
    .addOption(
      new Option('--method <name>', "paper is the paper's network alone").choices(METHODS).default('default'),
    )
    .option('--without <parts>', `evidence to leave out: ${PARTS.join(', ')}`, commaList)
    .option('--with <parts>', 'evidence to add: network', commaList)
    .option('--budget <seconds>', 'keep the best model after about this long', numberIn(0))
    .option(
      '--missing-rate <share>',
      'of the true facts that the graph lacks',
      numberIn(0, 1),
      DEFAULT_MISSING_RATE,
    )
    .addOption(seedOption())
    .addOption(workersOption())
    .addOption(new Option('--format <name>', 'of the summary').choices(ROW_FORMATS))
    .action(run);
  addExamples(
    addGraphOptions(command),
    'learn examples/village.tsv -o village.model',
    'learn examples/birds.tsv --features examples/birds-features.tsv -o birds.model',
  );
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { method, without, budget, missingRate, seed } = flags;
  const settings = learningSettings({ method, without, with: flags.with, budget, missingRate, seed });
  if (flags.output === '-') throw new UsageError('a model is binary. Give -o the name of a file.');
  const factsIn = async (path?: string): Promise<Fact[] | undefined> =>
    path === undefined ? undefined : readFacts(path, flags);
  const graph = await loadGraph(paths, flags);
  const inputs = {
    valid: await factsIn(flags.valid),
    negatives: await factsIn(flags.negatives),
    features: flags.features === undefined ? undefined : await readFeatures(flags.features, flags),
    rules: flags.rules === undefined ? undefined : await loadRules(flags.rules),
  };
  // Opened first, so that a path that cannot be written fails before the work and not after it.
  const sink = await openSink(flags.output);
  try {
    const run = { executor: workerPool(flags.workers), onProgress: showProgress, signal: interruption() };
    const model = await learn(graph, { ...settings, ...inputs, ...run });
    await sink.write(packModel(model));
    await sink.commit();
    for (const note of model.summary.notes) say(note);
    if (model.summary.stoppedEarly) say('Learning was cut short; the model is the best that it had reached.');
    await printRows([[model.summary]], { format: flags.format }, { table: TABLE });
  } finally {
    await sink.discard();
  }
}

/** Only the first Ctrl-C is caught; a second ends the program as usual. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  process.once('SIGINT', () => {
    say('Finishing with the best model so far. Press Ctrl-C again to leave without it.');
    controller.abort();
  });
  return controller.signal;
}
