import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { counted } from '../core/counted.ts';
import { InputError, UsageError } from '../core/errors.ts';
import type { Corpus } from '../io/corpus/map-documents.ts';
import { findSources } from '../io/documents/find-sources.ts';
import { checkFormat, DOCUMENT_FORMATS, namedFormat } from '../io/documents/formats.ts';
import { memorySource } from '../io/source.ts';
import { threads } from '../io/worker-pool.ts';
import { commaList, encodingOption, workersOption } from './options.ts';
import { refuseOverwriting } from './overwriting.ts';
import { say, showProgress } from './terminal.ts';

export interface CorpusFlags {
  readonly text?: string;
  readonly field?: string;
  readonly inputFormat?: string;
  readonly encoding?: string;
  readonly speaker?: string[];
  readonly workers?: number;
  readonly output?: string;
  readonly rejects?: string;
}

const ERRORS_ON_A_TERMINAL = 20;
/** Little outlives a document, so the usual 48 MB a thread for young objects would only lie idle. */
const SMALL_HEAP = { maxYoungGenerationSizeMb: 12 };

const BLOCKS_BETWEEN_COLLECTIONS = 16;
let collect: NodeJS.GCFunction | undefined;

/**
 * The main thread makes many buffers but few lasting objects. Left to itself, V8 lets 32 MB of the former pile up,
 * and grows its room for the latter as a run goes on.
 */
async function freeSpentBlocks(): Promise<void> {
  const [v8, vm] = await Promise.all([import('node:v8'), import('node:vm')]);
  if (!collect)
    for (const flag of ['--expose-gc', '--semi-space-growth-factor=1']) v8.setFlagsFromString(flag);
  collect ??= vm.runInNewContext('gc');
  collect?.({ type: 'minor' });
}

export function addCorpusOptions(command: Command): Command {
  return command
    .argument('[files...]', 'files, folders or globs; - or none for standard input')
    .optionsGroup('Input:')
    .option('--text <text>', 'read this text instead')
    .option('--field <name>', 'the field or column with the text; a.b for a nested one (default: text)')
    .option('--input-format <name>', `instead of the extension: ${DOCUMENT_FORMATS.join(', ')}`)
    .addOption(encodingOption())
    .option(
      '--speaker <codes>',
      'whose speech to read in CHAT transcripts, such as PAR (default: all)',
      commaList,
    )
    .optionsGroup('Options:')
    .addOption(workersOption());
}

/** Reports each bad record, fails the run, and sums up when it ends. */
function errorReporter(): (error: InputError) => void {
  const shown = process.stderr.isTTY ? ERRORS_ON_A_TERMINAL : Number.POSITIVE_INFINITY;
  let count = 0;
  process.once('beforeExit', () => {
    const rest = count > shown ? ' To see them all, send standard error to a file.' : '';
    if (count > 0) say(`semlens: skipped ${counted(count, 'bad record')}.${rest}`);
  });
  return (error) => {
    process.exitCode = 1;
    if (++count <= shown) say(`semlens: ${error.message}`);
  };
}

/** The documents that a command was given, with its reporting and its workers. */
export async function openCorpus(files: readonly string[], flags: CorpusFlags): Promise<Corpus> {
  const { text, field, inputFormat, encoding, speaker: speakers, workers = 1 } = flags;
  if (text !== undefined && files.length > 0) {
    throw new UsageError('give either --text or files. A text of several words needs quotes around it.');
  }
  if (text === undefined && files.length === 0 && process.stdin.isTTY) {
    throw new UsageError('nothing to read. Give files, or --text "…", or pipe text in.');
  }
  const sentence = files.find(
    (file) => /^[^/\\*]* [^/\\*]*$/.test(file) && !/\.\w+$/.test(file) && !existsSync(file),
  );
  if (sentence)
    throw new InputError('no such file. To read these words themselves, put --text before them.', {
      file: sentence,
    });
  const onWarning = (warning: InputError): void => say(`semlens: warning: ${warning.message}`);
  const except = [flags.output, flags.rejects].filter(
    (path): path is string => path !== undefined && path !== '-',
  );
  const sources =
    text === undefined
      ? await findSources(files.length > 0 ? files : '-', { inputFormat, encoding, except, onWarning })
      : [memorySource('text', text, { format: checkFormat(inputFormat ?? 'txt') })];
  refuseOverwriting(sources, except);
  if (speakers && !sources.some(({ format }) => namedFormat(format) === 'cha')) {
    throw new UsageError('--speaker is for CHAT transcripts. Give .cha files, or add --input-format cha.');
  }
  let blocks = 0;
  return {
    sources,
    field,
    speakers,
    replacesFile: except.length > 0,
    executor: workers > 1 ? threads(workers, SMALL_HEAP) : undefined,
    onError: errorReporter(),
    onWarning,
    onProgress(progress) {
      showProgress(progress);
      if (++blocks % BLOCKS_BETWEEN_COLLECTIONS === 0) freeSpentBlocks();
    },
  };
}
