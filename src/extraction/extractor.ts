import { UsageError } from '../core/errors.ts';
import type { Lexicon } from '../language/lexicon.ts';
import type { Parser } from '../language/parser.ts';
import type { Sentence } from '../language/sentence.ts';
import { Aliases } from './aliases.ts';
import { Assertions } from './assertion/assertion.ts';
import { Scopes } from './assertion/scope.ts';
import { type ConfidenceWeights, clauseTraits, confidenceOf, statementTraits } from './confidence.ts';
import type { Extraction, Triple } from './extraction.ts';
import { Discourse } from './facts/discourse.ts';
import { factsOf, tripleOf } from './facts/facts.ts';
import { type Hypernyms, typeFacts } from './facts/types.ts';
import { statementsOf, wordingOf } from './open/statements.ts';
import { repairedTree } from './repair/repair.ts';
import { clausesOf } from './syntax/clauses.ts';

/** What `Extractor.extract` gives. */
export interface ExtractOptions {
  /** Every clause in the text's own words, asserted or not, in place of facts for a graph. */
  readonly open?: boolean;
}

export interface ExtractorParts {
  readonly parser: Parser;
  readonly lexicon: Lexicon;
  readonly confidence: ConfidenceWeights;
  readonly aliases?: Aliases;
  /** If given, common nouns get `type_of` facts. */
  readonly hypernyms?: Hypernyms;
}

type Scored = Triple & { readonly confidence: number };

/** What `read` finds in each sentence, without repeats. */
function* extractions(
  text: string,
  sentences: Iterable<Sentence>,
  read: (sentence: Sentence) => Scored[],
): Generator<Extraction> {
  for (const parsed of sentences) {
    const { start, end } = parsed;
    const sentence = text.slice(start, end);
    const seen = new Set<string>();
    for (const { subject, relation, object, confidence } of read(parsed)) {
      const key = `${subject}\t${relation}\t${object}`;
      if (!seen.has(key)) yield { subject, relation, object, confidence, sentence, start, end };
      seen.add(key);
    }
  }
}

/** Turns text into facts. Each call reads one document: no pronoun or short name reaches into another. */
export class Extractor {
  private readonly parts: ExtractorParts;

  constructor(parts: ExtractorParts) {
    this.parts = parts;
  }

  /** The facts that a text asserts, in its order. */
  extract(text: string, options: ExtractOptions = {}): Extraction[] {
    return [...this.eachFact(text, options)];
  }

  /** As `extract`, but a sentence is read only when its rows are wanted. `parsed` gives trees that the text came with. */
  eachFact(
    text: string,
    { open = false }: ExtractOptions = {},
    parsed?: Iterable<Sentence>,
  ): Iterable<Extraction> {
    if (typeof text !== 'string') throw new UsageError(`the text must be a string, not ${typeof text}.`);
    if (typeof open !== 'boolean') throw new UsageError(`open must be true or false, not ${String(open)}.`);
    const read = open ? (sentence: Sentence) => this.statements(sentence) : this.factReader();
    return extractions(text, parsed ?? this.parts.parser.parse(text), read);
  }

  private statements(sentence: Sentence): Scored[] {
    return statementsOf(clausesOf(repairedTree(sentence, this.parts.lexicon))).map((statement) => ({
      ...wordingOf(statement),
      confidence: confidenceOf(statementTraits(statement), this.parts.confidence.statement),
    }));
  }

  /** Returns a function to be called on one document's sentences in order. */
  private factReader(): (sentence: Sentence) => Scored[] {
    const { confidence: weights, aliases = new Aliases([]), hypernyms } = this.parts;
    const discourse = new Discourse(this.parts.lexicon);
    const typed = new Set<string>();
    let inQuotation = false;
    return (sentence) => {
      const words = repairedTree(sentence, this.parts.lexicon);
      const scopes = new Scopes(words, inQuotation && !sentence.startsParagraph);
      inQuotation = scopes.endsInQuotation;
      discourse.read(words);
      const clauses = clausesOf(words);
      return factsOf(clauses, new Assertions(clauses, scopes), discourse).flatMap((fact) => {
        const confidence = confidenceOf(clauseTraits(fact.clause), weights.clause);
        return [tripleOf(fact), ...(hypernyms ? typeFacts(fact, hypernyms, typed) : [])]
          .map((triple) => ({ ...aliases.apply(triple), confidence }))
          .filter(({ subject, object }) => subject !== object);
      });
    };
  }
}
