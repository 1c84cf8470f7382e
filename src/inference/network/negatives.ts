import type { Random } from '../../core/random.ts';
import { type Adjacency, degreeOf, forward, hasEdge, reversed } from '../../graph/adjacency.ts';
import { type SampledEdge, sampleEdges } from '../bias/edge-samples.ts';

const ATTEMPTS = 8;

/**
 * Makes false facts by replacing one end of a true one. GraIL takes any entity. That alone teaches only that a
 * swan's colour must be some colour nearby, so others take another answer of the relation, or a near entity.
 */
export class NegativeSampler {
  private readonly adjacency: Adjacency;
  private readonly samples: SampledEdge[][];

  /** `adjacency` holds every fact known to be true. */
  constructor(adjacency: Adjacency) {
    this.adjacency = adjacency;
    this.samples = sampleEdges(adjacency);
  }

  /** The subject and object of a fact's negative number `index`. Near means near in `visible`. */
  corrupt(fact: ArrayLike<number>, index: number, visible: Adjacency, random: Random): [number, number] {
    const { adjacency } = this;
    const keepsSubject = random.next() < 0.5;
    const source = keepsSubject ? fact[0] : fact[2];
    const step = keepsSubject ? forward(fact[1]) : reversed(forward(fact[1]));
    const anyEntity = (): number => random.below(adjacency.entityCount);
    const anyAnswer = (): number =>
      adjacency.targets[this.samples[step][random.below(this.samples[step].length)].edge];
    const nearEntity = (): number => walk(visible, source, 1 + random.below(3), random);
    const draw = [anyEntity, anyAnswer, nearEntity][index % 3];
    let target = draw();
    for (let attempt = 1; attempt < 2 * ATTEMPTS && hasEdge(adjacency, source, step, target); attempt++) {
      target = attempt < ATTEMPTS ? draw() : anyEntity();
    }
    return keepsSubject ? [source, target] : [target, source];
  }
}

function walk(adjacency: Adjacency, start: number, length: number, random: Random): number {
  let entity = start;
  for (let taken = 0; taken < length && degreeOf(adjacency, entity) > 0; taken++) {
    entity = adjacency.targets[adjacency.offsets[entity] + random.below(degreeOf(adjacency, entity))];
  }
  return entity;
}
