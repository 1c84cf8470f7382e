import { isUnreal } from '../assertion/qualifiers.ts';
import type { Clause } from '../syntax/clauses.ts';
import { conjunctsOf, formsOf, markerOf } from '../syntax/phrases.ts';
import { tenseOf } from '../syntax/tense.ts';
import { childOf, isName, isOfPhrase, type Node, wordSet } from '../syntax/tree.ts';
import { kindName, nameBeside, roleName } from './names.ts';
import type { Link, Participants } from './participants.ts';
import { relationName, stateForm, TYPE_OF } from './relations.ts';

/** `a kind of fish` is a fish. */
const KIND_NOUNS = wordSet('kind type sort species form variety breed');
const EMPTY_KINDS = wordSet('one thing way');

/** `is a doctor`, `is the capital of Bulgaria`, `is proud of`, `is in Sofia`, and appositions, which say the same. */
export function predicateLinks(clause: Clause, participants: Participants): Link[] {
  const { head, verb, antecedent } = clause;
  // In `her husband Dimitar and Ivan`, only the husband describes Dimitar.
  const predicates =
    head === antecedent
      ? [head]
      : participants.assertions
          .affirmed(head)
          .filter((noun) => verb || noun === head || noun.upos === 'NOUN');
  return predicates.flatMap((predicate) =>
    isUnreal(predicate) || predicate.upos === 'VERB' ? [] : linksOf(predicate, clause, participants),
  );
}

function linksOf(predicate: Node, clause: Clause, participants: Participants): Link[] {
  const { subject, verb, head } = clause;
  const copula = tenseOf(clause) === 'past' ? 'was' : 'is';
  const marker = verb && (formsOf(markerOf(predicate)) || formsOf(markerOf(head)));
  if (marker) return [{ relation: relationName(copula, marker), objects: participants.named([predicate]) }];
  if (verb && isName(predicate) && subject?.upos === 'NOUN' && !nameBeside(subject)) {
    // `The capital of Bulgaria is Sofia`
    const role = isUnreal(subject) ? undefined : roleLink(subject, clause, participants);
    if (role) return [{ ...role, subjects: participants.named([predicate]) }];
  }
  if (isDescription(predicate)) return nounLinks(predicate, clause, participants);
  if (predicate.upos === 'ADJ' || predicate.upos === 'ADV') {
    const links = phraseLinks(predicate, predicate.form, clause, participants);
    const isComplete = predicate.upos === 'ADJ' && !childOf(predicate, 'obl') && !childOf(predicate, 'advcl');
    if (links.length > 0 || !isComplete) return links;
  }
  return [{ relation: copula, objects: participants.named([predicate]) }];
}

/** A common noun, or a capitalised one: `a Bulgarian`, `the CEO of Helix`. */
function isDescription(predicate: Node): boolean {
  if (!isName(predicate)) return predicate.upos === 'NOUN';
  return (
    childOf(predicate, 'det')?.lemma === 'a' ||
    (predicate.children.some(isOfPhrase) && !childOf(predicate, 'flat'))
  );
}

function nounLinks(noun: Node, clause: Clause, participants: Participants): Link[] {
  if (noun.form === 'friends' && !childOf(noun, 'nmod:poss')) {
    const friendships = phraseLinks(noun, noun.form, clause, participants).filter(({ relation }) =>
      relation.endsWith('friends_with'),
    );
    if (friendships.length > 0) return friendships;
  }
  const whole = noun.children.find(isOfPhrase);
  const kind = KIND_NOUNS.has(noun.lemma) && whole?.upos === 'NOUN' ? whole : noun;
  const role = kind === noun ? roleLink(noun, clause, participants) : undefined;
  if (role) return [role];
  if (EMPTY_KINDS.has(kind.lemma)) return [];
  return [
    {
      relation: tenseOf(clause) === 'past' ? 'was_a' : TYPE_OF,
      objects: [{ name: kindName(kind), node: kind }],
    },
    ...phraseLinks(noun, roleName(kind), clause, participants),
  ];
}

/** `proud_of`, `village_in` */
function phraseLinks(predicate: Node, stem: string, clause: Clause, participants: Participants): Link[] {
  if (predicate !== clause.head) return [];
  return participants.circumstances(clause, predicate).map(({ path, objects }) => ({
    relation: stateForm(relationName(stem, path), tenseOf(clause)),
    objects,
  }));
}

/** `Daniela's husband` and `the husband of Daniela` both give `husband_of Daniela`. */
function roleLink(noun: Node, clause: Clause, participants: Participants): Link | undefined {
  const relation = stateForm(relationName(roleName(noun), 'of'), tenseOf(clause));
  const whole = noun.children.find(isOfPhrase) ?? sharedOfPhrase(noun);
  if (whole) return { relation, objects: participants.argument(whole, clause) };
  const owner = childOf(noun, 'nmod:poss');
  return owner && { relation, objects: participants.owners(owner) };
}

/** `the founder and owner of Acme` */
function sharedOfPhrase(noun: Node): Node | undefined {
  const conjuncts = conjunctsOf(noun.relation === 'conj' && noun.head ? noun.head : noun);
  if (conjuncts.slice(1).some((conjunct) => childOf(conjunct, 'det'))) return undefined;
  const last = conjuncts[conjuncts.length - 1];
  return conjuncts
    .flatMap(({ children }) => children.filter(isOfPhrase))
    .find(({ index }) => index > last.index);
}
