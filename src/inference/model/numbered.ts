import { UsageError } from '../../core/errors.ts';
import type { Fact, Graph } from '../../graph/graph.ts';

export function requireFacts(facts: Iterable<Fact>): Fact[] {
  const list = typeof facts?.[Symbol.iterator] === 'function' ? [...facts] : undefined;
  const isFact = (fact: Fact): boolean =>
    [fact?.subject, fact?.relation, fact?.object].every((part) => typeof part === 'string');
  if (list?.every(isFact)) return list;
  throw new UsageError(
    'facts must be a list of objects with a subject, a relation and an object, all strings.',
  );
}

/** The facts whose names the graph knows, as [facts × 3], and how many others there were. */
export function numberFacts(graph: Graph, facts: Iterable<Fact>): { triples: Int32Array; unknown: number } {
  const triples: number[] = [];
  let unknown = 0;
  for (const { subject, relation, object } of requireFacts(facts)) {
    const triple = [graph.entities.id(subject), graph.relations.id(relation), graph.entities.id(object)];
    if (triple.includes(-1)) unknown++;
    else triples.push(...triple);
  }
  return { triples: Int32Array.from(triples), unknown };
}

/** The triples that pass the test. */
export function filterTriples(
  triples: Int32Array,
  passes: (subject: number, relation: number, object: number) => boolean,
): Int32Array {
  const kept = new Int32Array(triples.length);
  let length = 0;
  for (let at = 0; at < triples.length; at += 3) {
    if (!passes(triples[at], triples[at + 1], triples[at + 2])) continue;
    for (let part = 0; part < 3; part++) kept[length++] = triples[at + part];
  }
  return kept.subarray(0, length);
}

export function joinTriples(...lists: Int32Array[]): Int32Array {
  const joined = new Int32Array(lists.reduce((length, list) => length + list.length, 0));
  let length = 0;
  for (const list of lists) {
    joined.set(list, length);
    length += list.length;
  }
  return joined;
}
