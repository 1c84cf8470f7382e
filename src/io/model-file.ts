import { UsageError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { requireModel } from '../inference/model/bind.ts';
import type { Model } from '../inference/model/model.ts';
import { packModel, unpackModel } from '../inference/model/pack.ts';
import { writeOutput } from './output.ts';
import { readBytes, type Source, sourceOf } from './source.ts';

/** Writes the whole file, or leaves an existing one as it was. */
export async function saveModel(model: Model, path: string): Promise<void> {
  requireModel(model);
  if (typeof path !== 'string') throw new UsageError('saveModel needs the path of a file to write.');
  await writeOutput(path, [packModel(model)]);
}

/** Reads a file that `saveModel` or `semlens learn` wrote. */
export async function loadModel(input: string | URL | Source): Promise<Model> {
  const source = sourceOf('the model', input);
  return unpackModel(await readBytes(source, LIMITS.modelBytes), source.name);
}
