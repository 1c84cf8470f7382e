import type { Command } from 'commander';
import { counted } from '../../core/counted.ts';
import { InputError } from '../../core/errors.ts';
import { type CheckedFact, check } from '../../inference/completion/check.ts';
import { readFacts } from '../../io/graphs/read.ts';
import { loadModel } from '../../io/model-file.ts';
import { inBatches, type RowLayout } from '../../io/rows.ts';
import { fileSource } from '../../io/source.ts';
import { workerPool } from '../../io/worker-pool.ts';
import { explanationLines, probabilityText, thresholdOption } from '../explanations.ts';
import { addGraphOptions } from '../graph-input.ts';
import { addBindOptions, type BindFlags, loadBinding } from '../model-input.ts';
import { addExamples, workersOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, printRows } from '../print.ts';
import { say, showProgress } from '../terminal.ts';

interface Options extends BindFlags, OutputOptions {
  readonly threshold: number;
  readonly explain?: boolean;
  readonly workers: number;
}

const COLUMNS = ['subject', 'relation', 'object', 'probability', 'verdict', 'basis', 'error'];
const MOST_ERRORS_SAID = 20;

const TABLE: RowLayout<CheckedFact>['table'] = {
  columns: {
    subject: (fact) => fact.subject,
    relation: (fact) => fact.relation,
    object: (fact) => fact.object,
    probability: ({ probability }) => (probability === null ? null : probabilityText(probability)),
    verdict: (fact) => fact.verdict,
    basis: (fact) => fact.basis,
  },
  details: explanationLines,
};

async function run(modelPath: string, path: string, options: Options): Promise<void> {
  const format = outputFormat(options);
  const file = fileSource(path).name;
  const model = await loadModel(modelPath);
  const facts = await readFacts(path, options);
  if (facts.length === 0) throw new InputError('there are no facts in it.', { file });
  const rows = await check(model, facts, {
    ...(await loadBinding(options)),
    threshold: options.threshold,
    explain: options.explain,
    executor: workerPool(options.workers),
    onProgress: showProgress,
  });
  const columns = options.explain ? [...COLUMNS, 'explanation'] : COLUMNS;
  await printRows(inBatches(rows), { ...options, format }, { columns, table: TABLE });

  const errors = rows.flatMap(({ error }, at) =>
    error ? new InputError(error, { file, line: facts[at].line }) : [],
  );
  for (const { message } of errors.slice(0, MOST_ERRORS_SAID)) say(`semlens: ${message}`);
  const [known, kept, pruned] = ['known', 'kept', 'pruned'].map(
    (wanted) => `${rows.filter(({ verdict }) => verdict === wanted).length.toLocaleString('en')} ${wanted}`,
  );
  const unjudged = errors.length > 0 ? `, ${errors.length.toLocaleString('en')} with an unknown name` : '';
  say(`${counted(rows.length, 'fact')}: ${known}, ${kept}, ${pruned}${unjudged}.`);
  if (errors.length > 0) process.exitCode = 1;
}

export default function define(command: Command): void {
  command
    .summary('judge given facts, and say why or why not')
    .description('Give each fact its probability and a verdict: known, kept or pruned.')
    .argument('<model>', 'a file that learn wrote')
    .argument('<facts>', 'a graph file of the facts to judge; - is standard input')
    .addOption(thresholdOption())
    .option('--explain', 'add the rules and facts behind each, and where its score came from')
    .addOption(workersOption())
    .action(run);
  addGraphOptions(addOutputOptions(addBindOptions(command)));
  addExamples(command, 'check village.model examples/claims.tsv --explain');
}
