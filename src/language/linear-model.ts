import { mix } from '../core/random.ts';

/*
 * The tagger, the parser and the labeller are linear models over hashed features. A feature is a 32-bit hash;
 * its top bits choose a place in one table of weights, and its weight for label l lies l places further on.
 * So a model has no dictionary to load, and a feature's weights share a cache line.
 *
 * A fact such as "the next word is `of`" is hashed as value × ROLES[n], with an n of its own.
 * A conjunction of facts is then just their sum.
 */

/** Bytes once trained, floats while learning. The length is a power of two, plus `MAX_LABELS`. */
export type Weights = Int8Array | Float32Array;

export const MAX_LABELS = 64;

export const ROLES = Int32Array.from({ length: 64 }, (_, role) => mix(role + 1) | 1);

/** `feature >>> shiftOf(weights)` is the feature's place. */
export function shiftOf(weights: Weights): number {
  return Math.clz32(weights.length) + 1;
}

export function score(weights: Weights, features: Int32Array, label: number): number {
  const shift = shiftOf(weights);
  let sum = 0;
  for (let index = 0; index < features.length; index++) sum += weights[(features[index] >>> shift) + label];
  return sum;
}

export function hashText(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5 | 0;
  for (let index = Math.max(start, 0); index < Math.min(end, text.length); index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return mix(hash);
}
