import { LIMITS } from '../../core/limits.ts';
import { type Assertions, isGeneric } from '../assertion/assertion.ts';
import { REPORTING_VERBS } from '../assertion/cues.ts';
import type { Triple } from '../extraction.ts';
import type { Clause, Complement } from '../syntax/clauses.ts';
import { conjunctsOf, formsOf, isClausal, markerOf } from '../syntax/phrases.ts';
import { tenseOf } from '../syntax/tense.ts';
import {
  childOf,
  childrenOf,
  isName,
  isNominal,
  isPlural,
  isSetOff,
  type Node,
  wordSet,
} from '../syntax/tree.ts';
import type { Discourse } from './discourse.ts';
import { isOfPhrase, kindName, nameBeside, roleName } from './names.ts';
import {
  activeForm,
  agentTense,
  isLasting,
  passiveForm,
  relationName,
  stateForm,
  TYPE_OF,
} from './relations.ts';

/** A name, and the word that it was read from. */
export interface Entity {
  readonly name: string;
  readonly node: Node;
}

export interface ClauseFact {
  readonly clause: Clause;
  readonly subject: Entity;
  readonly relation: string;
  readonly object: Entity;
}

/** What a clause says of each of its subjects. */
interface Link {
  readonly relation: string;
  readonly objects: readonly Entity[];
  /** Given where the fact is not about the clause's subject. */
  readonly subjects?: readonly Entity[];
}

/** `Dimitar and Daniela are married` says it of each with the other. */
const MUTUAL = new Map([
  ['married', 'married_to'],
  ['engaged', 'engaged_to'],
  ['friends', 'friends_with'],
]);
const KIND_NOUNS = wordSet('kind type sort species form variety breed');
const PARTIAL = wordSet('some certain');

/** The facts that one sentence asserts. */
export class SentenceFacts {
  private readonly clauses: readonly Clause[];
  private readonly assertions: Assertions;
  private readonly discourse: Discourse;

  constructor(clauses: readonly Clause[], assertions: Assertions, discourse: Discourse) {
    this.clauses = clauses;
    this.assertions = assertions;
    this.discourse = discourse;
  }

  list(): ClauseFact[] {
    const facts: ClauseFact[] = [];
    for (const clause of this.clauses) {
      if (!clause.subject || !this.assertions.holds(clause) || isIncomplete(clause)) continue;
      const ownSubjects = this.subjectsOf(clause, clause.subject);
      const limit = facts.length + LIMITS.clauseFacts;
      for (const { relation, objects, subjects = ownSubjects } of this.linksOf(clause, ownSubjects)) {
        if (facts.length + subjects.length * objects.length > limit) continue;
        const paired =
          subjects.length === objects.length &&
          clause.head.sentence.some(({ form }) => form === 'respectively');
        subjects.forEach((subject, place) => {
          for (const object of paired ? [objects[place]] : objects) {
            if (subject.name !== object.name) facts.push({ clause, subject, relation, object });
          }
        });
      }
    }
    return facts;
  }

  private subjectsOf(clause: Clause, subject: Node): Entity[] {
    if (!isNominal(subject) || PARTIAL.has(childOf(subject, 'det')?.form ?? '')) return [];
    if (clause.origin === 'apposition')
      return this.entitiesOf([subject].filter((node) => node.upos !== 'NOUN' || !nameBeside(node)));
    if (subject !== clause.antecedent) {
      // Without its restriction, `birds that cannot fly are heavy` would speak of all birds.
      const restricted = subject.children.some(
        (child) => child.relation.startsWith('acl') && !isSetOff(child),
      );
      return restricted && isGeneric(subject) ? [] : this.entities(subject);
    }
    return this.described(subject, clause);
  }

  /** In `Dimitar is a doctor who lives in Ravda`, it is Dimitar who lives there. */
  private described(noun: Node, clause: Clause): Entity[] {
    const naming = this.clauses.find(
      ({ head, subject }) => head === noun && subject !== noun && !childOf(noun, 'case'),
    );
    const named = noun.relation === 'appos' ? this.clauses.find(({ head }) => head === noun) : naming;
    if (named?.subject && !isName(noun))
      return this.assertions.holds(named) ? this.subjectsOf(named, named.subject) : [];
    const conjuncts = conjunctsOf(noun).filter(({ index }) => index < clause.head.index);
    return this.entitiesOf(conjuncts.length > 0 ? conjuncts : [noun]);
  }

  private entities(head: Node): Entity[] {
    return this.entitiesOf(this.assertions.affirmed(head));
  }

  private entitiesOf(nodes: readonly Node[]): Entity[] {
    return nodes.flatMap((node) => this.discourse.namesOf(node).map((name) => ({ name, node })));
  }

  private linksOf(clause: Clause, subjects: readonly Entity[]): Link[] {
    const { head, verb, complements } = clause;
    const mutual = MUTUAL.get(head.form);
    const standsAlone =
      complements.every((complement) => complement.head === head) &&
      !childOf(head, 'nmod') &&
      !childOf(head, 'nmod:poss');
    if (mutual && subjects.length === 2 && standsAlone && (clause.passive || head !== verb)) {
      return [{ relation: stateForm(mutual, tenseOf(clause)), objects: subjects }];
    }
    if (head === verb) return this.verbLinks(clause, subjects);
    const predicates = verb ? this.assertions.affirmed(head) : [head];
    return predicates.flatMap((predicate) => this.predicateLinks(clause, predicate, subjects));
  }

  private verbLinks(clause: Clause, subjects: readonly Entity[]): Link[] {
    const { head: verb, complements, passive } = clause;
    const find = (role: Complement['role']): Node | undefined =>
      complements.find((complement) => complement.role === role)?.head;
    const [object, predicate, recipient] = [find('object'), find('predicate'), find('recipient')];
    // `considers him a fool` and `made her president` are not about the subject and the object alone.
    if (object && predicate) return [];
    const tense = tenseOf(clause);
    const stem = passive ? passiveForm(verb, tense) : activeForm(verb, tense);
    const direct = object ?? predicate ?? recipient;
    const links: Link[] = [];
    const objects =
      direct === undefined
        ? []
        : direct === clause.antecedent
          ? this.described(direct, clause)
          : this.entities(direct);
    if (direct) links.push({ relation: relationName(stem, formsOf(markerOf(direct))), objects });

    const common =
      direct?.upos === 'NOUN' &&
      !nameBeside(direct) &&
      direct !== clause.antecedent &&
      conjunctsOf(direct).length === 1;
    for (const { marker, objects: reached, via } of this.circumstances(clause, direct)) {
      if (passive && marker === 'by' && !via && reached.every(({ node }) => node.upos !== 'NUM')) {
        links.push({ subjects: reached, relation: activeForm(verb, agentTense(clause)), objects: subjects });
      } else if (!direct || (passive && !predicate && !common))
        links.push({ relation: relationName(stem, via, marker), objects: reached });
      else if (common && objects.length > 0)
        links.push({ relation: relationName(stem, objectName(direct), via, marker), objects: reached });
      else if (object && tense === 'past' && isLasting(verb)) {
        links.push({
          subjects: objects,
          relation: relationName(passiveForm(verb, tense), via, marker),
          objects: reached,
        });
      }
    }
    if (recipient && object && common && objects.length > 0) {
      links.push({
        relation: relationName(stem, objectName(object), 'to'),
        objects: this.entities(recipient),
      });
    }
    return links;
  }

  /** `is a doctor`, `is the capital of Bulgaria`, `is proud of`, `is in Sofia`, and the same without a verb. */
  private predicateLinks(clause: Clause, predicate: Node, subjects: readonly Entity[]): Link[] {
    const tense = tenseOf(clause);
    const copula = tense === 'past' ? 'was' : 'is';
    const place = clause.verb && (formsOf(markerOf(predicate)) || formsOf(markerOf(clause.head)));
    if (place) return [{ relation: relationName(copula, place), objects: this.entitiesOf([predicate]) }];
    const { subject } = clause;
    if (isName(predicate) && subject?.upos === 'NOUN' && clause.verb && !nameBeside(subject)) {
      // `The capital of Bulgaria is Sofia`
      const named = this.entitiesOf([predicate]);
      const roles = subjects.length > 0 ? this.roleLinks(clause, subject) : [];
      if (roles.length > 0) return roles.map((link) => ({ ...link, subjects: named }));
    }
    if (isDescription(predicate)) {
      return this.nounLinks(clause, predicate);
    }
    if (predicate.upos === 'ADJ' || predicate.upos === 'ADV') {
      const phrases = predicate === clause.head ? this.circumstances(clause, predicate) : [];
      const form = (marker: string, via: string): string =>
        stateForm(relationName(predicate.form, via, marker), tense);
      if (phrases.length > 0)
        return phrases.map(({ marker, via, objects }) => ({ relation: form(marker, via), objects }));
      if (predicate.upos === 'ADV' || childOf(predicate, 'obl') || childOf(predicate, 'advcl')) return [];
    }
    return [{ relation: copula, objects: this.entitiesOf([predicate]) }];
  }

  private nounLinks(clause: Clause, noun: Node): Link[] {
    const tense = tenseOf(clause);
    const whole = noun.children.find(isOfPhrase);
    const kind = KIND_NOUNS.has(noun.lemma) && whole?.upos === 'NOUN' ? whole : noun;
    const links = kind === noun ? this.roleLinks(clause, noun) : [];
    const relative = kind === noun && links.length > 0;
    const phrases = noun === clause.head ? this.circumstances(clause, noun) : [];
    if (noun.form === 'friends' && phrases[0]?.marker === 'with') {
      return [{ relation: stateForm('friends_with', tense), objects: phrases[0].objects }];
    }
    if (!relative && !PRO_KINDS.has(kind.lemma)) {
      links.push({
        relation: tense === 'past' ? 'was_a' : TYPE_OF,
        objects: [{ name: kindName(kind, false), node: kind }],
      });
    }
    for (const { marker, via, objects } of relative ? [] : phrases) {
      links.push({ relation: stateForm(relationName(roleName(kind), via, marker), tense), objects });
    }
    return links;
  }

  /** `Daniela's husband` and `the husband of Daniela` both give `husband_of Daniela`. */
  private roleLinks(clause: Clause, noun: Node): Link[] {
    const relation = stateForm(relationName(roleName(noun), 'of'), tenseOf(clause));
    const whole = noun.children.find(isOfPhrase) ?? sharedOfPhrase(noun);
    if (whole) return [{ relation, objects: this.entities(whole) }];
    const owner = childOf(noun, 'nmod:poss');
    const names = owner
      ? conjunctsOf(owner).flatMap((node) => this.discourse.ownerNames(node).map((name) => ({ name, node })))
      : [];
    return owner ? [{ relation, objects: names }] : [];
  }

  /**
   * The prepositional phrases of a clause. Parsers often hang one on the noun before it. Under a name or
   * number it then still speaks of the verb; under a common noun, that noun stays in the relation as `via`.
   */
  private circumstances(clause: Clause, direct: Node | undefined): Circumstance[] {
    const found: Circumstance[] = [];
    const add = (head: Node, marker: readonly Node[], via: string): void => {
      const markers = new Map<string, Entity[]>();
      const nouns = head === clause.antecedent ? [head] : this.assertions.affirmed(head);
      for (const noun of marker.length > 0 ? nouns : []) {
        const own = formsOf(noun === head || markerOf(noun).length === 0 ? marker : markerOf(noun));
        const objects = noun === clause.antecedent ? this.described(noun, clause) : this.entitiesOf([noun]);
        markers.set(own, [...(markers.get(own) ?? []), ...objects]);
      }
      for (const [name, objects] of markers) found.push({ marker: name, via, objects });
      if (nouns.length !== 1 || head === clause.antecedent || via !== '') return;
      const transparent = head.upos !== 'NOUN' || formsOf(marker) === 'as';
      if (transparent || marker.length > 0)
        addUnder(head, transparent ? '' : relationName(formsOf(marker), roleName(head)));
    };
    const addUnder = (noun: Node, via: string): void => {
      for (const child of childrenOf(noun, 'nmod')) {
        if (child.index > noun.index && childOf(child, 'case')?.form !== 'of')
          add(child, markerOf(child), via);
      }
    };
    if ((direct && direct !== clause.antecedent) || (clause.origin === 'apposition' && direct))
      addUnder(direct, '');
    const adverb = clause.complements.find(({ role, head }) => role === 'adverb' && childOf(head, 'obl'));
    for (const phrase of adverb && !direct ? childrenOf(adverb.head, 'obl') : [])
      add(phrase, [adverb?.head as Node, ...markerOf(phrase)], '');
    for (const { role, head, marker } of clause.complements) if (role === 'oblique') add(head, marker, '');
    return found;
  }
}

interface Circumstance {
  readonly marker: string;
  /** Words that stand between the verb and the preposition: `at_hospital` in `works_at_hospital_in`. */
  readonly via: string;
  readonly objects: readonly Entity[];
}

const PRO_KINDS = wordSet('one thing way');

/** A common noun, or a capitalised one: `a Bulgarian`, `the CEO of Helix`. */
function isDescription(predicate: Node): boolean {
  if (!isName(predicate)) return predicate.upos === 'NOUN';
  return (
    childOf(predicate, 'det')?.lemma === 'a' ||
    (predicate.children.some(isOfPhrase) && !childOf(predicate, 'flat'))
  );
}

function objectName(noun: Node): string {
  return isPlural(noun) && noun.children.every(({ relation }) => relation !== 'compound')
    ? noun.form
    : roleName(noun);
}

/** `the founder and owner of Acme` */
function sharedOfPhrase(noun: Node): Node | undefined {
  const first = noun.relation === 'conj' && noun.head ? noun.head : noun;
  const conjuncts = conjunctsOf(first);
  if (conjuncts.slice(1).some((conjunct) => childOf(conjunct, 'det'))) return undefined;
  const last = conjuncts[conjuncts.length - 1];
  return conjuncts
    .flatMap(({ children }) => children.filter(isOfPhrase))
    .find(({ index }) => index > last.index);
}

/** `wants to leave` and `said that …` state nothing without the clause that follows. */
function isIncomplete({ head, verb }: Clause): boolean {
  if (!verb) return false;
  if (
    REPORTING_VERBS.has(head.lemma) &&
    ['seem', 'appear', 'say'].includes(head.lemma) &&
    !childOf(head, 'obl')
  )
    return true;
  return head.children.some(
    (child) =>
      child.relation === 'ccomp' ||
      child.relation === 'expl' ||
      child.relation.startsWith('csubj') ||
      (child.relation === 'xcomp' && isClausal(child)),
  );
}

export function tripleOf({ subject, relation, object }: ClauseFact): Triple {
  return { subject: subject.name, relation, object: object.name };
}
