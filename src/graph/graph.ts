import { type Adjacency, buildAdjacency, forward, hasEdge, triplesOf } from './adjacency.ts';
import { Names } from './names.ts';

export interface Fact {
  readonly subject: string;
  readonly relation: string;
  readonly object: string;
}

/** Something that the user knows about an entity: a number, or the name of a category. */
export interface Feature {
  readonly entity: string;
  readonly attribute: string;
  readonly value: number | string;
}

/** A set of named facts. It never changes once made. */
export class Graph {
  readonly entities: Names;
  readonly relations: Names;
  readonly adjacency: Adjacency;

  /** `triples` is [facts × 3], numbered by the two lists of names. */
  constructor(entities: Names, relations: Names, triples: Int32Array) {
    this.entities = entities;
    this.relations = relations;
    this.adjacency = buildAdjacency(triples, entities.size, relations.size);
  }

  static fromFacts(facts: Iterable<Fact>): Graph {
    const entities = new Names();
    const relations = new Names();
    const triples: number[] = [];
    for (const { subject, relation, object } of facts) {
      triples.push(entities.add(subject), relations.add(relation), entities.add(object));
    }
    return new Graph(entities, relations, Int32Array.from(triples));
  }

  /** The number of distinct facts. */
  get size(): number {
    return this.adjacency.steps.length / 2;
  }

  has(fact: Fact): boolean {
    const subject = this.entities.id(fact.subject);
    const relation = this.relations.id(fact.relation);
    const object = this.entities.id(fact.object);
    return (
      Math.min(subject, relation, object) >= 0 && hasEdge(this.adjacency, subject, forward(relation), object)
    );
  }

  /** Names a numbered fact. */
  fact(subject: number, relation: number, object: number): Fact {
    return {
      subject: this.entities.name(subject),
      relation: this.relations.name(relation),
      object: this.entities.name(object),
    };
  }

  *facts(): Generator<Fact> {
    const triples = triplesOf(this.adjacency);
    for (let at = 0; at < triples.length; at += 3)
      yield this.fact(triples[at], triples[at + 1], triples[at + 2]);
  }
}
