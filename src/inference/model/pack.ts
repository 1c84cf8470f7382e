import { type ArchiveFormat, packArchive, unpackArchive } from '../../core/archive.ts';
import { InputError } from '../../core/errors.ts';
import { packGraph, unpackGraph } from '../../graph/packed.ts';
import type { Model } from './model.ts';
import { isSound, type PackedModel } from './soundness.ts';

/** A judge knows its evidence by its column, so any change to the columns needs a new version. */
const MODEL_FORMAT: ArchiveFormat = { kind: 'model', version: 1 };

/** The bytes of a model file. */
export function packModel(model: Model): Uint8Array {
  return packArchive(MODEL_FORMAT, { ...model, graph: packGraph(model.graph) } satisfies PackedModel);
}

/** `file` is what messages call the bytes. */
export function unpackModel(bytes: Uint8Array, file: string = 'model'): Model {
  try {
    const packed = unpackArchive<PackedModel>(MODEL_FORMAT, bytes, file);
    if (isSound(packed)) return { ...packed, graph: unpackGraph(packed.graph) };
  } catch (error) {
    if (error instanceof InputError) throw error;
  }
  throw new InputError('this model file is not as semlens writes them. Learn the model again.', { file });
}
