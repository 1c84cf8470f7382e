import type { Clause } from '../syntax/clauses.ts';
import {
  belongsToPhrase,
  conjunctionOf,
  conjunctsOf,
  formsOf,
  hasSubject,
  markerOf,
  punctuated,
  wordsUnder,
} from '../syntax/phrases.ts';
import {
  after,
  dominates,
  firstWord,
  inOrder,
  isName,
  isSetOff,
  type Node,
  wordSet,
} from '../syntax/tree.ts';

/** One conjunct, taken in place of the coordination whose first conjunct is `first`. */
export interface Choice {
  readonly first: Node;
  readonly conjunct: Node;
}

/** Conjuncts after these hold only together. */
const JOINT_MARKERS = wordSet('between among amongst');
const DETACHABLE = wordSet('acl:relcl advcl appos');

/** The ways to read a phrase one conjunct at a time; none if it has no `and`. */
export function choicesIn(head: Node, clause: Clause): Choice[] {
  if (JOINT_MARKERS.has(formsOf(markerOf(head))) || head.upos === 'VERB') return [];
  const conjuncts = conjunctsOf(head);
  if (conjuncts.length > 1) {
    const describedAlone = head === clause.antecedent && firstWord(clause.head).index < conjuncts[1].index;
    if (describedAlone) return [{ first: head, conjunct: head }];
    const isList = ['and', 'as'].includes(conjunctionOf(conjuncts));
    return isList ? conjuncts.map((conjunct) => ({ first: head, conjunct })) : [];
  }
  const inner = head.children.find((child) => child.relation === 'nmod' && formsOf(markerOf(child)) === 'of');
  return inner && !isName(head) ? choicesIn(inner, clause) : [];
}

/** The words of a noun phrase that `keep` admits, with one conjunct standing for its coordination. */
export function phraseWords(head: Node, choice: Choice | undefined, keep: (child: Node) => boolean): Node[] {
  const under = (top: Node, alone: Node | undefined): Node[] =>
    wordsUnder(
      top,
      (child, parent) =>
        !(parent === alone && child.relation === 'conj') &&
        keep(child) &&
        belongsToPhrase(child, parent, top),
    );
  const words = under(head, choice?.first);
  if (!choice) return unbroken(words, head);
  if (choice.conjunct === choice.first || !words.includes(choice.first)) return words;
  const { first, conjunct } = choice;
  const own = under(conjunct, conjunct);
  // A bare later conjunct shares the first one's owner: `Nissan's morale and image`.
  const bare = own[0] === conjunct && !isName(conjunct);
  const shared = first.children.filter(
    ({ relation, index }) =>
      relation === 'case' || (bare && relation === 'nmod:poss') || index > conjunct.index,
  );
  const kept = words.filter(
    (word) =>
      word.relation !== 'punct' && (!dominates(first, word) || shared.some((part) => dominates(part, word))),
  );
  return punctuated([...kept, ...own].sort(inOrder));
}

/** The run of words around the head. What lies beyond a gap, other than a bracket, is seldom part of the phrase. */
function unbroken(words: readonly Node[], head: Node): Node[] {
  const joined = (place: number): boolean => {
    const [left, right] = [words[place], words[place + 1]];
    return (
      left !== undefined &&
      right !== undefined &&
      (right.index === left.index + 1 || after(left)?.xpos === '-LRB-')
    );
  };
  let from = words.indexOf(head);
  let to = from;
  while (joined(from - 1)) from--;
  while (joined(to)) to++;
  return words.slice(from, to + 1);
}

/** The words of a clause that is itself an argument, without its opening word and its asides. */
export function clauseWords(head: Node, marker: readonly Node[]): Node[] {
  return wordsUnder(head, (child, parent) => {
    if (marker.includes(child) || child.relation === 'parataxis') return false;
    if (parent === head && child.relation === 'mark' && child.form === 'that') return false;
    if (parent === head && child.relation === 'conj' && hasSubject(child)) return false;
    return !(DETACHABLE.has(child.relation) && isSetOff(child));
  });
}
