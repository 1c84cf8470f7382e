import type { Command } from 'commander';
import type { Noun } from '../../diversity/analyzer.ts';
import job from '../../io/corpus/nouns.job.ts';
import type { Shape } from '../../io/corpus/shapes.ts';
import type { TableView } from '../../io/terminal-table.ts';
import { addCorpusOptions, type CorpusFlags, openCorpus } from '../corpus-input.ts';
import { addCorpusOutputOptions, chooseFormat, planOutput, writeCorpus } from '../corpus-output.ts';
import { shortGloss } from '../measure-columns.ts';
import { addExamples } from '../options.ts';
import type { OutputOptions } from '../print.ts';
import { addNounOptions, loadScoring, type ScoringFlags } from '../scoring-options.ts';

type NounRow = Noun & { id: unknown };

const SHAPES: Record<keyof NounRow, Shape> = {
  id: 'unknown',
  start: 'integer',
  end: 'integer',
  text: 'text',
  lemma: 'text',
  concept: 'text',
  gloss: 'text',
  poolSize: 'integer',
};

const TABLE: TableView<NounRow> = {
  columns: {
    id: ({ id }) => String(id),
    start: ({ start }) => start,
    text: ({ text }) => text,
    lemma: ({ lemma }) => lemma,
    concept: ({ concept }) => concept,
    pool: ({ poolSize }) => poolSize,
    sense: ({ gloss }) => shortGloss(gloss),
  },
};

async function run(files: string[], flags: CorpusFlags & ScoringFlags & OutputOptions): Promise<void> {
  const corpus = await openCorpus(files, flags);
  const format = chooseFormat(corpus, flags, false);
  const { scoring } = await loadScoring(flags);
  const output = planOutput(corpus, flags.output, format, {
    columns: new Map(Object.entries(SHAPES)),
    table: TABLE,
  });
  await writeCorpus({ job, settings: { ...scoring, format }, corpus, output }, files, flags);
}

export default function define(command: Command): void {
  command.description('list the common nouns of each text, with their senses and pools');
  addCorpusOutputOptions(addNounOptions(addCorpusOptions(command))).action(run);
  addExamples(
    command,
    'nouns --text "The mice ran past the living things."',
    'nouns examples/texts -o nouns.csv',
  );
}
