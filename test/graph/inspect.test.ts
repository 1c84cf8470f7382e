import { describe, expect, it } from 'vitest';
import { Graph } from '../../src/graph/graph.ts';
import { inspect } from '../../src/graph/inspect.ts';

const fact = (subject, relation, object) => ({ subject, relation, object });

describe('inspect', () => {
  const families = Array.from({ length: 10 }, (_, at) => [
    fact(`parent${at}`, 'parent_of', `child${at}`),
    fact(`parent${at}`, 'raises', `child${at}`),
    ...(at > 0 ? [fact(`child${at}`, 'child_of', `parent${at}`)] : []),
    fact(`child${at}`, 'friend_of', `child${at ^ 1}`),
    fact(`child${at}`, 'lives_in', at > 0 ? 'Ravda' : 'ravda '),
  ]).flat();
  const found = inspect(Graph.fromFacts([...families, families[0], fact('child0', 'likes', 'child0')]));

  it('counts what the graph holds', () => {
    expect(found).toMatchObject({ facts: 50, entities: 22, relations: 6, duplicates: 1, selfLoops: 1 });
    expect(found.byRelation).toContainEqual({ relation: 'lives_in', facts: 10, subjects: 10, objects: 2 });
    expect(found.hubs[0]).toEqual({ entity: 'Ravda', facts: 9 });
  });

  it('finds inverse, symmetric and overlapping relations', () => {
    expect(found.inversePairs).toContainEqual({ relation: 'parent_of', other: 'child_of', share: 0.9 });
    expect(found.inversePairs).toContainEqual({ relation: 'friend_of', other: 'friend_of', share: 1 });
    expect(found.overlappingPairs.map(({ relation }) => relation)).toEqual(['parent_of', 'raises']);
  });

  it('refuses a file whose columns put a thousand relations between two entities', () => {
    const swapped = Graph.fromFacts(Array.from({ length: 1001 }, (_, at) => fact('a', `r${at}`, 'b')));
    expect(() => inspect(swapped)).toThrow(/more than the limit.*`columns`/);
  });

  it('finds what would hinder learning', () => {
    expect(found.sparseRelations).toEqual(['child_of', 'likes']);
    expect(found.similarNames).toEqual([['ravda ', 'Ravda']]);
  });
});
