import { InputError, type PackedError, packError, unpackError } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import type { Entries, Form, ReaderOptions } from './document.ts';
import { type DocumentFormat, readerOf, settleFormat } from './formats.ts';

/** A piece of a source that any thread can open, or the fault that ended its reading. */
export type Block =
  | { readonly format: DocumentFormat; readonly file: string; readonly part: unknown; readonly size: number }
  | { readonly fault: PackedError; readonly size: 0 };

export async function* blocksOf(given: Source, options: ReaderOptions): AsyncGenerator<Block> {
  try {
    const { format, source } = await settleFormat(given);
    const reader = await readerOf(format);
    for await (const { part, size } of reader.split(source, options))
      yield { format, file: source.name, part, size };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { fault: packError(error), size: 0 };
  }
}

export async function openBlock(block: Block, options: ReaderOptions): Promise<Entries> {
  if ('fault' in block) return [unpackError(block.fault) as InputError];
  try {
    return await (await readerOf(block.format)).open(block.part, block.file, options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [error];
  }
}

export async function formOf(block: Block): Promise<Form | undefined> {
  return 'fault' in block ? undefined : (await readerOf(block.format)).formOf?.(block.part);
}
