import { Names } from '../core/names.ts';
import { triplesOf } from './adjacency.ts';
import { type Annotations, Graph } from './graph.ts';

/** A graph as plain data, for a model file or another thread. Every name keeps its number. */
export interface PackedGraph extends Annotations {
  readonly entities: readonly string[];
  readonly relations: readonly string[];
  /** [facts × 3] */
  readonly triples: Int32Array;
}

export function packGraph({ entities, relations, adjacency, features, quotes }: Graph): PackedGraph {
  return {
    entities: entities.all,
    relations: relations.all,
    triples: triplesOf(adjacency),
    features,
    quotes,
  };
}

export function unpackGraph(packed: PackedGraph): Graph {
  return new Graph(new Names(packed.entities), new Names(packed.relations), packed.triples, packed);
}
