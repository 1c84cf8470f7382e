import { type Command, Option } from 'commander';
import { counted } from '../../core/counted.ts';
import { ruleLines } from '../../io/graphs/rule-files.ts';
import { formatRows, inBatches, type RowLayout } from '../../io/rows.ts';
import { fileKind } from '../../io/source.ts';
import { workerPool } from '../../io/worker-pool.ts';
import { ruleDescriber } from '../../rules/describe.ts';
import { whyNoRules } from '../../rules/diagnose.ts';
import { RULE_SYNTAXES } from '../../rules/format.ts';
import { mineRuleSet } from '../../rules/mine.ts';
import { MINING_DEFAULTS, type MiningOptions } from '../../rules/mine-options.ts';
import { BINDINGS, type Rule } from '../../rules/rule.ts';
import { addGraphOptions, type GraphInputOptions, loadGraph } from '../graph-input.ts';
import { addExamples, numberIn, seedOption, wholeNumberIn, workersOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, print } from '../print.ts';
import { say, showProgress } from '../terminal.ts';

type Options = MiningOptions & GraphInputOptions & OutputOptions & { readonly workers: number };

const LAYOUT: RowLayout<Rule> = {
  columns: 'rule head body support bodySize confidence pcaConfidence pcaSide headCoverage exact'.split(' '),
  table: {
    columns: {
      confidence: (rule) => rule.confidence.toFixed(3),
      support: (rule) => rule.support,
      bodySize: (rule) => rule.bodySize,
      pca: (rule) => rule.pcaConfidence?.toFixed(3),
      coverage: (rule) => rule.headCoverage?.toFixed(3),
      rule: (rule) => `${rule.rule}${rule.exact ? '' : '  (estimated)'}`,
    },
  },
};

async function run(paths: string[], options: Options): Promise<void> {
  const isRuleFile = options.format === undefined && fileKind(options.output ?? '').format === 'rules';
  const format = isRuleFile ? 'anyburl' : outputFormat(options, RULE_SYNTAXES);
  const graph = await loadGraph(paths, options);
  const mining = { ...options, executor: workerPool(options.workers), onProgress: showProgress };
  const set = await mineRuleSet(graph.adjacency, mining);
  const describe = ruleDescriber(set, graph);
  function* rules(): Generator<Rule> {
    for (const rule of set.heads.keys()) yield describe(rule);
  }
  const isSyntax = format === 'amie' || format === 'anyburl';
  await print(
    isSyntax ? ruleLines(rules(), format) : formatRows(inBatches(rules()), format, LAYOUT),
    options,
  );
  if (set.heads.length === 0) return say(await whyNoRules(graph.adjacency, mining));
  say(`${counted(set.heads.length, 'rule')} from ${counted(graph.size, 'fact')}.`);
  if (set.exhaustiveLength < (options.maxLength ?? 0)) {
    say(
      `Bodies longer than ${set.exhaustiveLength} were sampled: some counts are estimates, and rare rules may be missing. Raise --work for a larger sample.`,
    );
  }
}

export default function define(command: Command): void {
  const defaults = MINING_DEFAULTS;
  const share = numberIn(0, 1);
  command
    .summary('mine the closed-path rules of a graph')
    .description('List every closed-path rule of a graph that passes the floors, the most confident first.')
    .argument('<graph...>', 'files of facts; - is standard input')
    .option('--max-length <atoms>', "in a rule's body", wholeNumberIn(1), defaults.maxLength)
    .option('--min-support <pairs>', 'that satisfy both body and head', wholeNumberIn(1), defaults.minSupport)
    .option('--min-confidence <share>', 'support / body size', share, defaults.minConfidence)
    .option('--min-pca-confidence <share>', 'as AMIE counts it', share, defaults.minPcaConfidence)
    .option(
      '--min-head-coverage <share>',
      "support / the head relation's facts",
      share,
      defaults.minHeadCoverage,
    )
    .addOption(
      new Option(
        '--bindings <kind>',
        "whether a rule's variables must differ (AnyBURL) or may coincide (AMIE)",
      )
        .choices(BINDINGS)
        .default(defaults.bindings),
    )
    .addOption(
      new Option('--work <edges>', 'to visit for bodies of length 3 and more; past it, they are sampled')
        .argParser(numberIn(1))
        .default(defaults.work, defaults.work.toExponential()),
    )
    .addOption(seedOption())
    .addOption(workersOption())
    .action(run);
  addGraphOptions(addOutputOptions(command, RULE_SYNTAXES));
  addExamples(
    command,
    'rules examples/village.tsv --min-confidence 0.5',
    'rules examples/birds.tsv --max-length 2 --format amie',
  );
}
