import { LimitError, UsageError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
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

/** The sentence that a fact was taken from, with its offsets in `file`. */
export interface Quote {
  readonly sentence: string;
  readonly file?: string;
  readonly start?: number;
  readonly end?: number;
}

export type QuotedFact = Fact & Quote;

/** What a graph's files held beside its facts. */
export interface Annotations {
  readonly features?: readonly Feature[];
  readonly quotes?: readonly QuotedFact[];
}

/** Equal for equal facts, and for no others. */
export function factKey({ subject, relation, object }: Fact): string {
  return JSON.stringify([subject, relation, object]);
}

/** A set of named facts. It never changes once made. */
export class Graph {
  readonly entities: Names;
  readonly relations: Names;
  readonly adjacency: Adjacency;
  /** How many of the facts given repeated an earlier one. */
  readonly duplicates: number;
  /** The literals of RDF files. */
  readonly features: readonly Feature[];
  readonly quotes: readonly QuotedFact[];
  private quotesByFact?: Map<string, Quote[]>;

  /** `triples` is [facts × 3], numbered by the two lists of names. */
  constructor(entities: Names, relations: Names, triples: Int32Array, annotations: Annotations = {}) {
    this.entities = entities;
    this.relations = relations;
    this.adjacency = buildAdjacency(triples, entities.size, relations.size);
    this.duplicates = triples.length / 3 - this.size;
    this.features = annotations.features ?? [];
    this.quotes = annotations.quotes ?? [];
  }

  /** A fact that has a `sentence`, as those of `extract` do, is quoted in explanations. */
  static fromFacts(facts: Iterable<Fact & Partial<Quote>>): Graph {
    const builder = new GraphBuilder();
    for (const fact of facts) {
      const { subject, relation, object, sentence } = fact;
      if (![subject, relation, object].every((name) => typeof name === 'string') || !subject || !relation) {
        throw new UsageError('each fact needs a subject, a relation and an object, all strings.');
      }
      if (object === '') continue;
      builder.add(subject, relation, object, sentence ? { ...fact, sentence } : undefined);
    }
    return builder.build();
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

  /** The sentences that state a fact. */
  quotesOf(fact: Fact): readonly Quote[] {
    if (this.quotes.length === 0) return [];
    if (!this.quotesByFact) {
      this.quotesByFact = new Map();
      for (const { subject, relation, object, ...quote } of this.quotes) {
        const key = factKey({ subject, relation, object });
        if (!this.quotesByFact.get(key)?.push(quote)) this.quotesByFact.set(key, [quote]);
      }
    }
    return this.quotesByFact.get(factKey(fact)) ?? [];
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

/** Collects facts one at a time, numbering their names. */
export class GraphBuilder {
  readonly features: Feature[] = [];
  private readonly quotes: QuotedFact[] = [];
  private readonly entities = new Names();
  private readonly relations = new Names();
  private triples = new Int32Array(3 * 1024);
  private length = 0;

  add(subject: string, relation: string, object: string, quote?: Quote): void {
    if (this.length === this.triples.length) this.grow();
    this.triples[this.length++] = this.entities.add(subject);
    this.triples[this.length++] = this.relations.add(relation);
    this.triples[this.length++] = this.entities.add(object);
    if (this.entities.size > LIMITS.graphEntities) throw tooLarge(LIMITS.graphEntities, 'entities');
    if (this.relations.size > LIMITS.graphRelations) throw tooLarge(LIMITS.graphRelations, 'relations');
    if (quote) {
      const { sentence, file, start, end } = quote;
      this.quotes.push({ subject, relation, object, sentence, file, start, end });
    }
  }

  build(): Graph {
    const { entities, relations, features, quotes } = this;
    return new Graph(entities, relations, this.triples.subarray(0, this.length), { features, quotes });
  }

  private grow(): void {
    if (this.length === 3 * LIMITS.graphFacts) throw tooLarge(LIMITS.graphFacts, 'facts');
    const larger = new Int32Array(Math.min(2 * this.length, 3 * LIMITS.graphFacts));
    larger.set(this.triples);
    this.triples = larger;
  }
}

function tooLarge(limit: number, what: string): LimitError {
  return new LimitError(
    `the graph has more than the limit of ${limit.toLocaleString('en')} ${what}. Are its columns subject, relation and object, in that order? If so, give a part of it.`,
  );
}
