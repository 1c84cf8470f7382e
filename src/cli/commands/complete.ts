import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { DEFAULT_MISSING_RATE } from '../../inference/calibration.ts';
import { type Completion, complete } from '../../inference/completion/complete.ts';
import type { InferredFact, InferredFacts } from '../../inference/completion/inferred-facts.ts';
import { readFeatures } from '../../io/graphs/read.ts';
import { formatFacts } from '../../io/graphs/write.ts';
import { loadModel } from '../../io/model-file.ts';
import type { Chunk } from '../../io/output.ts';
import { formatRows, inBatches, type RowFormat, type RowLayout } from '../../io/rows.ts';
import { workerPool } from '../../io/worker-pool.ts';
import { DEFAULT_PER_SUBJECT } from '../../rules/propose.ts';
import { factText, firedRuleLines, probabilityText, thresholdOption } from '../explanations.ts';
import { addGraphOptions, type GraphInputOptions, loadGraph, loadRules } from '../graph-input.ts';
import { addExamples, numberIn, seedOption, wholeNumberIn, workersOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, print } from '../print.ts';
import { counted, say, showProgress } from '../terminal.ts';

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

/** With fewer facts kept than this, and more pruned, the best of those are shown too. */
const FEW_KEPT = 10;
const PRUNED_SHOWN = 5;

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

async function* formatted(facts: InferredFacts, format: Format): AsyncGenerator<Chunk> {
  const isGraph = format === 'tsv' || format === 'nt' || format === 'ttl';
  let batches = 0;
  const chunks = isGraph
    ? formatFacts(inBatches(facts.facts()), format)
    : formatRows(inBatches(facts, 1000), format, LAYOUT);
  for await (const chunk of chunks) {
    yield chunk;
    showProgress({ stage: 'Writing facts', done: 1000 * batches++, total: facts.length });
  }
}

function summarise({ kept, pruned, notes }: Completion, options: Options): void {
  for (const note of notes) say(note);
  const where = options.pruned === undefined ? '' : ` (written to ${options.pruned})`;
  say(
    `Kept ${counted(kept.length, 'new fact')}; pruned ${pruned.length.toLocaleString('en')} below ${options.threshold}${where}.`,
  );
  if (kept.length >= Math.min(FEW_KEPT, pruned.length)) return;
  say(`${kept.length === 0 ? 'Nothing' : 'Little'} reached the threshold. The best of what was pruned:`);
  for (const fact of pruned.slice(0, PRUNED_SHOWN))
    say(`  ${probabilityText(fact.probability)}  ${factText(fact)}`);
  say('Lower --threshold to keep them, or write them all with --pruned FILE.');
}

async function run(paths: string[], options: Options): Promise<void> {
  const format = outputFormat(options, RDF_FORMATS);
  if (options.pruned !== undefined && options.pruned === (options.output ?? '-')) {
    throw new UsageError('the kept and the pruned facts need separate files.');
  }
  const prunedFormat =
    options.pruned === undefined ? format : outputFormat({ output: options.pruned }, RDF_FORMATS);
  const rules = await loadRules(options.rules, options);
  const model = options.model === undefined ? undefined : await loadModel(options.model);
  const features = options.features === undefined ? undefined : await readFeatures(options.features, options);
  const graph = await loadGraph(paths, options);
  const completion = await complete(graph, {
    ...options,
    model,
    rules,
    features,
    executor: workerPool(options.workers),
    onProgress: showProgress,
  });
  if (options.pruned !== undefined)
    await print(formatted(completion.pruned, prunedFormat), { output: options.pruned });
  await print(formatted(completion.kept, format), options);
  summarise(completion, options);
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
