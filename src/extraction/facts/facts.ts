import { LIMITS } from '../../core/limits.ts';
import type { Assertions } from '../assertion/assertion.ts';
import type { Triple } from '../extraction.ts';
import type { Clause } from '../syntax/clauses.ts';
import { isClausal, pairings } from '../syntax/phrases.ts';
import { tenseOf } from '../syntax/tense.ts';
import { childOf, wordSet } from '../syntax/tree.ts';
import type { Discourse } from './discourse.ts';
import { type Entity, type Link, Participants } from './participants.ts';
import { predicateLinks } from './predicate-links.ts';
import { stateForm } from './relations.ts';
import { verbLinks } from './verb-links.ts';

export interface ClauseFact {
  readonly clause: Clause;
  readonly subject: Entity;
  readonly relation: string;
  readonly object: Entity;
}

/** `Dimitar and Daniela are married` says it of each with the other. */
const MUTUAL = new Map([
  ['married', 'married_to'],
  ['engaged', 'engaged_to'],
  ['friends', 'friends_with'],
]);
const NEEDS_A_STATEMENT = wordSet('seem appear say');

/** The facts that the clauses of one sentence assert. */
export function factsOf(
  clauses: readonly Clause[],
  assertions: Assertions,
  discourse: Discourse,
): ClauseFact[] {
  const participants = new Participants(clauses, assertions, discourse);
  return clauses.flatMap((clause) =>
    assertions.holds(clause) && !isIncomplete(clause) ? factsOfClause(clause, participants) : [],
  );
}

export function tripleOf({ subject, relation, object }: ClauseFact): Triple {
  return { subject: subject.name, relation, object: object.name };
}

function factsOfClause(clause: Clause, participants: Participants): ClauseFact[] {
  const own = participants.subjects(clause);
  const links =
    mutualLinks(clause, own) ??
    (clause.head === clause.verb ? verbLinks : predicateLinks)(clause, participants);
  const facts: ClauseFact[] = [];
  for (const { relation, objects, subjects = own } of links) {
    if (facts.length + subjects.length * objects.length > LIMITS.clauseFacts) continue;
    for (const [subject, object] of pairings(subjects, objects, clause.head)) {
      if (subject.name !== object.name) facts.push({ clause, subject, relation, object });
    }
  }
  return facts;
}

function mutualLinks(clause: Clause, subjects: readonly Entity[]): Link[] | undefined {
  const { head, verb, passive, complements } = clause;
  const relation = MUTUAL.get(head.form);
  if (!relation || subjects.length !== 2 || (head === verb && !passive)) return undefined;
  const standsAlone =
    complements.every((complement) => complement.head === head) &&
    !head.children.some(({ relation }) => relation.startsWith('nmod'));
  return standsAlone ? [{ relation: stateForm(relation, tenseOf(clause)), objects: subjects }] : undefined;
}

/** `wants to leave` and `said that …` state nothing without the clause that follows. */
function isIncomplete({ head, verb }: Clause): boolean {
  if (!verb) return false;
  if (NEEDS_A_STATEMENT.has(head.lemma) && !childOf(head, 'obl')) return true;
  return head.children.some(
    (child) =>
      ['ccomp', 'expl', 'csubj', 'csubj:pass'].includes(child.relation) ||
      (child.relation === 'xcomp' && isClausal(child)),
  );
}
