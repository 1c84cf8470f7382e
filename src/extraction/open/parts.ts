import type { Clause, Complement } from '../syntax/clauses.ts';
import { conjunctsOf, formsOf, hasSubject, isClausal, markerOf } from '../syntax/phrases.ts';
import { childOf, isSetOff, type Node, wordSet } from '../syntax/tree.ts';
import { continued } from './verb-group.ts';

/** A phrase that follows the verb in an extraction. */
export interface Part {
  readonly role: Complement['role'] | 'infinitive' | 'participle';
  readonly marker: readonly Node[];
  readonly head: Node;
  /** The part whose noun this one describes: `a nurse` for `in Leeds`. */
  readonly host?: Part;
}

const CONNECTIVES = wordSet('however too also therefore thus though instead respectively then so well');
/** A noun is not whole without a phrase that starts with one of these. */
const BOUND_MARKERS = wordSet('of than per between');
/** Nor is one of these without the phrase after it: `in response to`. */
const BOUND_NOUNS =
  wordSet(`response addition relation regard respect accordance conjunction contrast comparison exchange
  return connection line order favor favour home`);

/** The complements, the phrases that trail them, and the infinitives. Those that stand before the verb go last. */
export function partsOf(clause: Clause): Part[] {
  const parts: Part[] = [];
  for (let level: Clause | undefined = clause; level; level = continued(level)) {
    for (const complement of [...level.complements, ...sharedOpening(level)]) {
      const { role, head } = complement;
      if (level !== clause && (role === 'predicate' || role === 'object')) continue;
      if (role === 'adverb' && (CONNECTIVES.has(head.form) || isSetOff(head))) continue;
      parts.push(complement);
      if (role === 'clause' || head === clause.antecedent) continue;
      parts.push(...trailing(head, complement).filter((part) => !holdsClause(part.head, clause)));
    }
  }
  parts.push(...infinitivesOf(clause.head));
  const pivot = (clause.verb ?? clause.head).index;
  const { length } = clause.head.sentence;
  const place = ({ head, role, host }: Part): number => {
    if (head === clause.antecedent) return role === 'oblique' ? 2 * length : -1;
    const fronted = head.index < pivot && (host ? place(host) >= length : role === 'oblique');
    return fronted ? length + head.index : head.index;
  };
  return parts.sort((left, right) => place(left) - place(right));
}

/** The phrases after a noun that could be left off: `in Leeds`, `built in 1900`. */
function trailing(noun: Node, host: Part): Part[] {
  if (conjunctsOf(noun).length > 1) return [];
  return noun.children.flatMap((child): Part[] => {
    if (child.index < noun.index) return [];
    if (child.relation === 'acl') {
      const isParticiple = !isSetOff(child) && !hasSubject(child) && !childOf(child, 'mark');
      return isParticiple ? [{ role: 'participle', marker: [], head: child, host }] : [];
    }
    if (child.relation !== 'nmod' && !(child.relation === 'obl' && host.role === 'adverb')) return [];
    const marker = markerOf(child);
    if (marker.length === 0 || BOUND_MARKERS.has(formsOf(marker)) || BOUND_NOUNS.has(noun.form))
      return trailing(child, host);
    const part: Part = { role: 'oblique', marker, head: child, host };
    return [part, ...trailing(child, part)];
  });
}

/** `to study medicine`, `by selling boats` */
function infinitivesOf(head: Node): Part[] {
  return head.children
    .filter((child) => {
      if (child.index < head.index || hasSubject(child)) return false;
      if (child.relation === 'xcomp') return isClausal(child);
      return child.relation === 'advcl' && childOf(child, 'mark') !== undefined && !isSetOff(child);
    })
    .map((child) => ({ role: 'infinitive', marker: markerOf(child, 'mark'), head: child }));
}

/** `In 1990 she moved to Leeds and opened a clinic`: the year holds for both, unless the second has its own. */
function sharedOpening({ joinedTo: first, head }: Clause): Complement[] {
  if (!first || hasSubject(head) || childOf(head, 'obl') || childOf(head, 'advmod')) return [];
  return first.complements.filter(
    ({ role, head: noun }) =>
      role === 'oblique' && noun !== first.antecedent && noun.index < first.head.index,
  );
}

/** Whether a dependent of a noun is the very clause that the noun is an argument of. */
export function holdsClause(child: Node, clause: Clause): boolean {
  const above = clause.joinedTo ?? continued(clause);
  return above ? holdsClause(child, above) : child === clause.head;
}
