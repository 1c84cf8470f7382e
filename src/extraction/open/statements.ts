import { LIMITS } from '../../core/limits.ts';
import type { Triple } from '../extraction.ts';
import type { Clause } from '../syntax/clauses.ts';
import { hasSubject, markerOf, pairings } from '../syntax/phrases.ts';
import { childOf, isSetOff, isVerb, type Node, spell } from '../syntax/tree.ts';
import { type Choice, choicesIn, clauseWords, phraseWords } from './arguments.ts';
import { holdsClause, type Part, partsOf } from './parts.ts';
import { continued, verbGroup } from './verb-group.ts';

interface Arrangement {
  /** `whole`: all that the clause says. `core`: only what its verb needs. `detail`: one of its further phrases. */
  readonly extent: 'whole' | 'core' | 'detail';

  readonly relation: readonly Node[];
  readonly object: readonly Node[];
}

/** A clause, or one fact of it, in the sentence's own words. */
export interface Statement extends Arrangement {
  readonly clause: Clause;
  readonly subject: readonly Node[];
  /** Which reading of the clause's coordinations this is, from 0, and how many there are. */
  readonly turn: number;
  readonly turns: number;
}

interface Phrase extends Part {
  readonly words: readonly Node[];
}

/** What the clauses of one sentence state. An apposition has no words for a relation, and gives nothing. */
export function statementsOf(clauses: readonly Clause[]): Statement[] {
  const leading = new Set(clauses.map(continued));
  return clauses.flatMap((clause) => (leading.has(clause) ? [] : statementsOfClause(clause)));
}

export function wordingOf({ subject, relation, object }: Statement): Triple {
  return { subject: spell(subject), relation: spell(relation), object: spell(object) };
}

function statementsOfClause(clause: Clause): Statement[] {
  const { subject, origin, head } = clause;
  if (!subject || !clause.verb || !isVerb(clause.verb) || subject.xpos === 'WDT') return [];
  if (origin === 'controlled' && !continued(clause)) return [];
  // An infinitive of purpose is a part of its main clause's statement.
  if (origin === 'adverbial' && !hasSubject(head) && childOf(head, 'mark')?.form === 'to') return [];
  const parts = partsOf(clause);
  if (parts.length === 0 && !standsAlone(clause)) return [];

  const verb = verbGroup(clause);
  const readings = readingsOf(clause, subject, parts);
  return readings.flatMap(([subjectChoice, choice], turn) => {
    const words = subjectWords(clause, subject, subjectChoice);
    return arrange(verb, phrasesOf(clause, parts, choice)).map(({ extent, relation, object }) => ({
      clause,
      extent,
      subject: words,
      relation,
      object,
      turn,
      turns: readings.length,
    }));
  });
}

/** Whether a clause says something without an object: `the army was disbanded`, but not `he added` or `it is`. */
function standsAlone({ head, origin, verb }: Clause): boolean {
  if (verb?.lemma === 'be' || head.relation === 'parataxis') return false;
  return hasSubject(head) || origin === 'main' || origin === 'controlled';
}

/** Each conjunct of the subject with each of the first coordinated part. Too many pairs are left unsplit. */
function readingsOf(clause: Clause, subject: Node, parts: readonly Part[]): (Choice | undefined)[][] {
  const orWhole = (choices: Choice[] = []): (Choice | undefined)[] =>
    choices.length > 0 ? choices : [undefined];
  const subjects = orWhole(choicesIn(subject, clause));
  const objects = orWhole(
    parts
      .map(({ role, head }) => (role === 'clause' ? [] : choicesIn(head, clause)))
      .find(({ length }) => length > 0),
  );
  return subjects.length * objects.length > LIMITS.clauseFacts ? [[]] : pairings(subjects, objects, subject);
}

function subjectWords(clause: Clause, subject: Node, choice: Choice | undefined): Node[] {
  if (subject.relation.startsWith('csubj')) return clauseWords(subject, []);
  return phraseWords(
    subject,
    choice,
    (child) => !holdsClause(child, clause) && !(clause.antecedent && child.relation === 'acl:relcl'),
  );
}

function phrasesOf(clause: Clause, parts: readonly Part[], choice: Choice | undefined): Phrase[] {
  const keep = (child: Node): boolean =>
    child.relation !== 'acl:relcl' &&
    !holdsClause(child, clause) &&
    !parts.some(({ head }) => head === child);
  return parts.map(({ role, marker, head, host }) => {
    const isClause = role === 'clause' || role === 'infinitive' || role === 'participle';
    const ownMarker = choice?.first === head && choice.conjunct !== head ? markerOf(choice.conjunct) : [];
    const words = isClause ? clauseWords(head, marker) : phraseWords(head, choice, keep);
    // A preposition that the parser hung inside the phrase still goes with the relation.
    if (marker.length === 0 && !isClause && words.length > 1 && words[0].upos === 'ADP')
      return { role, marker: words.slice(0, 1), head, host, words: words.slice(1) };
    return { role, marker: ownMarker.length > 0 ? ownMarker : marker, head, host, words };
  });
}

const inFull = (phrases: readonly Phrase[]): Node[] =>
  phrases.flatMap(({ marker, words }) => [...marker, ...words]);
const isNeeded = ({ role }: Part): boolean =>
  role === 'object' || role === 'recipient' || role === 'predicate';

/** Shares the phrases out between relation and object: once for the whole clause, and once for each fact in it. */
function arrange(verb: readonly Node[], phrases: readonly Phrase[]): Arrangement[] {
  const [first, second] = phrases;
  if (!first) return [{ extent: 'whole', relation: verb, object: [] }];
  if (second && leadsOn(first, second)) return arrange([...verb, ...first.words], phrases.slice(1));
  const upTo = (extent: Arrangement['extent'], count: number): Arrangement => ({
    extent,
    relation: [...verb, ...first.marker],
    object: [...first.words, ...inFull(phrases.slice(1, count))],
  });
  const core = Math.max(1, phrases.findLastIndex(isNeeded) + 1);
  const breaks = phrases.findIndex(
    (phrase, place) => place >= core && standsApart(phrase, phrases[place - 1]),
  );
  const whole = breaks < 0 ? phrases.length : breaks;
  const arrangements = [upTo('whole', whole)];
  const next = phrases[core];
  if (
    !next ||
    next.role === 'clause' ||
    next.head.relation === 'xcomp' ||
    (next.marker[0]?.form === 'from' && next.role === 'infinitive')
  )
    return arrangements;
  if (core < whole && first.role !== 'adverb') arrangements.push(upTo('core', core));
  for (const phrase of phrases.slice(core)) {
    if (phrase.role !== 'oblique' || phrase.marker.length === 0) continue;
    const needed = phrases.filter((other) => isNeeded(other) || describes(phrase, other));

    arrangements.push({
      extent: 'detail',
      relation: [...verb, ...inFull(needed), ...phrase.marker],
      object: phrase.words,
    });
  }
  return arrangements;
}

/** A phrase before the verb or behind a comma does not continue the object. */
function standsApart({ head }: Part, previous: Part): boolean {
  return head.index < previous.head.index || isSetOff(head);
}

function describes({ host }: Part, other: Part): boolean {
  return host !== undefined && (host.head === other.head || describes(host, other));
}

/** `is responsible for` and `lies close to` are relations: without the next phrase they say nothing. */
function leadsOn(first: Part, second: Part): boolean {
  const isQuality = first.role === 'adverb' || (first.role === 'predicate' && first.head.upos === 'ADJ');
  return (
    isQuality && first.marker.length === 0 && second.marker.length > 0 && second.head.index > first.head.index
  );
}
