import { hasSubject, isClausal } from '../syntax/phrases.ts';
import {
  after,
  attach,
  before,
  childOf,
  childrenOf,
  firstWord,
  isName,
  isNominal,
  isSetOff,
  isSubject,
  isTensed,
  lastWord,
  type Node,
} from '../syntax/tree.ts';

const isWhWord = ({ xpos }: Node): boolean => xpos.startsWith('W');
const subjectsOf = (head: Node): Node[] => head.children.filter(isSubject);

const isLoneNoun = (word: Node): boolean => !word.head && isNominal(word) && !isClausal(word);

/** The first auxiliary or copula of a clause, or else its verb. */
function firstVerb(head: Node): Node {
  const helps = ({ relation, index }: Node): boolean =>
    index < head.index && (relation === 'cop' || relation.startsWith('aux'));
  return head.children.find(helps) ?? head;
}

function clauseAbove(word: Node): Node | undefined {
  let above = word.head;
  while (above && !isClausal(above)) above = above.head;
  return above;
}

/** Makes a word the next conjunct of a clause, with those of that clause's complements that follow it. */
function conjoin(word: Node, clause: Node): void {
  const following = clause.children.filter(
    ({ index, relation }) => index > word.index && /^(obl|obj|xcomp)/.test(relation),
  );
  for (const child of following) attach(child, word, child.relation);
  attach(word, clause, 'conj');
}

function makeMain(predicate: Node, subject: Node): void {
  attach(predicate, undefined, 'root');
  attach(subject, predicate, 'nsubj');
}

/** The word before a clause's first verb, as the head of its name. */
function wordBefore(head: Node): Node | undefined {
  let word = before(firstVerb(head));
  while (word?.relation === 'flat') word = word.head;
  return word;
}

/** Mends how the clause that a word heads hangs in its sentence. */
export function repairClause(head: Node): void {
  if (!isTensed(firstVerb(head))) {
    restoreList(head);
    return;
  }
  if (childOf(head, 'mark')) return;
  restoreFirstConjunct(head);
  restoreDescription(head);
  restoreMainClause(head);
  restoreContentClause(head);
  restoreConjunct(head);
  restoreRelative(head);
  restoreSubject(head);
}

/** `A native of Lima, Ximena lives in Quito` and `James' wife Petra works`, with the noun cut off from the name. */
function restoreDescription(predicate: Node): void {
  const [first, second] = subjectsOf(predicate);
  const { head } = predicate;
  if (
    second &&
    isName(second) &&
    first.xpos === 'NN' &&
    (after(first) === firstWord(second) || before(firstWord(second))?.form === ',')
  )
    attach(first, second, 'nmod:desc');
  else if (second?.upos === 'NOUN' && isName(first) && childOf(second, 'det') && isSetOff(second))
    attach(second, first, 'appos');
  else if (
    first &&
    isName(first) &&
    head?.upos === 'NOUN' &&
    isLoneNoun(head) &&
    after(head) === firstWord(first) &&
    childOf(head, 'nmod:poss')
  ) {
    attach(predicate, undefined, 'root');
    attach(head, first, 'nmod:desc');
  }
}

/** In `the idea that Halvard founded Olvo` the verb has its object, so `that` is no pronoun. */
function restoreContentClause(verb: Node): void {
  const [first, second] = childrenOf(verb, 'obj');
  if (verb.relation !== 'acl:relcl' || !second || first.form !== 'that') return;
  first.relation = 'mark';
  verb.relation = 'acl';
}

/** The main clause, taken for a part of its own subject. */
function restoreMainClause(predicate: Node): void {
  const { head } = predicate;
  if (!head || head.index > predicate.index || childOf(predicate, 'cc')) return;

  const [own] = subjectsOf(predicate);
  const noun = head.head;
  if (own) {
    // `The woman who owns Helix lives in Linz`
    const isBetween =
      head.relation === 'acl:relcl' && after(head) === firstWord(own) && !childOf(head, 'obj');
    if (!isBetween || !noun || !isLoneNoun(noun)) return;
    attach(own, head, 'obj');
    makeMain(predicate, noun);
  } else if (!noun && head.xpos === 'VBN' && firstVerb(head) === head && hasSubject(head)) {
    // `Ravindra, born in Split, lives in Brno`
    attach(predicate, undefined, 'root');
    attach(head, predicate, 'advcl');
  } else if (isLoneNoun(head)) makeMain(predicate, head);
  // `Dimitar, who does not own a car, lives in Ravda`
  else if (noun && isLoneNoun(noun) && before(firstVerb(predicate))?.form === ',') makeMain(predicate, noun);
}

/** `was born in Lyon, studied in Ghent and lives in Brno`, with the list's tail taken to describe Lyon. */
function restoreList(verb: Node): void {
  if (verb.relation !== 'acl' || verb.xpos !== 'VBN' || !isSetOff(verb)) return;
  const clause = clauseAbove(verb);
  const tail = childrenOf(verb, 'conj').filter((next) => isTensed(firstVerb(next)) && !hasSubject(next));
  const next = after(lastWord(verb));
  const goesOn = tail.length > 0 || (next?.form === 'and' && next.head?.head === clause);
  if (!clause || clause.index > verb.index || !goesOn) return;
  for (const member of [verb, ...tail]) attach(member, clause, 'conj');
}

/** `Aino lives in Tartu and Priit does not`, with the first clause hung on the second. */
function restoreFirstConjunct(word: Node): void {
  const noun = word.head || hasSubject(word) ? undefined : wordBefore(word);
  const first = noun && childOf(noun, 'cc') ? clauseAbove(noun) : undefined;
  if (first?.head !== word || !hasSubject(first) || childOf(first, 'mark')) return;
  attach(first, undefined, 'root');
  attach(word, first, 'conj');
}

/** `lives in Tartu and Priit lives in Narva`, with Priit joined to Tartu or the second clause hung on it. */
function restoreConjunct(word: Node): void {
  const clause = clauseAbove(word);
  if (!clause || clause.index > word.index) return;
  if (!hasSubject(word) && !childOf(word, 'cc')) {
    const noun = wordBefore(word);
    const conjunction = noun && isNominal(noun) ? childOf(noun, 'cc') : undefined;
    if (!noun || !conjunction || noun.index < clause.index || !hasSubject(clause)) return;
    const earlier = word.children.filter(({ index }) => index < conjunction.index);
    attach(noun, word, 'nsubj');
    attach(conjunction, word, 'cc');
    for (const child of earlier) attach(child, clause, child.relation);
  }
  if (!childOf(word, 'cc') || word.children.some(isWhWord)) return;
  // In `Aino sings, but Priit lives there and works at Olvo`, the last verb has the nearest subject.
  const nearer = childrenOf(clause, 'conj').findLast(
    (other) => other.index < word.index && hasSubject(other),
  );
  conjoin(word, nearer && !hasSubject(word) ? nearer : clause);
}

/** `Graz, which is in Austria` taken for a list, and `Vesela, whose father farms, lives …` for two main clauses. */
function restoreRelative(word: Node): void {
  const subjects = subjectsOf(word);
  const inner = subjects.at(-1);
  if (!inner || !isWhWord(firstWord(inner)) || childOf(word, 'cc')) return;
  const described = inner.form === 'who' && before(inner)?.form === ',' ? before(inner, 2) : undefined;
  if (described && word.relation === 'advcl')
    attach(word, described.relation === 'flat' ? described.head : described, 'acl:relcl');
  if (
    word.head &&
    isNominal(word.head) &&
    ['conj', 'appos', 'nmod', 'parataxis', 'list'].includes(word.relation)
  )
    word.relation = 'acl:relcl';
  const main = word.children.find(
    (verb) =>
      (verb.relation === 'conj' || verb.relation === 'parataxis') &&
      !childOf(verb, 'cc') &&
      !hasSubject(verb),
  );
  if (word.head || subjects.length !== 2 || !main) return;
  makeMain(main, subjects[0]);
  attach(word, subjects[0], 'acl:relcl');
}

/** `Zentrix, based in Tallinn, makes sensors`, with Zentrix given to the participle. */
function restoreSubject(verb: Node): void {
  if (verb.head || hasSubject(verb)) return;
  const participle = verb.children.find(
    ({ index, xpos }) => index < verb.index && (xpos === 'VBN' || xpos === 'VBG'),
  );
  if (!participle || firstVerb(participle) !== participle || childOf(participle, 'mark')) return;
  const [subject] = subjectsOf(participle);
  if (!subject) return;
  attach(subject, verb, 'nsubj');
  attach(participle, subject, 'acl');
}
