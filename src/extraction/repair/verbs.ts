import { hasSubject } from '../syntax/phrases.ts';
import { before, childOf, isName, isPlural, isSetOff, isTensed, type Node, wordSet } from '../syntax/tree.ts';

/** After `was born in Lviv and`, these are active. */
const NEVER_PASSIVE = wordSet(
  'live die work move study emigrate return graduate settle serve stay remain retire reside',
);

/** `stopped teaching Latin`, with Latin taken for the name of a teaching. */
export function restoreGerund(word: Node): void {
  const name = childOf(word, 'appos');
  if (
    !word.form.endsWith('ing') ||
    word.relation !== 'obj' ||
    word.head !== before(word) ||
    !name ||
    isSetOff(name)
  )
    return;
  word.upos = 'VERB';
  word.xpos = 'VBG';
  word.relation = 'xcomp';
  name.relation = 'obj';
}

/** `Herons nest in trees` is no command: a plural subject stands before the verb. */
export function restorePresentTense(verb: Node): void {
  const subject = childOf(verb, 'nsubj');
  if (verb.xpos !== 'VB' || verb.head || !subject || subject.index > verb.index) return;
  // A comma after a subject without asides shows that it is addressed: `Friends, come in`.
  if (before(verb)?.form === ',' && !childOf(subject, 'appos')) return;
  const isBare = !verb.children.some(({ relation }) => relation.startsWith('aux') || relation === 'mark');
  if (isBare && (isPlural(subject) || childOf(subject, 'conj'))) verb.xpos = 'VBP';
}

/** `Dimitar married Daniela`: a verb with a subject and no auxiliary is no participle, unless its form says so. */
export function restorePastTense(verb: Node): void {
  if (verb.xpos !== 'VBN' || (verb.form.endsWith('n') && verb.form !== 'won')) return;
  if (verb.children.some(({ relation }) => relation.startsWith('aux') || relation === 'obl:agent')) return;
  if (hasActiveSubject(verb) || followsTensedVerb(verb)) verb.xpos = 'VBD';
}

function hasActiveSubject(verb: Node): boolean {
  // `…, his work finished`
  if (verb.relation === 'advcl' && isSetOff(verb) && !childOf(verb, 'mark')) return false;
  const hasObject = verb.children.some(
    (child) => child.relation === 'obj' || (child.relation === 'xcomp' && isName(child)),
  );
  return (
    childOf(verb, 'nsubj') !== undefined ||
    (hasSubject(verb) && (hasObject || (!verb.head && before(verb)?.upos === 'PROPN')))
  );
}

function followsTensedVerb({ relation, head: first, lemma }: Node): boolean {
  if (relation !== 'conj' || first?.upos !== 'VERB') return false;
  return isTensed(first) || (childOf(first, 'aux:pass')?.xpos === 'VBD' && NEVER_PASSIVE.has(lemma));
}
