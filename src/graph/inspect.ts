import { Names } from '../core/names.ts';
import { type Adjacency, degreeOf, forward, isBackward, multiplyLinked, relationOf } from './adjacency.ts';
import { type Graph, requireGraph } from './graph.ts';
import { relationSize, sourceCount, stepIndexOf } from './step-index.ts';

interface RelationSummary {
  readonly relation: string;
  readonly facts: number;
  readonly subjects: number;
  readonly objects: number;
}

/** Most facts of `relation` are also facts of `other`. */
export interface RelationPair {
  readonly relation: string;
  readonly other: string;
  /** Of the facts of `relation`. */
  readonly share: number;
}

/** A graph's size, and what in it may hinder or flatter learning. */
export interface Inspection {
  readonly facts: number;
  readonly entities: number;
  readonly relations: number;
  /** Facts that repeated an earlier one. */
  readonly duplicates: number;
  /** Facts that join an entity to itself, which no rule with distinct bindings uses. */
  readonly selfLoops: number;
  readonly features: number;
  /** The entities in the most facts. */
  readonly hubs: readonly { readonly entity: string; readonly facts: number }[];
  /** With subject and object swapped. A symmetric relation is its own inverse. */
  readonly inversePairs: readonly RelationPair[];
  /** With the same subject and object. */
  readonly overlappingPairs: readonly RelationPair[];
  /** Relations with too few facts to learn from. */
  readonly sparseRelations: readonly string[];
  /** Groups of names that differ only in letter case, spacing or Unicode form, and so may be meant as one. */
  readonly similarNames: readonly (readonly string[])[];
  /** The largest first. */
  readonly byRelation: readonly RelationSummary[];
}

/** With a tenth held out, a relation with fewer facts than this has none to be tested on. */
export const SPARSE_BELOW = 10;
const PAIR_SHARE = 0.8;
const HUBS = 5;
const SIMILAR_GROUPS = 20;
const NAMES_PER_BATCH = 512;

/** For each relation, how many of its facts have an edge of each other step between the same two entities. */
function sharedPairs({
  entityCount,
  relationCount,
  offsets,
  steps,
  targets,
}: Adjacency): Map<number, number>[] {
  const shared = Array.from({ length: relationCount }, () => new Map<number, number>());
  const latestEdge = new Int32Array(entityCount).fill(-1);
  const earlierEdge = new Int32Array(steps.length);
  const count = (step: number, other: number): void => {
    if (isBackward(step)) return;
    const counts = shared[relationOf(step)];
    counts.set(other, (counts.get(other) ?? 0) + 1);
  };
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      if (targets[edge] === entity) continue;
      earlierEdge[edge] = latestEdge[targets[edge]];
      latestEdge[targets[edge]] = edge;
      for (let other = earlierEdge[edge]; other >= offsets[entity]; other = earlierEdge[other]) {
        count(steps[edge], steps[other]);
        count(steps[other], steps[edge]);
      }
    }
  }
  return shared;
}

const looseKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .trim()
    .replace(/[\s_]+/g, ' ');

function similarGroups(names: readonly string[]): string[][] {
  const keys = new Names();
  /** By the key's number. */
  const firstNames: string[] = [];
  const groups = new Map<number, string[]>();
  for (let start = 0; start < names.length; start += NAMES_PER_BATCH) {
    const batch = names.slice(start, start + NAMES_PER_BATCH);
    keys.addAll(batch.map(looseKey)).forEach((key, at) => {
      if (key === firstNames.length) firstNames.push(batch[at]);
      else if (groups.has(key)) groups.get(key)?.push(batch[at]);
      else if (groups.size < SIMILAR_GROUPS) groups.set(key, [firstNames[key], batch[at]]);
    });
  }
  return [...groups.values()];
}

function selfLoopsOf({ entityCount, offsets, targets }: Adjacency): number {
  let edges = 0;
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++)
      if (targets[edge] === entity) edges++;
  }
  return edges / 2;
}

function hubsOf({ adjacency, entities }: Graph): Inspection['hubs'] {
  const hubs: { entity: string; facts: number }[] = [];
  for (let entity = 0; entity < entities.size; entity++) {
    const facts = degreeOf(adjacency, entity);
    if (facts <= (hubs[HUBS - 1]?.facts ?? 0)) continue;
    hubs.push({ entity: entities.name(entity), facts });
    hubs.sort((a, b) => b.facts - a.facts).splice(HUBS);
  }
  return hubs;
}

/** What to know of a graph before learning from it. */
export function inspect(graph: Graph): Inspection {
  requireGraph(graph);
  const { adjacency, entities, relations } = graph;
  const index = stepIndexOf(adjacency);
  const summaries = relations.all.map((relation, id) => ({
    relation,
    facts: relationSize(index, id),
    subjects: sourceCount(index, forward(id)),
    objects: sourceCount(index, forward(id) + 1),
  }));
  const shared = sharedPairs(multiplyLinked(adjacency));
  const pairs = (inverse: boolean): RelationPair[] =>
    summaries.flatMap(({ relation, facts }, id) =>
      [...shared[id]]
        .filter(([step, count]) => isBackward(step) === inverse && count > 1 && count >= PAIR_SHARE * facts)
        .map(([step, count]) => ({
          relation,
          other: relations.name(relationOf(step)),
          share: count / facts,
        })),
    );
  const byRelation = summaries.toSorted((a, b) => b.facts - a.facts);
  return {
    facts: graph.size,
    entities: entities.size,
    relations: relations.size,
    duplicates: graph.duplicates,
    selfLoops: selfLoopsOf(adjacency),
    features: graph.features.length,
    hubs: hubsOf(graph),
    inversePairs: pairs(true),
    overlappingPairs: pairs(false),
    sparseRelations: byRelation.filter(({ facts }) => facts < SPARSE_BELOW).map(({ relation }) => relation),
    similarNames: [...similarGroups(relations.all), ...similarGroups(entities.all)],
    byRelation,
  };
}
