import { isQuote, modifiesClause, wordsUnder } from '../syntax/phrases.ts';
import {
  after,
  childOf,
  isCapitalised,
  isName,
  isPlural,
  isSetOff,
  type Node,
  spell,
  wordSet,
} from '../syntax/tree.ts';

export const TITLES = wordSet(
  `mr mrs ms miss mx dr doctor prof professor sir dame president senator sen rep minister chancellor governor mayor judge`,
);
const NAMED_PLACES = wordSet('city town village island port province region county district');
const MODIFIERS = wordSet('compound flat amod nummod fixed goeswith compound:prt');

export const titleOf = ({ form }: Node): string => form.replace(/\.$/, '');

export function isOfPhrase(node: Node): boolean {
  return node.relation === 'nmod' && childOf(node, 'case')?.form === 'of' && !isSetOff(node);
}

/** The name that a description stands beside: Dimitar in `her husband Dimitar`, Ravda in `the village of Ravda`. */
export function nameBeside(noun: Node): Node | undefined {
  return noun.children.find((child) => {
    if (!isName(child)) return false;
    if (child.relation === 'appos') return !isName(noun) || !isSetOff(child);
    return (
      NAMED_PLACES.has(noun.form) &&
      !isName(noun) &&
      isOfPhrase(child) &&
      childOf(noun, 'det')?.form === 'the'
    );
  });
}

/** The words of a proper name, with its title if it has one. */
export function properWords(head: Node): Node[] {
  return wordsUnder(head, (child, parent) => {
    const { relation } = child;
    if (parent !== head)
      return (
        relation !== 'appos' &&
        relation !== 'conj' &&
        !relation.startsWith('acl') &&
        (relation !== 'nmod' || isOfPhrase(child))
      );
    if (relation === 'nmod:desc')
      return isName(child) || (TITLES.has(titleOf(child)) && isCapitalised(child));
    if (relation === 'nmod:poss') return isName(child);
    if (relation === 'nmod') return isOfPhrase(child) && isName(child);
    if (isDatePart(child, head)) return true;
    if (!MODIFIERS.has(relation)) return false;
    return (
      child.index > head.index ||
      child.upos === 'NUM' ||
      (isCapitalised(child) &&
        (child.index > 0 || relation !== 'amod' || (child.upos === 'ADJ' && isName(after(child) ?? child))))
    );
  });
}

function isDatePart(child: Node, head: Node): boolean {
  if (child.relation !== 'nmod:unmarked' && child.relation !== 'appos') return false;
  return child.upos === 'NUM'
    ? /^\d{4}$/.test(child.text) || child.index === head.index + 1
    : head.upos === 'NUM' && child.relation !== 'appos';
}

/** The words of a common noun's phrase without determiner or owner; with `complete`, its `of` phrase too. */
export function commonWords(head: Node, complete: boolean): Node[] {
  const words = wordsUnder(head, (child, parent) => {
    const { relation } = child;
    if (relation === 'nmod')
      return (
        (complete || parent !== head) && (isOfPhrase(child) || (child.index < head.index && parent !== head))
      );
    if (parent !== head)
      return relation !== 'appos' && relation !== 'parataxis' && !relation.startsWith('acl');
    if (relation === 'advmod') return head.upos !== 'NOUN' && !modifiesClause(child, head);
    return (
      MODIFIERS.has(relation) ||
      isDatePart(child, head) ||
      (relation === 'obl:unmarked' &&
        head.upos === 'ADJ' &&
        child.index < head.index &&
        child.index > (childOf(head, 'cop')?.index ?? 0))
    );
  });
  return words.filter((word) => !isQuote(word));
}

/** As written, but without the capital that only the start of the sentence gave it. */
export function commonName(words: readonly Node[]): string {
  const text = spell(words);
  const [first] = words;
  const opensSentence = first.index === 0 && !isName(first) && first.text.slice(1) === first.form.slice(1);
  return opensSentence ? first.form + text.slice(first.text.length) : text;
}

/** What a predicate calls its subject, in the singular: `Bulgarian doctor` from `are Bulgarian doctors`. */
export function kindName(head: Node, complete: boolean): string {
  const words = commonWords(head, complete).filter(
    (word) => word.relation !== 'nummod' || word.head !== head,
  );
  return commonName(
    words.map((word) => (word === head && isPlural(head) ? { ...head, text: head.lemma } : word)),
  );
}

/** The noun with the nouns that qualify it, for use inside a relation: `vice president`, not `new vice president`. */
export function roleName(head: Node): string {
  const words = wordsUnder(
    head,
    (child, parent) =>
      parent !== head ||
      (child.relation === 'compound' && (isName(head) || !isName(child))) ||
      child.relation === 'flat' ||
      isRoleAdjective(child),
  );
  return spell(words.map((word) => (word === head && isPlural(head) ? { ...head, text: head.lemma } : word)));
}

/** `largest city of` is not `city of`. */
function isRoleAdjective({ relation, xpos, form }: Node): boolean {
  return relation === 'amod' && (xpos === 'JJS' || ROLE_ADJECTIVES.has(form));
}
const ROLE_ADJECTIVES = wordSet(
  'eldest elder prime chief vice deputy assistant associate acting executive general first second third last half',
);
