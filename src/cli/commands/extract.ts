import { type Command, Option } from 'commander';
import { UsageError } from '../../core/errors.ts';
import { mapDocuments } from '../../io/corpus/map-documents.ts';
import job, { type ExtractionRow } from '../../io/extract.job.ts';
import { extractorSetup } from '../../io/load-extractor.ts';
import type { RowLayout } from '../../io/rows.ts';
import { addCorpusOptions, type CorpusFlags, openCorpus } from '../corpus-input.ts';
import { addExamples } from '../options.ts';
import { addOutputOptions, type OutputOptions, outputFormat, print, printRows } from '../print.ts';
import { say } from '../terminal.ts';

interface Flags extends CorpusFlags, OutputOptions {
  readonly open?: boolean;
  readonly aliases?: string;
  readonly types?: boolean;
}

const RDF_FORMATS = ['nt', 'ttl'] as const;

const LAYOUT: RowLayout<ExtractionRow> = {
  columns: ['id', 'file', 'subject', 'relation', 'object', 'confidence', 'sentence', 'start', 'end'],
  table: {
    columns: {
      subject: (row) => row.subject,
      relation: (row) => row.relation,
      object: (row) => row.object,
      confidence: (row) => row.confidence,
      id: (row) => row.id,
    },
  },
};

async function* explainingSilence(
  batches: AsyncIterable<ExtractionRow[]>,
  open: boolean,
): AsyncGenerator<ExtractionRow[]> {
  let found = false;
  for await (const rows of batches) {
    found ||= rows.length > 0;
    yield rows;
  }
  if (found) return;
  say(
    open
      ? 'No clause was found.'
      : 'No fact was found. Only what the text asserts counts; --open lists every clause.',
  );
}

async function extract(files: string[], flags: Flags): Promise<void> {
  const { open = false } = flags;
  const format = outputFormat(flags, RDF_FORMATS);
  if (open && (format === 'nt' || format === 'ttl')) {
    throw new UsageError(
      '--open gives clauses, not facts for a graph. Write them as jsonl, json, csv or tsv.',
    );
  }
  const setup = await extractorSetup(flags);
  const rows = explainingSilence(mapDocuments(job, { ...setup, open }, await openCorpus(files, flags)), open);
  if (open || !(format === 'tsv' || format === 'nt' || format === 'ttl'))
    return printRows(rows, flags, LAYOUT);
  const { formatFacts } = await import('../../io/graphs/write.ts');
  await print(formatFacts(rows, format), flags);
}

export default function define(command: Command): void {
  addCorpusOptions(command.description('turn text into facts for a knowledge graph'))
    .addOption(
      new Option('--open', "give every clause in the text's own words, asserted or not").conflicts([
        'aliases',
        'types',
      ]),
    )
    .option('--aliases <file>', 'a table of an alias and the name to use, for names and relations')
    .option('--types', 'add type_of facts for common nouns, from WordNet');
  addOutputOptions(command, RDF_FORMATS).action(extract);
  addExamples(
    command,
    'extract --text "Dimitar lives in Ravda."',
    'extract examples/coast -o facts.jsonl',
    'extract --open examples/articles.jsonl -o clauses.csv',
  );
}
