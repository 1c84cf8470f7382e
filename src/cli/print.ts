import { type Command, Option } from 'commander';
import { UsageError } from '../core/errors.ts';
import { type Chunk, writeOutput } from '../io/output.ts';
import { type Batches, formatRows, ROW_FORMATS, type RowFormat, type RowLayout } from '../io/rows.ts';
import { fileKind } from '../io/source.ts';
import { clearProgress } from './terminal.ts';

export interface OutputOptions {
  readonly output?: string;
  readonly format?: string;
}

/** Adds `-o` and `--format`, with any formats of the command's own after the usual ones. */
export function addOutputOptions(command: Command, ownFormats: readonly string[] = []): Command {
  return command
    .optionsGroup('Output:')
    .option('-o, --output <file>', 'write here, in the format of its extension, whole or not at all')
    .addOption(
      new Option('--format <name>', 'by default table on a terminal, else jsonl').choices([
        ...ROW_FORMATS,
        ...ownFormats,
      ]),
    )
    .optionsGroup('Options:');
}

/** `--format`, else the output file's extension, else a table for a terminal and JSONL for anything else. */
export function outputFormat<Own extends string = never>(
  { output, format }: OutputOptions,
  ownFormats: readonly Own[] = [],
): RowFormat | Own {
  const formats: readonly string[] = [...ROW_FORMATS, ...ownFormats];
  if (format !== undefined) return format as RowFormat | Own;
  if (output === undefined || output === '-') return process.stdout.isTTY ? 'table' : 'jsonl';
  const extension = fileKind(output).format;
  if (formats.includes(extension)) return extension as RowFormat | Own;
  if (['', 'ndjson', 'txt', 'out'].includes(extension)) return 'jsonl';
  throw new UsageError(`cannot tell the format of ${output}. Name one with --format: ${formats.join(', ')}.`);
}

/** Takes the progress line away, if results are about to appear beside it. */
export function makeRoom(output: string | undefined): void {
  if ((output === undefined || output === '-') && process.stdout.isTTY) clearProgress();
}

/** Writes to `-o` or standard output, keeping the progress line out of the way. */
export function print(
  chunks: Iterable<Chunk> | AsyncIterable<Chunk>,
  { output }: OutputOptions,
): Promise<void> {
  async function* cleared(): AsyncGenerator<Chunk> {
    for await (const chunk of chunks) {
      makeRoom(output);
      yield chunk;
    }
    clearProgress();
  }
  return writeOutput(output, cleared());
}

export function printRows<Row extends object>(
  batches: Batches<Row>,
  options: OutputOptions,
  layout?: RowLayout<Row>,
): Promise<void> {
  return print(formatRows(batches, outputFormat(options), layout), options);
}
