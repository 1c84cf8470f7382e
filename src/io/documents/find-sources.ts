import { readdirSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve, sep } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { fileKind, fileSource, type Source, sourceOf } from '../source.ts';
import { fileError } from '../system-errors.ts';
import { checkFormat, DOCUMENT_FORMATS, namedFormat } from './formats.ts';

/** A file, a folder, a glob, `-` for standard input, or bytes from elsewhere. */
export type Input = string | URL | Source;

export interface FindOptions {
  /** For every file, whatever its extension. */
  readonly inputFormat?: string;
  /** For text without a byte-order mark; UTF-8 by default. */
  readonly encoding?: string;
  /** Files and folders that a folder or glob does not bring in: a run's own outputs. */
  readonly except?: readonly string[];
  /** Hears of files in a folder that are of no known format. */
  readonly onWarning?: (warning: InputError) => void;
}

/** Hidden files, Spark's `_SUCCESS` and `_temporary`, the lock files of Office, and installed packages. */
const NOT_DATA = /^(\.|_(SUCCESS|temporary|(common_)?metadata|started_|committed_)|~\$|node_modules$)/;
const NAMES_SHOWN = 3;

/** Links to files count; links to folders are not followed, since they may lead in a circle. */
function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_DATA.test(entry.name)) return [];
    if (entry.isDirectory()) return filesUnder(path);
    return entry.isFile() || statSync(path, { throwIfNoEntry: false })?.isFile() ? [path] : [];
  });
}

function documentsUnder(folder: string, wanted: (path: string) => boolean, options: FindOptions): string[] {
  const known = (path: string): boolean =>
    (options.inputFormat ?? namedFormat(fileKind(path).format)) !== undefined;
  const paths = filesUnder(folder).filter(wanted).sort();
  const others = paths.filter((path) => !known(path));
  if (others.length === paths.length) {
    const reason = `the folder has no documents. They end in ${DOCUMENT_FORMATS.join(', ')}. For others, set \`inputFormat\`.`;
    throw new InputError(reason, { file: folder });
  }
  if (others.length > 0) {
    const names = others.slice(0, NAMES_SHOWN).join(', ');
    const more = others.length > NAMES_SHOWN ? ` and ${others.length - NAMES_SHOWN} more` : '';
    options.onWarning?.(new InputError(`left out for an unknown format: ${names}${more}.`, { file: folder }));
  }
  return paths.filter(known);
}

async function expand(input: string, options: FindOptions): Promise<string[]> {
  if (input === '-') return [input];
  const outputs = (options.except ?? []).map((path) => resolve(path) + sep);
  const wanted = (path: string): boolean =>
    !outputs.some((output) => (resolve(path) + sep).startsWith(output));
  try {
    const isGlob = /[*?[{]/.test(input);
    const status = statSync(input, { throwIfNoEntry: !isGlob });
    if (status) return status.isDirectory() ? documentsUnder(input, wanted, options) : [input];
    const { glob } = await import('tinyglobby');
    const absolute = isAbsolute(input);
    const paths = (await glob(input.split(sep).join('/'), { absolute, expandDirectories: false })).filter(
      wanted,
    );
    if (paths.length === 0) throw new InputError('no file matches this pattern.', { file: input });
    return paths.sort();
  } catch (error) {
    throw fileError(error, 'read', (error as NodeJS.ErrnoException).path ?? input);
  }
}

/** The sources that the inputs name, in their order; a folder's or a glob's files in the order of their paths. */
export async function findSources(
  inputs: Input | readonly Input[],
  options: FindOptions = {},
): Promise<Source[]> {
  const { inputFormat, encoding } = options;
  const format = inputFormat === undefined ? undefined : checkFormat(inputFormat);
  const sources: Source[] = [];
  for (const input of [inputs].flat()) {
    if (typeof input !== 'string') sources.push(sourceOf('each input', input, { format, encoding }));
    else
      for (const path of await expand(input, options)) sources.push(fileSource(path, { format, encoding }));
  }
  return sources;
}
