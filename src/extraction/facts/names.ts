import { isQuote, modifiesClause, wordsUnder } from '../syntax/phrases.ts';
import {
  after,
  childOf,
  isCapitalised,
  isName,
  isOfPhrase,
  isPlural,
  isSetOff,
  type Node,
  spell,
  wordSet,
} from '../syntax/tree.ts';

const TITLES = wordSet(
  `mr mrs ms miss mx dr doctor prof professor sir dame president senator sen rep minister chancellor governor mayor judge`,
);
const NAMED_PLACES = wordSet('city town village island port province region county district');
const MODIFIERS = wordSet('compound flat amod nummod fixed goeswith compound:prt');

const ROLE_ADJECTIVES =
  wordSet(`eldest elder prime chief vice deputy assistant associate acting executive general first
  second third last half`);

const QUANTIFIERS = wordSet('many several few fewer numerous various multiple countless more most both');
/** In the plural these give an amount: `for years`. */
const AMOUNTS = wordSet(`second minute hour day week month year decade century millennium age generation time
  dozen hundred thousand million billion mile metre meter kilometre kilometer ton tonne`);
/** The singular of these is another thing. */
const ONLY_PLURAL =
  wordSet(`arms glasses goods customs works premises savings belongings surroundings ruins manners
  troops arts woods grounds jeans trousers outskirts media sales damages terms`);

/** `Dr.` and `Dr` are one word. */
export const undotted = ({ form }: Node): string => form.replace(/\.$/, '');

export const isTitle = (word: Node): boolean => TITLES.has(undotted(word));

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
  return wordsUnder(head, (child, parent) =>
    parent === head ? isPartOfName(child, head) : isInnerPart(child) && child.relation !== 'conj',
  ).filter((word) => !isQuote(word));
}

function isPartOfName(child: Node, head: Node): boolean {
  const { relation } = child;
  if (relation === 'nmod:desc') return isName(child) || (isTitle(child) && isCapitalised(child));
  if (relation === 'nmod:poss' || isOfPhrase(child)) return isName(child);
  if (!MODIFIERS.has(relation)) return isDatePart(child, head);
  return child.index > head.index || child.upos === 'NUM' || isCapitalised(child);
}

/** What stays with a word further down in a phrase: its determiner does, its clauses and asides do not. */
function isInnerPart(child: Node): boolean {
  const { relation } = child;
  if (relation === 'nmod') return isOfPhrase(child);
  return relation !== 'appos' && relation !== 'parataxis' && !relation.startsWith('acl');
}

function isDatePart(child: Node, head: Node): boolean {
  if (child.relation !== 'nmod:unmarked' && child.relation !== 'appos') return false;
  return child.upos === 'NUM'
    ? /^\d{4}$/.test(child.text) || child.index === head.index + 1
    : head.upos === 'NUM' && child.relation !== 'appos';
}

/** The words of a common noun's phrase, without its determiner and owner. */
export function commonWords(head: Node): Node[] {
  return wordsUnder(head, (child, parent) =>
    parent === head ? isOfPhrase(child) || qualifies(child, head) : isInnerPart(child),
  ).filter((word) => !isQuote(word));
}

function qualifies(child: Node, head: Node): boolean {
  if (child.relation === 'advmod') return head.upos !== 'NOUN' && !modifiesClause(child, head);
  // `34 years old`
  if (child.relation === 'obl:unmarked') return head.upos === 'ADJ' && after(child) === head;
  return MODIFIERS.has(child.relation) || isDatePart(child, head);
}

/** As written, but without the capital that only the start of the sentence gave it. */
export function commonName(words: readonly Node[]): string {
  const text = spell(words);
  const [first] = words;
  const opensSentence = first.index === 0 && !isName(first) && first.text.slice(1) === first.form.slice(1);
  return opensSentence ? first.form + text.slice(first.text.length) : text;
}

/** Whether a plural means what its singular does: `swans` and `black swans`, but not `two swans` or `parts of Spain`. */
export function standsForKind(head: Node): boolean {
  const limits = (child: Node): boolean =>
    child.upos === 'NUM' || QUANTIFIERS.has(child.form) || isOfPhrase(child);
  return !AMOUNTS.has(head.lemma) && !head.children.some(limits);
}

/** The lemma in the word's own letter case: `DVD` from `DVDs`. */
function singularOf({ text, form, lemma }: Node): string {
  let shared = 0;
  while (shared < lemma.length && lemma[shared] === form[shared]) shared++;
  return text.slice(0, shared) + lemma.slice(shared);
}

export function inSingular(words: readonly Node[], head: Node): readonly Node[] {
  if (!isPlural(head) || ONLY_PLURAL.has(head.form) || /^\P{L}/u.test(head.form)) return words;
  const text = singularOf(head);
  return words.map((word) => (word === head ? { ...head, text, form: text.toLowerCase() } : word));
}

/** What a predicate calls its subject: `Bulgarian doctor` from `are two Bulgarian doctors`. */
export function kindName(head: Node): string {
  const words = wordsUnder(head, (child, parent) =>
    parent === head ? child.relation !== 'nummod' && qualifies(child, head) : isInnerPart(child),
  );
  return commonName(
    inSingular(
      words.filter((word) => word === head || !isQuote(word)),
      head,
    ),
  );
}

/** A noun as it stands in a relation: `vice president` and `largest city`, but not `new president`. */
export function roleName(head: Node): string {
  const defines = ({ relation, xpos, form, upos }: Node): boolean => {
    if (relation === 'amod') return xpos === 'JJS' || ROLE_ADJECTIVES.has(form);
    return relation === 'flat' || (relation === 'compound' && (isName(head) || upos !== 'PROPN'));
  };
  return spell(
    inSingular(
      wordsUnder(head, (child, parent) => parent !== head || defines(child)),
      head,
    ),
  );
}
