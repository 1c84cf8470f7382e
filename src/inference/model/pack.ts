import { type ArchiveFormat, packArchive, unpackArchive } from '../../core/archive.ts';
import { InputError } from '../../core/errors.ts';
import { type PackedGraph, packGraph, unpackGraph } from '../../graph/packed.ts';
import type { Model } from './model.ts';

/** A judge knows its evidence by its column, so any change to the columns needs a new version. */
const MODEL_FORMAT: ArchiveFormat = { kind: 'model', version: 1 };

type PackedModel = Omit<Model, 'graph'> & { readonly graph: PackedGraph };

/** The bytes of a model file. */
export function packModel(model: Model): Uint8Array {
  return packArchive(MODEL_FORMAT, { ...model, graph: packGraph(model.graph) } satisfies PackedModel);
}

/** `file` is what messages call the bytes. */
export function unpackModel(bytes: Uint8Array, file: string = 'model'): Model {
  const packed = unpackArchive<PackedModel>(MODEL_FORMAT, bytes, file);
  if (!packed?.graph) throw new InputError('this model file holds no model.', { file });
  return { ...packed, graph: unpackGraph(packed.graph) };
}
