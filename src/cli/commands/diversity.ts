import { type Command, Option } from 'commander';
import job, { type DiversitySettings } from '../../io/corpus/diversity.job.ts';
import type { Layout } from '../../io/corpus/encoders.ts';
import type { Shape, Struct } from '../../io/corpus/shapes.ts';
import { addCorpusOptions, type CorpusFlags, openCorpus } from '../corpus-input.ts';
import {
  type AnnotationFlags,
  addAnnotationOptions,
  addCorpusOutputOptions,
  annotationKey,
  chooseFormat,
  planOutput,
  writeCorpus,
} from '../corpus-output.ts';
import { diversityTable, MEASURE_SHAPES } from '../measure-columns.ts';
import { addExamples } from '../options.ts';
import type { OutputOptions } from '../print.ts';
import { addScoringOptions, loadScoring, type ScoringFlags } from '../scoring-options.ts';

interface Flags extends CorpusFlags, ScoringFlags, OutputOptions, AnnotationFlags {
  readonly by: DiversitySettings['by'];
  readonly provenance?: boolean;
}

function layoutOf({ by, explain, provenance }: Flags, key: string | undefined): Layout {
  const shapes: Record<string, Shape> = {
    ...(by !== 'document' && { [by]: 'integer', start: 'integer', end: 'integer' }),
    ...MEASURE_SHAPES,
    ...(explain && { explanation: 'text' }),
    ...(provenance && { provenance: 'text' }),
  };
  const result: Struct = new Map(Object.entries(shapes));
  if (key === undefined)
    return { columns: new Map([['id', 'unknown'], ...result]), table: diversityTable(by) };
  return { annotation: { key, shape: by === 'document' ? result : [result] } };
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { by, output, provenance = false } = flags;
  const key = annotationKey(flags);
  const corpus = await openCorpus(files, flags);
  const chosen = chooseFormat(corpus, flags, key !== undefined && (output ?? '-') !== '-');
  // A table has no room for whole records.
  const format = chosen === 'table' && key !== undefined ? 'jsonl' : chosen;
  const { scoring } = await loadScoring(flags);
  const settings = { ...scoring, format, by, provenance, key };
  await writeCorpus(
    { job, settings, corpus, output: planOutput(corpus, output, format, layoutOf(flags, key)) },
    files,
    flags,
  );
}

export default function define(command: Command): void {
  command.description('score how general or detailed each text is');
  addCorpusOptions(command).addOption(
    new Option('--by <unit>', 'what gets a score')
      .choices(['document', 'paragraph', 'sentence'])
      .default('document'),
  );
  addScoringOptions(command)
    .option('--explain', "add each noun's sense, pool and share, and the score without the dominant noun")
    .option('--provenance', 'state the version, taxonomy and options in each result');
  addAnnotationOptions(command, 'return each record untouched, with the measures under one new key');
  addCorpusOutputOptions(command).action(run);
  addExamples(
    command,
    'diversity --text "Living things change." --explain',
    'diversity examples/texts',
    'diversity examples/articles.jsonl --annotate -o scored.jsonl.gz',
  );
}
