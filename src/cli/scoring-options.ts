import type { Command } from 'commander';
import type { Analyzer } from '../diversity/analyzer.ts';
import { DEFAULT_WINDOW, type DiversityOptions } from '../diversity/options.ts';
import type { Scoring } from '../io/corpus/scoring.ts';
import { type AnalyzerOptions, loadAnalyzer } from '../io/load-analyzer.ts';
import { commaList, wholeNumberIn } from './options.ts';

export type ScoringFlags = AnalyzerOptions & Omit<DiversityOptions, 'senses'>;

/** The options that decide which nouns are found, and in which senses. */
export function addNounOptions(command: Command): Command {
  return command
    .optionsGroup('Nouns:')
    .option('--lemmas', 'the text is noun lemmas between spaces; no tagging')
    .option('--ignore <lemmas>', 'nouns to leave out, such as thing,time', commaList)
    .option('--no-compounds', 'count "living things" as "thing"')
    .option(
      '--taxonomy <file>',
      'a vocabulary in place of WordNet 3.0: WN-LMF, SKOS, OBO, a table or an OMW file',
    )
    .option('--senses <how|file>', 'first, context, speech, or a file that fixes some (default: first)')
    .optionsGroup('Options:');
}

export function addScoringOptions(command: Command): Command {
  return addNounOptions(command).option(
    '--window <nouns>',
    'nouns to a block, for the windowed score',
    wholeNumberIn(1),
    DEFAULT_WINDOW,
  );
}

/** The analyzer that the flags ask for. `scoring` is what a worker needs to score alike. */
export async function loadScoring(flags: ScoringFlags): Promise<{ analyzer: Analyzer; scoring: Scoring }> {
  const { taxonomy, senses, lemmas, ignore, compounds, window, explain } = flags;
  const analyzer = await loadAnalyzer({ taxonomy, senses });
  return {
    analyzer,
    scoring: { setup: analyzer.setup, options: { lemmas, ignore, compounds, window, explain } },
  };
}
