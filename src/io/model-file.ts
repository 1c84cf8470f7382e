import { LIMITS } from '../core/limits.ts';
import type { Model } from '../inference/model/model.ts';
import { packModel, unpackModel } from '../inference/model/pack.ts';
import { writeOutput } from './output.ts';
import { fileSource, readBytes, type Source } from './source.ts';

/** Writes the whole file, or leaves an existing one as it was. */
export function saveModel(model: Model, path: string): Promise<void> {
  return writeOutput(path, [packModel(model)]);
}

export async function loadModel(input: string | Source): Promise<Model> {
  const source = typeof input === 'string' ? fileSource(input) : input;
  return unpackModel(await readBytes(source, LIMITS.modelBytes), source.name);
}
