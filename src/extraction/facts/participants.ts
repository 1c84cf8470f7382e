import type { Assertions } from '../assertion/assertion.ts';
import { isGeneric } from '../assertion/qualifiers.ts';
import type { Clause } from '../syntax/clauses.ts';
import { conjunctsOf, formsOf, isClausal, markerOf } from '../syntax/phrases.ts';
import { childOf, childrenOf, isNominal, isPlural, isSetOff, type Node, wordSet } from '../syntax/tree.ts';
import type { Discourse } from './discourse.ts';
import { nameBeside, roleName } from './names.ts';
import { relationName } from './relations.ts';

/** A name, and the word that it was read from. */
export interface Entity {
  readonly name: string;
  readonly node: Node;
}

/** What a clause says of each of its subjects. */
export interface Link {
  readonly relation: string;
  readonly objects: readonly Entity[];
  /** Given where the fact is not about the clause's subject. */
  readonly subjects?: readonly Entity[];
}

/** A prepositional phrase. */
export interface Circumstance {
  /** The preposition, after any noun that the phrase hangs on: `in`, or `at_hospital_in`. */
  readonly path: string;
  readonly objects: readonly Entity[];
}

/** `Some swans are black` does not hold of swans. */
const PARTIAL = wordSet('some certain');
/** After a preposition these comment on the statement, and name nothing in it. */
const COMMENTS = wordSet(
  'fact general particular addition course example instance turn contrast short reality truth',
);

/** The entities that take part in the clauses of one sentence. */
export class Participants {
  readonly assertions: Assertions;
  private readonly clauses: readonly Clause[];
  private readonly discourse: Discourse;

  constructor(clauses: readonly Clause[], assertions: Assertions, discourse: Discourse) {
    this.clauses = clauses;
    this.assertions = assertions;
    this.discourse = discourse;
  }

  subjects(clause: Clause): Entity[] {
    const { subject } = clause;
    if (!subject || !isNominal(subject) || PARTIAL.has(childOf(subject, 'det')?.form ?? '')) return [];
    if (clause.origin === 'apposition') {
      if (subject.upos === 'NOUN' && nameBeside(subject)) return [];
      return this.named(isPlural(clause.head) ? conjunctsOf(subject) : [subject]);
    }
    // Without its restriction, `birds that cannot fly are heavy` would speak of all birds.
    const restricted = subject.children.some((child) => child.relation.startsWith('acl') && !isSetOff(child));
    return restricted && isGeneric(subject) ? [] : this.argument(subject, clause);
  }

  /** The entities of a phrase that the clause holds of. */
  argument(head: Node, clause: Clause): Entity[] {
    return head === clause.antecedent ? this.described(head, clause) : this.named(this.members(head));
  }

  owners(owner: Node): Entity[] {
    return conjunctsOf(owner).flatMap((node) =>
      this.discourse.ownerNames(node).map((name) => ({ name, node })),
    );
  }

  named(nodes: readonly Node[]): Entity[] {
    return nodes.flatMap((node) => this.discourse.namesOf(node).map((name) => ({ name, node })));
  }

  /** The prepositional phrases of a clause, with those that the parser hung on its object or predicate. */
  circumstances(clause: Clause, direct: Node | undefined): Circumstance[] {
    const found =
      direct && (direct !== clause.antecedent || !clause.verb) ? this.phrasesUnder(direct, '', clause) : [];
    for (const { role, head, marker } of clause.complements) {
      if (role === 'oblique') found.push(...this.phrase(head, formsOf(marker), '', clause));
      else if (role === 'adverb' && !direct) {
        // `lies north of Serres`
        for (const noun of childrenOf(head, 'obl'))
          found.push(...this.phrase(noun, formsOf(markerOf(noun)), head.form, clause));
      }
    }
    return found;
  }

  /** A conjunct of another part of speech is a sign of a wrong tree. */
  private members(head: Node): Node[] {
    return this.assertions.affirmed(head).filter((node) => isNominal(node) || node.upos === head.upos);
  }

  /** In `Dimitar is a doctor who lives in Ravda`, it is Dimitar who lives there. */
  private described(noun: Node, clause: Clause): Entity[] {
    const isPredicate = noun.upos === 'NOUN' && (noun.relation === 'appos' || !childOf(noun, 'case'));
    const naming = isPredicate && this.clauses.find(({ head, subject }) => head === noun && subject);
    if (naming) return this.assertions.holds(naming) ? this.subjects(naming) : [];
    return this.named(
      conjunctsOf(noun).filter((conjunct) => conjunct === noun || conjunct.index < clause.head.index),
    );
  }

  /**
   * Parsers often hang a phrase on the noun before it. Under a name or a number it then still speaks of the
   * verb. Under a common noun it may not, so that noun goes into the relation, as `via`.
   */
  private phrase(head: Node, marker: string, via: string, clause: Clause): Circumstance[] {
    if (marker === '' || (COMMENTS.has(head.form) && !childOf(head, 'det'))) return [];
    if (head === clause.antecedent)
      return [{ path: relationName(via, marker), objects: this.described(head, clause) }];
    const members = this.members(head);
    const byPath = new Map<string, Entity[]>();
    for (const member of members) {
      const path = relationName(via, formsOf(markerOf(member)) || marker);
      byPath.set(path, [...(byPath.get(path) ?? []), ...this.named([member])]);
    }
    const found = Array.from(byPath, ([path, objects]) => ({ path, objects }));
    if (members.length !== 1 || via !== '') return found;
    const isTransparent = head.upos !== 'NOUN' || marker === 'as';
    return [
      ...found,
      ...this.phrasesUnder(head, isTransparent ? '' : relationName(marker, roleName(head)), clause),
    ];
  }

  private phrasesUnder(noun: Node, via: string, clause: Clause): Circumstance[] {
    return childrenOf(noun, 'nmod')
      .filter(
        (child) => child.index > noun.index && childOf(child, 'case')?.form !== 'of' && !isClausal(child),
      )
      .flatMap((child) => this.phrase(child, formsOf(markerOf(child)), via, clause));
  }
}
