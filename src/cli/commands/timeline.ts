import { basename } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../core/counted.ts';
import { InputError, UsageError } from '../../core/errors.ts';
import { thinned } from '../../diversity/thinning.ts';
import { pointsOf, type TimelineColumns } from '../../diversity/timeline.ts';
import { inputOf } from '../../io/corpus/scoring.ts';
import type { Document } from '../../io/documents/document.ts';
import { readDocuments } from '../../io/documents/read-documents.ts';
import { formatRows, inBatches } from '../../io/rows.ts';
import { printable } from '../../io/terminal-table.ts';
import { addCorpusOptions, type CorpusFlags, openCorpus } from '../corpus-input.ts';
import { addExamples, plotOption } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, print } from '../print.ts';
import { addScoringOptions, loadScoring, type ScoringFlags } from '../scoring-options.ts';
import { say } from '../terminal.ts';

interface Flags extends CorpusFlags, ScoringFlags, OutputOptions {
  readonly window: number;
  readonly plot?: string;
}

const COLUMNS = ['word', 'noun', 'cumulative', 'windowed'];
const BARS = '▁▂▃▄▅▆▇█';
/** A terminal lists a timeline up to this long under its sparklines. */
const MOST_ROWS_SHOWN = 40;

function sparklines({ id }: Document, timeline: TimelineColumns): string {
  const nouns = timeline.noun.length;
  const shown = thinned(timeline, Math.max(10, (process.stdout.columns || 80) - 34));
  const lines = (['cumulative', 'windowed'] as const).map((measure) => {
    const values = shown.map((stretch) => stretch[measure]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const bars = values.map(
      (value) => BARS[Math.round(((value - low) / (high - low || 1)) * (BARS.length - 1))],
    );
    return `${measure.padEnd(11)}${bars.join('')}  ${low.toFixed(2)} to ${high.toFixed(2)} bits\n`;
  });
  const rest = nouns > MOST_ROWS_SHOWN ? '; --format csv lists them' : '';
  return `${printable(String(id))}: ${counted(nouns, 'noun')}${rest}\n${lines.join('')}\n`;
}

/** Reads on past the first document, so that a second is refused before anything is written. */
async function onlyOne(documents: AsyncIterable<Document>): Promise<Document[]> {
  const found: Document[] = [];
  for await (const document of documents) {
    if (found.push(document) > 1) throw new UsageError('--plot draws one text, and there are several.');
  }
  return found;
}

async function draw(
  file: string,
  { id }: Document,
  timeline: TimelineColumns,
  window: number,
): Promise<void> {
  const [{ writePlot }, { timelineFigure }] = await Promise.all([
    import('../../io/plots/plot.ts'),
    import('../../io/plots/timeline.ts'),
  ]);
  await writePlot(file, timelineFigure(basename(String(id)), timeline, window));
}

async function run(files: string[], flags: Flags): Promise<void> {
  const format = outputFormat(flags);
  const corpus = await openCorpus(files, flags);
  const { analyzer, scoring } = await loadScoring(flags);
  const { plot } = flags;

  async function* timelines(): AsyncGenerator<[Document, TimelineColumns]> {
    const documents = readDocuments(corpus.sources, corpus);
    let drawn = false;
    for await (const document of plot === undefined ? documents : await onlyOne(documents)) {
      const input = inputOf(document);
      const timeline = analyzer.timelineColumns(input, scoring.options);
      if (timeline.noun.length === 0) {
        say(`semlens: ${document.id} has no timeline: ${analyzer.diversity(input, scoring.options).reason}`);
        continue;
      }
      if (plot !== undefined) await draw(plot, document, timeline, flags.window);
      drawn = true;
      yield [document, timeline];
    }
    if (plot !== undefined && !drawn) throw new InputError('there is nothing to plot.');
  }

  async function* rows(): AsyncGenerator<object[]> {
    for await (const [{ id }, timeline] of timelines()) {
      for (const batch of inBatches(pointsOf(timeline))) yield batch.map((point) => ({ id, ...point }));
    }
  }

  async function* pictures(): AsyncGenerator<string | Uint8Array> {
    for await (const [document, timeline] of timelines()) {
      yield sparklines(document, timeline);
      if (timeline.noun.length > MOST_ROWS_SHOWN) continue;
      yield* formatRows([[...pointsOf(timeline)]], 'table', { columns: COLUMNS });
    }
  }

  const columns = ['id', ...COLUMNS, 'start', 'end'];
  await print(format === 'table' ? pictures() : formatRows(rows(), format, { columns }), flags);
}

export default function define(command: Command): void {
  command.description('follow the score through a text, noun by noun');
  addOutputOptions(addScoringOptions(addCorpusOptions(command)).addOption(plotOption())).action(run);
  addExamples(command, 'timeline examples/texts/essay.txt --window 10 --plot timeline.svg');
}
