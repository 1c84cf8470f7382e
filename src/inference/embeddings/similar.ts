import { InputError, UsageError } from '../../core/errors.ts';
import { unknownName } from '../../core/nearest.ts';
import { requireCount } from '../../core/options.ts';
import { type Adjacency, degreeOf, hasEdge } from '../../graph/adjacency.ts';
import { bindModel } from '../model/bind.ts';
import type { Model } from '../model/model.ts';
import { DEFAULT_TOP } from '../prediction/predict.ts';
import { EmbeddingSpace, type Embeddings } from './embeddings.ts';

/** How many entities `similar` lists. */
export interface SimilarOptions {
  /** The most entities. */
  readonly top?: number;
}

/** An entity, and how like the given one it is. */
export interface SimilarEntity {
  readonly entity: string;
  /** A cosine: 1 for an entity that the model cannot tell apart from the given one. */
  readonly similarity: number;
}

/** The entities most like one of the model's own, best first. Those with nothing in common are left out. */
export function similar(model: Model, entity: string, options: SimilarOptions = {}): SimilarEntity[] {
  const top = requireCount('top', options.top ?? DEFAULT_TOP);
  if (typeof entity !== 'string') throw new UsageError('the entity must be a name.');
  const { entities, adjacency } = bindModel(model).graph;
  const id = entities.id(entity);
  if (id < 0) throw new InputError(unknownName('entity', entity, entities.all));
  const similarityTo = model.embeddings ? byEmbedding(model.embeddings, id) : byFacts(adjacency, id);
  // An entity without facts has a vector that nothing has trained.
  const hasFacts = (one: number): boolean => degreeOf(adjacency, one) > 0;
  return entities.all
    .map((name, other) => ({
      entity: name,
      similarity: other !== id && hasFacts(id) && hasFacts(other) ? Math.min(1, similarityTo(other)) : 0,
    }))
    .filter(({ similarity }) => similarity > 0)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, top);
}

const spaces = new WeakMap<Embeddings, EmbeddingSpace>();

function byEmbedding(embeddings: Embeddings, entity: number): (other: number) => number {
  const space = spaces.get(embeddings) ?? new EmbeddingSpace(embeddings);
  spaces.set(embeddings, space);
  return (other) => space.cosine(entity, other);
}

/** The cosine of two sets, each of an entity's edges and of the steps that it takes at all. */
function byFacts(adjacency: Adjacency, entity: number): (other: number) => number {
  const { offsets, steps, targets } = adjacency;
  const stepsOf = (one: number): Set<number> => new Set(steps.subarray(offsets[one], offsets[one + 1]));
  const own = stepsOf(entity);
  const ownSize = own.size + degreeOf(adjacency, entity);
  return (other) => {
    const theirs = stepsOf(other);
    let shared = [...theirs].filter((step) => own.has(step)).length;
    for (let edge = offsets[other]; edge < offsets[other + 1]; edge++) {
      if (hasEdge(adjacency, entity, steps[edge], targets[edge])) shared++;
    }
    return shared / Math.sqrt(ownSize * (theirs.size + degreeOf(adjacency, other)));
  };
}
