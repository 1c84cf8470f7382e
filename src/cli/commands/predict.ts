import type { Command } from 'commander';
import { InputError, UsageError } from '../../core/errors.ts';
import { breathe } from '../../core/executor.ts';
import { bindModel } from '../../inference/model/bind.ts';
import type { Model } from '../../inference/model/model.ts';
import {
  DEFAULT_TOP,
  type Prediction,
  type PredictOptions,
  predict,
} from '../../inference/prediction/predict.ts';
import { type ListedFact, readFacts } from '../../io/graphs/read.ts';
import { loadModel } from '../../io/model-file.ts';
import type { TableView } from '../../io/terminal-table.ts';
import { probabilityText } from '../explanations.ts';
import { addGraphOptions } from '../graph-input.ts';
import { addBindOptions, type BindFlags, loadBinding } from '../model-input.ts';
import { addExamples, wholeNumberIn } from '../options.ts';
import { addOutputOptions, type OutputOptions, printRows } from '../print.ts';
import { say, showProgress } from '../terminal.ts';

interface Flags extends BindFlags, OutputOptions {
  readonly query?: string[];
  readonly queries?: string;
  readonly top: number;
}

/** `query` is the query's line in its file, from 0. */
type Row = Prediction & { readonly query: number };

const COLUMNS = ['query', 'rank', 'subject', 'relation', 'object', 'probability', 'basis'] as const;
const TABLE: TableView<Row> = {
  columns: {
    ...Object.fromEntries(COLUMNS.map((name) => [name, (row: Row) => row[name]])),
    probability: ({ probability }) => probabilityText(probability),
  },
};
const ROWS_PER_WRITE = 500;

export default function define(command: Command): void {
  command
    .description('rank the answers to a query, leaving out what the graph already holds')
    .argument('<model>', 'a file that learn wrote')
    .option('--query <parts...>', "a subject, a relation and an object, with '?' for one of them")
    .option('--queries <file>', 'the same, one to a line, with tabs between the parts')
    .option('--top <count>', 'answers to each query', wholeNumberIn(1), DEFAULT_TOP)
    .action(run);
  addExamples(
    addGraphOptions(addOutputOptions(addBindOptions(command))),
    "predict village.model --query Dimitar lives_in '?'",
    "predict village.model --query Dimitar '?' Ravda",
  );
}

async function run(path: string, flags: Flags): Promise<void> {
  const { queries, top } = flags;
  // All three parts in one pair of quotes.
  const query = flags.query?.length === 1 ? flags.query[0].trim().split(/\s+/) : flags.query;
  if ((query === undefined) === (queries === undefined))
    throw new UsageError('give either --query or --queries.');
  if (query && query.length !== 3) {
    throw new UsageError(
      "--query takes three arguments, as in: --query Dimitar lives_in '?'. Quote the '?', and names with spaces.",
    );
  }
  const model = await loadModel(path);
  const options = { ...(await loadBinding(flags)), top };
  // A graph that does not suit the model is one error, not one for each query.
  bindModel(model, options);
  const batches = query
    ? [
        predict(model, { subject: query[0], relation: query[1], object: query[2] }, options).map((row) => ({
          query: 0,
          ...row,
        })),
      ]
    : answerAll(model, await readFacts(queries as string, { encoding: flags.encoding }), queries, options);
  await printRows(batches, flags, { columns: COLUMNS, table: TABLE });
}

/** A query that cannot be answered is reported with its line, and the others go on. */
async function* answerAll(
  model: Model,
  queries: ListedFact[],
  file: string | undefined,
  options: PredictOptions,
): AsyncGenerator<Row[]> {
  if (queries.length === 0) throw new InputError('there are no queries in it.', { file });
  let rows: Row[] = [];
  for (const [place, { line = place + 1, ...query }] of queries.entries()) {
    try {
      for (const row of predict(model, query, options)) rows.push({ query: line - 1, ...row });
    } catch (error) {
      if (!(error instanceof InputError || error instanceof UsageError)) throw error;
      say(`semlens: ${new InputError(error.message, { file, line }).message}`);
      process.exitCode = 1;
    }
    if (rows.length < ROWS_PER_WRITE) continue;
    yield rows;
    rows = [];
    showProgress({ stage: 'Predicting', done: place + 1, total: queries.length });
    await breathe();
  }
  yield rows;
}
