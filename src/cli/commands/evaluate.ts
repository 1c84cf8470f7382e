import { type Command, Option } from 'commander';
import { counted } from '../../core/counted.ts';
import { InputError } from '../../core/errors.ts';
import {
  type Evaluation,
  evaluate,
  type Figures,
  PROTOCOLS,
  type Protocol,
} from '../../inference/evaluation/evaluate.ts';
import { readFacts } from '../../io/graphs/read.ts';
import { loadModel } from '../../io/model-file.ts';
import { workerPool } from '../../io/worker-pool.ts';
import { addGraphOptions } from '../graph-input.ts';
import { addBindOptions, type BindFlags, loadBinding } from '../model-input.ts';
import { addExamples, seedOption, workersOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, printRows } from '../print.ts';
import { say, showProgress } from '../terminal.ts';

interface Flags extends BindFlags, OutputOptions {
  readonly known?: string[];
  readonly negatives?: string;
  readonly protocol: Protocol;
  readonly seed: number;
  readonly workers: number;
}

export default function define(command: Command): void {
  command
    .description('measure how well a model finds test facts, beside two baselines')
    .argument('<model>', 'a file that learn wrote')
    .argument('<test>', 'true facts that the graph lacks')
    .option('--known <files...>', 'more true facts, to be filtered from the rankings')
    .option('--negatives <file>', 'false facts; adds the accuracy of keeping and pruning at 0.5')
    .addOption(
      new Option('--protocol <name>', 'rank against all entities, or against one random false fact')
        .choices(Object.keys(PROTOCOLS))
        .default('filtered'),
    )
    .addOption(seedOption())
    .addOption(workersOption())
    .action(run);
  addExamples(
    addGraphOptions(addOutputOptions(addBindOptions(command))),
    'evaluate birds.model examples/birds-missing.tsv',
    'evaluate birds.model examples/birds-missing.tsv --protocol grail',
  );
}

async function run(path: string, test: string, flags: Flags): Promise<void> {
  const { protocol, seed, known = [], negatives } = flags;
  const model = await loadModel(path);
  const facts = await readFacts(test, flags);
  if (facts.length === 0) throw new InputError('there are no facts in it.', { file: test });
  const evaluation = await evaluate(model, facts, {
    ...(await loadBinding(flags)),
    known: (await Promise.all(known.map((file) => readFacts(file, flags)))).flat(),
    negatives: negatives === undefined ? undefined : await readFacts(negatives, flags),
    protocol,
    seed,
    executor: workerPool(flags.workers),
    onProgress: showProgress,
  });
  const isTable = outputFormat(flags) === 'table';
  await printRows<object>([isTable ? scoreboard(evaluation) : [evaluation]], flags);
  if (isTable)
    say(
      `${counted(evaluation.facts, 'test fact')}, ${counted(evaluation.entities, 'entity', 'entities')}: ${evaluation.description}.`,
    );
  for (const caveat of caveats(evaluation)) say(caveat);
}

function scoreboard({ baselines, accuracy, ...model }: Evaluation): object[] {
  const shown = ({ mrr, hits1, hits3, hits10, aucPr }: Figures): Figures =>
    aucPr === undefined ? { mrr, hits1, hits3, hits10 } : { aucPr };
  return [
    { scorer: 'model', ...shown(model), ...(accuracy !== undefined && { accuracy }) },
    { scorer: 'rules only', ...shown(baselines.rules) },
    { scorer: 'popularity', ...shown(baselines.popularity) },
  ];
}

function caveats({ unknown, leaks: { known, inverse, duplicate } }: Evaluation): string[] {
  const counts: [number, string][] = [
    [unknown, 'with a name that the graph lacks, counted as not found'],
    [known, 'already in the graph'],
    [inverse, 'given away by an inverse fact in the graph'],
    [duplicate, 'given away by a near-duplicate relation in the graph'],
  ];
  return counts
    .filter(([count]) => count > 0)
    .map(([count, what]) => `${counted(count, 'test fact')} ${what}.`);
}
