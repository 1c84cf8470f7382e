import { LimitError, UsageError } from '../core/errors.ts';
import { doubled } from '../core/int-arrays.ts';
import { LIMITS } from '../core/limits.ts';
import { Names } from '../core/names.ts';
import { requireList } from '../core/options.ts';
import { type Adjacency, buildAdjacency, factCount, forward, hasEdge, triplesOf } from './adjacency.ts';

/** One edge of a graph, by its three names. */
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

/** A caller's facts, checked. `extract` gives some clauses without an object, which are left out. */
export function* wholeFacts<Given extends Fact>(facts: Iterable<Given>): Generator<Given> {
  for (const fact of requireList('facts', facts)) {
    const { subject, relation, object } = Object(fact);
    if (![subject, relation, object].every((name) => typeof name === 'string') || !subject || !relation)
      throw new UsageError('each fact needs a subject, a relation and an object, all strings.');
    if (object !== '') yield fact;
  }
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
    for (const fact of wholeFacts(facts)) {
      const { subject, relation, object, sentence } = fact;
      builder.add(subject, relation, object, sentence ? { ...fact, sentence } : undefined);
    }
    return builder.build();
  }

  /** The number of distinct facts. */
  get size(): number {
    return factCount(this.adjacency);
  }

  /** Whether the graph holds this very fact. */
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

  /** Each distinct fact, grouped by subject. */
  *facts(): Generator<Fact> {
    const triples = triplesOf(this.adjacency);
    for (let at = 0; at < triples.length; at += 3)
      yield this.fact(triples[at], triples[at + 1], triples[at + 2]);
  }
}

export function requireGraph(graph: Graph): void {
  if (!(graph instanceof Graph))
    throw new UsageError('the graph must come from readGraph or Graph.fromFacts.');
}

/** Names are numbered this many facts at a time, which is quicker than one by one. */
const BATCH = 256;

/** Collects facts one at a time, numbering their names. */
export class GraphBuilder {
  private readonly features: Feature[] = [];
  /** The features' texts, each once, and apart from the file's text, which they would otherwise keep alive. */
  private readonly texts = new Names();
  private readonly quotes: QuotedFact[] = [];
  private readonly entities = new Names();
  private readonly relations = new Names();
  /** The facts that are not yet numbered: the subject and object of each, and the relation of each. */
  private waitingEntities: string[] = [];
  private waitingRelations: string[] = [];
  /** [facts × 3] */
  private triples = new Int32Array(3 * BATCH);
  private length = 0;

  add(subject: string, relation: string, object: string, quote?: Quote): void {
    this.waitingEntities.push(subject, object);
    if (this.waitingRelations.push(relation) === BATCH) this.numberWaiting();
    if (quote) {
      const { sentence, file, start, end } = quote;
      this.quotes.push({ subject, relation, object, sentence, file, start, end });
    }
  }

  addFeature({ entity, attribute, value }: Feature): void {
    const { features, texts } = this;
    const kept = (text: string): string => texts.name(texts.add(text));
    features.push({
      entity: kept(entity),
      attribute: kept(attribute),
      value: typeof value === 'string' ? kept(value) : value,
    });
    limitSize(features.length, LIMITS.graphLiterals, 'literals');
    limitSize(texts.characters, LIMITS.graphCharacters, 'characters in its literals');
  }

  build(): Graph {
    this.numberWaiting();
    const { entities, relations, features, quotes } = this;
    return new Graph(entities, relations, this.triples.subarray(0, this.length), { features, quotes });
  }

  private numberWaiting(): void {
    const { entities, relations } = this;
    const entityIds = entities.addAll(this.waitingEntities);
    const relationIds = relations.addAll(this.waitingRelations);
    this.waitingEntities = [];
    this.waitingRelations = [];
    limitSize(this.length / 3 + relationIds.length, LIMITS.graphFacts, 'facts');
    limitSize(entities.size, LIMITS.graphEntities, 'entities');
    limitSize(relations.size, LIMITS.graphRelations, 'relations');
    limitSize(entities.characters + relations.characters, LIMITS.graphCharacters, 'characters in its names');
    if (this.length + 3 * relationIds.length > this.triples.length) this.triples = doubled(this.triples);
    for (let fact = 0; fact < relationIds.length; fact++) {
      this.triples[this.length++] = entityIds[2 * fact];
      this.triples[this.length++] = relationIds[fact];
      this.triples[this.length++] = entityIds[2 * fact + 1];
    }
  }
}

function limitSize(size: number, limit: number, what: string): void {
  if (size <= limit) return;
  throw new LimitError(
    `the graph has more than the limit of ${limit.toLocaleString('en')} ${what}. Give a part of it, or see that a table's columns are subject, relation and object, in that order.`,
  );
}
