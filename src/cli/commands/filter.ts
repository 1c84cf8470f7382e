import { type Command, Option } from 'commander';
import { counted } from '../../core/counted.ts';
import { UsageError } from '../../core/errors.ts';
import { BANDS, FILTER_MEASURES, type FilterMeasure } from '../../io/corpus/criterion.ts';
import type { Counts, OutputPlan } from '../../io/corpus/destination.ts';
import type { Layout } from '../../io/corpus/encoders.ts';
import job from '../../io/corpus/filter.job.ts';
import type { Corpus } from '../../io/corpus/map-documents.ts';
import type { CorpusFormat } from '../../io/corpus/outgoing.ts';
import { percentileBounds, rereadable } from '../../io/corpus/percentiles.ts';
import type { Struct } from '../../io/corpus/shapes.ts';
import type { Fields } from '../../io/documents/document.ts';
import { fileKind, type Source } from '../../io/source.ts';
import { addCorpusOptions, type CorpusFlags, openCorpus } from '../corpus-input.ts';
import {
  type AnnotationFlags,
  addAnnotationOptions,
  addCorpusOutputOptions,
  annotationKey,
  checkRejects,
  chooseFormat,
  planOutput,
  writeCorpus,
} from '../corpus-output.ts';
import { MEASURE_SHAPES } from '../measure-columns.ts';
import { addExamples, numberIn } from '../options.ts';
import type { OutputOptions } from '../print.ts';
import { addScoringOptions, loadScoring, type ScoringFlags } from '../scoring-options.ts';
import { say } from '../terminal.ts';

interface Flags extends CorpusFlags, ScoringFlags, OutputOptions, AnnotationFlags {
  readonly measure: FilterMeasure;
  readonly min?: string;
  readonly max?: string;
  readonly minPercentile?: number;
  readonly maxPercentile?: number;
}

function boundOf(flags: Flags, name: 'min' | 'max'): number | undefined {
  const text = flags[name];
  if (text === undefined) return undefined;
  if (flags.measure === 'band') {
    if (BANDS.includes(text)) return BANDS.indexOf(text);
    throw new UsageError(`--${name} of a band is one of ${BANDS.join(', ')}, not "${text}".`);
  }
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new UsageError(
    `--${name} must be a number, not "${text}". For a percentile, use --${name}-percentile.`,
  );
}

function ordered(min: number | undefined, max: number | undefined): { min?: number; max?: number } {
  if (min === undefined || max === undefined || min <= max) return { min, max };
  throw new UsageError('the lower bound is above the upper one, so nothing would be kept.');
}

function layoutOf(format: CorpusFormat, flags: Flags): Layout {
  if (format === 'table') {
    const id = (row: Fields): string => String(row.id);
    const columns = { id, [flags.measure]: (row: Fields) => row.value, text: (row: Fields) => row.text };
    return { columns: new Map(), table: { columns } };
  }
  const key = annotationKey(flags);
  const shape: Struct = new Map([...Object.entries(MEASURE_SHAPES), ['rejected', 'text']]);
  return { annotation: key === undefined ? undefined : { key, shape } };
}

function planFor(corpus: Corpus, where: OutputOptions, flags: Flags): OutputPlan {
  const format = chooseFormat(corpus, where, true);
  return planOutput(corpus, where.output, format, layoutOf(format, flags));
}

function summarise({ documents, rejected }: Counts): string {
  const reasons = Object.entries(rejected).sort(([, a], [, b]) => b - a);
  const kept = reasons.reduce((left, [, count]) => left - count, documents);
  const drops = reasons.map(([reason, count]) => `\n  dropped ${count.toLocaleString('en')}: ${reason}`);
  return `Kept ${kept.toLocaleString('en')} of ${counted(documents, 'document')}.${drops.join('')}`;
}

async function run(files: string[], flags: Flags): Promise<void> {
  const { measure } = flags;
  let bounds = ordered(boundOf(flags, 'min'), boundOf(flags, 'max'));
  const percentiles = ordered(flags.minPercentile, flags.maxPercentile);
  let corpus = await openCorpus(files, flags);
  const output = planFor(corpus, flags, flags);
  // The rejects' own extension counts before --format.
  const format = flags.format === 'table' || fileKind(flags.rejects ?? '').format ? undefined : flags.format;
  const rejects =
    flags.rejects === undefined ? undefined : planFor(corpus, { output: flags.rejects, format }, flags);
  if (rejects) checkRejects(output, rejects);
  const { scoring } = await loadScoring(flags);
  if (percentiles.min !== undefined || percentiles.max !== undefined) {
    const sources: Source[] = [];
    for (const source of corpus.sources) sources.push(await rereadable(source));
    corpus = { ...corpus, sources };
    const found = await percentileBounds(corpus, { ...scoring, measure }, percentiles);
    bounds = { min: bounds.min ?? found.min, max: bounds.max ?? found.max };
  }
  const formats = { format: output.format, rejectsFormat: rejects?.format };
  const settings = { ...scoring, ...formats, criterion: { measure, ...bounds }, key: annotationKey(flags) };
  say(summarise(await writeCorpus({ job, settings, corpus, output, rejects }, files, flags)));
}

export default function define(command: Command): void {
  const percentile = (name: 'min' | 'max', description: string): Option =>
    new Option(`--${name}-percentile <0-100>`, description).argParser(numberIn(0, 100)).conflicts(name);
  command
    .description('keep the records whose measure lies between two bounds, unchanged')
    .addOption(
      new Option('--measure <name>', 'what to filter by').choices(FILTER_MEASURES).makeOptionMandatory(),
    )
    .option('--min <value>', 'the least value to keep')
    .option('--max <value>', 'the greatest value to keep')
    .addOption(
      percentile('min', 'drop this share of the scored documents from below; scores the input twice'),
    )
    .addOption(percentile('max', 'keep the scored documents up to this percentile'))
    .option('--rejects <file>', 'write the other records here');
  addScoringOptions(addCorpusOptions(command));
  addAnnotationOptions(command, 'add the measures, and why a record was rejected, under one new key');
  addCorpusOutputOptions(command).action(run);
  addExamples(
    command,
    'filter examples/articles.jsonl --measure generality --max 3 -o detailed.jsonl --rejects general.jsonl',
    'filter examples/articles.jsonl --measure windowed --min-percentile 25',
  );
}
