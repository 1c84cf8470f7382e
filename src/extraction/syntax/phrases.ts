import { after, before, childOf, inOrder, isSetOff, type Node, wordSet } from './tree.ts';

/** What a noun or adjective governs only as the predicate of a clause, and so is no part of its phrase. */
const OF_THE_CLAUSE = wordSet(`nsubj nsubj:pass nsubj:outer csubj csubj:pass csubj:outer cop aux aux:pass mark
  expl advcl advcl:relcl obl obl:agent obl:unmarked ccomp xcomp obj iobj`);
const ASIDES = wordSet('parataxis discourse vocative dislocated reparandum list orphan');
const QUOTES = wordSet(`" “ ” ‘ ’ ' '' \` \`\``);
const SIGNS = wordSet('% $ # & +');
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['-lrb-', '-rrb-'],
]);

export const isQuote = (node: Node): boolean => node.xpos !== 'POS' && QUOTES.has(node.form);

export function hasSubject(node: Node): boolean {
  return node.children.some(({ relation }) => relation.includes('subj') || relation === 'expl');
}

/** Whether a conjunct is a clause or a predicate of its own, and not one more noun or adjective. */
export function isClausal(node: Node): boolean {
  return (
    node.upos === 'VERB' || node.upos === 'AUX' || hasSubject(node) || childOf(node, 'cop') !== undefined
  );
}

/** A word and the conjuncts that stand for it in turn: `Sofia`, `Varna` and `Ravda`. */
export function conjunctsOf(head: Node): Node[] {
  const conjuncts = [head];
  for (const child of head.children) {
    if (child.relation === 'conj' && !isClausal(child)) conjuncts.push(...conjunctsOf(child));
  }
  return conjuncts;
}

/** The word that joins conjuncts: `and`, `or`, `nor`, `but`, or nothing. */
export function conjunctionOf(conjuncts: readonly Node[]): string {
  return conjuncts.map((conjunct) => childOf(conjunct, 'cc')?.lemma).findLast(Boolean) ?? '';
}

/** Each subject with each object, or with its own if the sentence of `word` says `respectively`. */
export function pairings<Subject, Other>(
  subjects: readonly Subject[],
  objects: readonly Other[],
  word: Node,
): [Subject, Other][] {
  const inTurn =
    subjects.length > 1 &&
    subjects.length === objects.length &&
    word.sentence.some(({ form }) => form === 'respectively');
  return subjects.flatMap((subject, place) =>
    (inTurn ? [objects[place]] : objects).map((object): [Subject, Other] => [subject, object]),
  );
}

/** The preposition before a noun, or the word that opens a clause, with all its parts: `out of`, `in order to`. */
export function markerOf(head: Node, relation: 'case' | 'mark' = 'case'): Node[] {
  const marker: Node[] = [];
  for (const child of head.children) {
    if (child.index > head.index) break;
    if (child.relation === relation)
      marker.push(child, ...child.children.filter((part) => part.upos !== 'PUNCT'));
  }
  return marker.sort(inOrder);
}

export function formsOf(words: readonly Node[]): string {
  return words.map((word) => word.form).join(' ');
}

/** The words under a head, in order, without the dependents that `keep` refuses and without stray punctuation. */
export function wordsUnder(head: Node, keep: (child: Node, parent: Node) => boolean): Node[] {
  if (head.children.length === 0) return [head];
  const words: Node[] = [];
  const gather = (node: Node): void => {
    words.push(node);
    for (const child of node.children) if (child.relation !== 'punct' && keep(child, node)) gather(child);
  };
  gather(head);
  return punctuated(words.sort(inOrder));
}

/** Puts back the punctuation between neighbours, wherever the parser hung it, and closes what that opens. */
export function punctuated(words: readonly Node[]): Node[] {
  const all: Node[] = [];
  for (const word of words) {
    const previous = all.at(-1);
    if (previous && word.index > previous.index + 1) {
      const gap = word.sentence.slice(previous.index + 1, word.index);
      if (gap.every((between) => between.relation === 'punct')) all.push(...gap);
    }
    all.push(word);
  }
  const opening = before(all[0]);
  const closing = after(all[all.length - 1]);
  const quotes = all.filter(isQuote).length;
  if (closing && SIGNS.has(closing.form) && closing.relation === 'punct') all.push(closing);
  else if (closing && all.some((word) => CLOSERS.get(word.form) === closing.form)) all.push(closing);
  else if (closing && quotes % 2 === 1 && isQuote(closing)) all.push(closing);
  else if (opening && quotes % 2 === 1 && isQuote(opening)) all.unshift(opening);
  return all;
}

/** Whether a dependent of `parent` belongs to the phrase whose head is `head`. */
export function belongsToPhrase(child: Node, parent: Node, head: Node): boolean {
  const { relation } = child;
  if (ASIDES.has(relation)) return false;
  if (relation === 'appos' || relation === 'acl' || relation === 'acl:relcl' || relation === 'advcl') {
    if (isSetOff(child) && !isPlaceOrDatePart(child, parent)) return false;
  }
  if (parent !== head) return true;
  if (relation === 'case' || relation === 'cc' || relation === 'cc:preconj') return false;
  if (relation === 'conj') return !isClausal(child);
  if (OF_THE_CLAUSE.has(relation)) return false;
  const copula = childOf(head, 'cop');
  if (copula && child.index < copula.index) return false;
  return relation !== 'advmod' || !modifiesClause(child, head);
}

/** An adverb on a noun speaks of the clause (`is also a doctor`), unless it qualifies a number. */
export function modifiesClause(adverb: Node, head: Node): boolean {
  if (adverb.lemma === 'not' || adverb.lemma === 'never' || adverb.xpos === 'WRB') return true;
  if (adverb.index > head.index) return adverb.form !== 'ago' && adverb.form !== 'enough';
  const preposition = childOf(head, 'case');
  if (preposition) return adverb.index < preposition.index;
  return (head.upos === 'NOUN' || head.upos === 'PROPN') && childOf(head, 'cop') !== undefined;
}

/** `Paris, Texas` and `May 1, 1990` look like appositions, but name one thing. */
export function isPlaceOrDatePart(child: Node, parent: Node): boolean {
  if (child.relation !== 'appos' || after(parent)?.form === '(') return false;
  if (child.upos === 'NUM') return /^\d{4}$/.test(child.text) && before(child)?.form === ',';
  const bare = child.children.every(({ relation }) =>
    ['punct', 'compound', 'flat', 'appos'].includes(relation),
  );
  return bare && child.upos === 'PROPN' && parent.upos === 'PROPN' && childOf(parent, 'case') !== undefined;
}
