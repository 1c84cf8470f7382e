import { existsSync, statSync } from 'node:fs';
import { sep } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../core/counted.ts';
import { UsageError } from '../core/errors.ts';
import { type Counts, Destination, type OutputPlan, type Plan } from '../io/corpus/destination.ts';
import type { DocumentJob } from '../io/corpus/document-job.ts';
import type { Layout } from '../io/corpus/encoders.ts';
import { type Corpus, mapBlocks } from '../io/corpus/map-documents.ts';
import type { CorpusFormat, Delivery } from '../io/corpus/outgoing.ts';
import type { Scoring } from '../io/corpus/scoring.ts';
import { namedFormat } from '../io/documents/formats.ts';
import { openAnalyzer } from '../io/load-analyzer.ts';
import { fileKind } from '../io/source.ts';
import type { CorpusFlags } from './corpus-input.ts';
import { addOutputOptions, makeRoom, type OutputOptions, outputFormat } from './print.ts';
import { clearProgress, say } from './terminal.ts';

export interface AnnotationFlags {
  readonly annotate?: boolean;
  readonly key?: string;
}

const OWN_FORMATS = ['parquet'] as const;

export function addCorpusOutputOptions(command: Command): Command {
  return addOutputOptions(command, OWN_FORMATS).addHelpText(
    'after',
    '\nWith -o FOLDER/ each input file gets an output of its own, and a rerun skips the finished ones.',
  );
}

export function addAnnotationOptions(command: Command, description: string): Command {
  return command
    .option('--annotate', description)
    .option('--key <name>', 'the new key of --annotate (default: semlens)');
}

export function annotationKey({ annotate, key }: AnnotationFlags): string | undefined {
  if (key !== undefined && !annotate)
    throw new UsageError('--key names the key that --annotate adds. Give both.');
  return annotate ? (key ?? 'semlens') : undefined;
}

function isFolder(path: string | undefined): boolean {
  if (path === undefined || path === '-') return false;
  return path.endsWith('/') || path.endsWith(sep) || (existsSync(path) && statSync(path).isDirectory());
}

const familyOf = (format: string | undefined): string | undefined => (format === 'tsv' ? 'csv' : format);

/** The format of the inputs, if they are all tables or all Parquet. */
function sharedFormat({ sources }: Corpus): 'csv' | 'tsv' | 'parquet' | undefined {
  const [first, ...others] = sources.map(({ format }) => namedFormat(format));
  const alike = others.every((format) => familyOf(format) === familyOf(first));
  return alike && (first === 'csv' || first === 'tsv' || first === 'parquet') ? first : undefined;
}

/** With `asInput`, records keep the input's format unless an option or an extension names another. */
export function chooseFormat(
  corpus: Corpus,
  { output, format }: OutputOptions,
  asInput: boolean,
): CorpusFormat {
  const own = asInput ? sharedFormat(corpus) : undefined;
  if (isFolder(output)) return (format as CorpusFormat | undefined) ?? own ?? 'jsonl';
  const chosen = outputFormat({ output, format }, OWN_FORMATS);
  const toFile = output !== undefined && output !== '-';
  if (chosen === 'parquet' && !toFile && process.stdout.isTTY) {
    throw new UsageError('Parquet is not for a terminal. Write it to a file with -o.');
  }
  const isNamed = format !== undefined || (toFile && namedFormat(fileKind(output).format) === 'jsonl');
  return chosen === 'jsonl' && !isNamed && own && (toFile || own !== 'parquet') ? own : chosen;
}

export function planOutput(
  corpus: Corpus,
  path: string | undefined,
  format: CorpusFormat,
  layout: Layout,
): OutputPlan {
  const keepsForm = !('columns' in layout) && familyOf(sharedFormat(corpus)) === familyOf(format);
  return { path, format, layout, keepsForm, beforeWrite: () => makeRoom(path) };
}

/** How much of a Parquet file the outputs need. */
function columnsFor({ output, rejects }: Plan): Corpus['columns'] {
  const ofRecords = [output, rejects ?? output].filter(({ layout }) => !('columns' in layout));
  if (ofRecords.length === 0) return 'text';
  const stored = ofRecords.filter(({ format, keepsForm }) => format === 'parquet' && keepsForm);
  if (stored.length === 0) return 'fields';
  if (stored.length === ofRecords.length) return 'stored';
  throw new UsageError('from Parquet, write both the output and the rejects as Parquet, or neither.');
}

export function checkRejects(output: OutputPlan, rejects: OutputPlan): void {
  if (isFolder(rejects.path) !== isFolder(output.path)) {
    throw new UsageError('-o and --rejects must both be files, or both be folders (end a folder with /).');
  }
}

export interface Run<Settings> extends Plan {
  readonly job: DocumentJob<Settings, Delivery>;
  readonly settings: Settings;
  readonly corpus: Corpus;
}

/** Runs a job over the corpus, into one output or a folder of shards. */
export async function writeCorpus<Settings extends Scoring>(
  { job, settings, corpus: given, ...plan }: Run<Settings>,
  files: readonly string[],
  { field, inputFormat, encoding, speaker }: CorpusFlags,
): Promise<Counts> {
  const corpus = { ...given, columns: columnsFor(plan) };
  if (isFolder(plan.output.path)) {
    const { writeShards } = await import('../io/corpus/shards.ts');
    const setup = openAnalyzer(settings.setup).provenance(settings.options);
    const options = [job.name, { ...settings, setup }, field, inputFormat, encoding, speaker];
    const { skippedShards, ...counts } = await writeShards(job, settings, corpus, {
      ...plan,
      inputs: files,
      options,
    });
    if (skippedShards > 0)
      say(`Skipped ${counted(skippedShards, 'finished shard')} of ${corpus.sources.length}.`);
    // Also for the bad records of shards that an earlier run finished.
    if (counts.bad > 0) process.exitCode = 1;
    clearProgress();
    return counts;
  }
  const destination = await Destination.open(plan);
  try {
    for await (const outcome of mapBlocks(job, settings, corpus)) {
      await destination.take(outcome, corpus.sources[outcome.source].name);
    }
    await destination.commit();
    clearProgress();
    return destination.counts;
  } finally {
    await destination.discard();
  }
}
