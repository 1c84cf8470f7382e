import { type Command, Option } from 'commander';
import { counted } from '../../core/counted.ts';
import { DEFAULT_MISSING_RATE } from '../../inference/calibration.ts';
import { type Completion, complete } from '../../inference/completion/complete.ts';
import type { InferredFact, InferredFacts } from '../../inference/completion/inferred-facts.ts';
import { readFeatures } from '../../io/graphs/read.ts';
import { formatFacts } from '../../io/graphs/write.ts';
import { loadModel } from '../../io/model-file.ts';
import { openSink, type Sink } from '../../io/output.ts';
import { formatRows, inBatches, type RowFormat, type RowLayout } from '../../io/rows.ts';
import { workerPool } from '../../io/worker-pool.ts';
import { DEFAULT_PER_SUBJECT } from '../../rules/propose.ts';
import { factText, firedRuleLines, probabilityText, thresholdOption } from '../explanations.ts';
import { addGraphOptions, type GraphInputOptions, loadGraph, loadRules } from '../graph-input.ts';
import { addExamples, numberIn, seedOption, wholeNumberIn, workersOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat } from '../print.ts';
import { clearProgress, say, showProgress } from '../terminal.ts';

interface Options extends GraphInputOptions, OutputOptions {
  readonly model?: string;
  readonly features?: string;
  readonly missingRate?: number;
  readonly rules?: string;
  readonly learn: boolean;
  readonly threshold: number;
  readonly perSubject: number;
  readonly pruned?: string;
  readonly seed: number;
  readonly workers: number;
}

const RDF_FORMATS = ['nt', 'ttl'] as const;
type Format = RowFormat | (typeof RDF_FORMATS)[number];

/** With fewer facts kept than this share of the graph's, and more pruned, the best of those are shown too. */
const FEW_KEPT = 1 / 1000;
const PRUNED_SHOWN = 5;
const BATCH = 1000;

const LAYOUT: RowLayout<InferredFact> = {
  columns: ['subject', 'relation', 'object', 'probability', 'basis', 'rules'],
  table: {
    columns: {
      subject: (fact) => fact.subject,
      relation: (fact) => fact.relation,
      object: (fact) => fact.object,
      probability: (fact) => probabilityText(fact.probability),
      basis: (fact) => fact.basis,
    },
    details: (fact) => firedRuleLines(fact.rules),
  },
};

async function write(facts: InferredFacts, format: Format, sink: Sink): Promise<void> {
  const chunks =
    format === 'tsv' || format === 'nt' || format === 'ttl'
      ? formatFacts(inBatches(facts.facts(), BATCH), format)
      : formatRows(inBatches(facts, BATCH), format, LAYOUT);
  let batches = 0;
  for await (const chunk of chunks) {
    clearProgress();
    await sink.write(chunk);
    showProgress({ stage: 'Writing facts', done: BATCH * batches++, total: facts.length });
  }
}

async function completeFiles(paths: string[], options: Options): Promise<Completion & { facts: number }> {
  const rules = await loadRules(options.rules, options);
  const model = options.model === undefined ? undefined : await loadModel(options.model);
  const features = options.features === undefined ? undefined : await readFeatures(options.features, options);
  const graph = await loadGraph(paths, options);
  const run = { executor: workerPool(options.workers), onProgress: showProgress };
  return { ...(await complete(graph, { ...options, ...run, model, rules, features })), facts: graph.size };
}

function summarise({ kept, pruned, notes }: Completion, facts: number, options: Options): void {
  for (const note of notes) say(note);
  const where = options.pruned === undefined ? '' : ` (written to ${options.pruned})`;
  say(
    `Kept ${counted(kept.length, 'new fact')}; pruned ${pruned.length.toLocaleString('en')} below ${options.threshold}${where}.`,
  );
  if (kept.length >= Math.min(FEW_KEPT * facts, pruned.length)) return;
  say(`${kept.length === 0 ? 'Nothing' : 'Little'} reached the threshold. The best of what was pruned:`);
  const best = pruned.slice(0, PRUNED_SHOWN);
  for (const fact of best) say(`  ${probabilityText(fact.probability)}  ${factText(fact)}`);
  say('Lower --threshold to keep them, or write them all with --pruned FILE.');
  if (best.some(({ basis }) => basis === 'held-out') && options.missingRate === undefined) {
    say('If the graph lacks much more than a tenth of the true facts, say how much with --missing-rate.');
  }
}

async function run(paths: string[], options: Options): Promise<void> {
  const format = outputFormat(options, RDF_FORMATS);
  const prunedFormat =
    options.pruned === undefined ? format : outputFormat({ output: options.pruned }, RDF_FORMATS);
  // Both files are opened before the long work, and appear only when both are written.
  const sinks = [await openSink(options.output)];
  try {
    if (options.pruned !== undefined) sinks.push(await openSink(options.pruned));
    const completion = await completeFiles(paths, options);
    if (sinks[1]) await write(completion.pruned, prunedFormat, sinks[1]);
    await write(completion.kept, format, sinks[0]);
    for (const sink of sinks) await sink.commit();
    summarise(completion, completion.facts, options);
  } finally {
    for (const sink of sinks) await sink.discard();
  }
}

export default function define(command: Command): void {
  command
    .summary('infer the facts that a graph lacks, and say why')
    .description(
      'Infer new facts: rules propose, a model judges, a threshold prunes. The formats tsv, nt and ttl give the facts alone, as a graph file.',
    )
    .argument('<graph...>', "files of facts, or extract's output; - is standard input")
    .option('--model <file>', 'judge with this model, rather than learn one first')
    .option('--features <file>', 'rows of entity, attribute and value')
    .option('--rules <file>', 'propose with these rules instead of mined ones')
    .addOption(
      new Option(
        '--no-learn',
        "take the rules' confidence as the probability: quicker, and rougher",
      ).conflicts(['model', 'features', 'missingRate']),
    )
    .option(
      '--missing-rate <share>',
      `of the true facts, which the graph is supposed to lack (default: the model's, or ${DEFAULT_MISSING_RATE})`,
      numberIn(0, 1),
    )
    .addOption(thresholdOption())
    .option('--pruned <file>', 'write the pruned facts here, in the format of its extension')
    .option(
      '--per-subject <count>',
      'the most conclusions for one subject and relation',
      wholeNumberIn(1),
      DEFAULT_PER_SUBJECT,
    )
    .addOption(seedOption())
    .addOption(workersOption())
    .action(run);
  addGraphOptions(addOutputOptions(command, RDF_FORMATS));
  addExamples(
    command,
    'complete examples/village.tsv',
    'complete examples/dimitar.tsv --rules examples/dimitar.rules -o new-facts.tsv',
  );
}
