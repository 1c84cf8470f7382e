import { Random } from '../../core/random.ts';
import type { Adjacency } from '../../graph/adjacency.ts';

const SAMPLE_SIZE = 1000;

export interface SampledEdge {
  readonly source: number;
  readonly edge: number;
}

/** [steps]: a step's edges, or an even sample of them (a reservoir) when they are many. */
export function sampleEdges({ entityCount, relationCount, offsets, steps }: Adjacency): SampledEdge[][] {
  const samples = Array.from({ length: 2 * relationCount }, (): SampledEdge[] => []);
  const seen = new Int32Array(samples.length);
  const random = new Random(0);
  for (let source = 0; source < entityCount; source++) {
    for (let edge = offsets[source]; edge < offsets[source + 1]; edge++) {
      const before = seen[steps[edge]]++;
      const place = before < SAMPLE_SIZE ? before : random.below(before + 1);
      if (place < SAMPLE_SIZE) samples[steps[edge]][place] = { source, edge };
    }
  }
  return samples;
}
