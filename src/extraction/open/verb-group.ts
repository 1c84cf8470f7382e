import type { Clause } from '../syntax/clauses.ts';
import { belongsToPhrase, markerOf, wordsUnder } from '../syntax/phrases.ts';
import { childOf, childrenOf, inOrder, isSetOff, type Node, wordSet } from '../syntax/tree.ts';

/** Adverbs that the relation cannot lose without saying something else. */
const ESSENTIAL_ADVERBS =
  wordSet(`not n't never longer no neither hardly scarcely barely rarely seldom almost nearly
  allegedly reportedly supposedly probably possibly perhaps formerly once`);

const isNegation = ({ lemma }: Node): boolean => lemma === 'not' || lemma === 'never';

/** The clause that this one completes. `began to work at` is one relation; `asked her to leave` is not. */
export function continued({ origin, parent, subject }: Clause): Clause | undefined {
  return origin === 'controlled' && parent?.subject === subject ? parent : undefined;
}

/** The auxiliaries, verb and particle, with the adverbs between them and any verbs that lead up to them. */
export function verbGroup(clause: Clause): Node[] {
  const { head, verb, auxiliaries, joinedTo } = clause;
  if (!verb) return [];
  const words = [...auxiliaries, verb, ...childrenOf(head, 'compound:prt'), ...adverbsOf(clause, verb)];
  const sharesAuxiliary = auxiliaries.length > 0 && auxiliaries[0].head !== head;
  if (joinedTo && sharesAuxiliary && childOf(head, 'cc')?.form !== 'but') {
    words.push(...joinedTo.head.children.filter(isNegation));
  }
  const leading = continued(clause);
  if (leading) {
    const to = markerOf(head, 'mark');
    words.push(
      ...verbGroup(leading),
      leading.head,
      ...(to.length > 0 || !joinedTo ? to : markerOf(joinedTo.head, 'mark')),
    );
  }
  return [...new Set(words)].sort(inOrder);
}

function adverbsOf({ head, auxiliaries }: Clause, verb: Node): Node[] {
  const start = auxiliaries.find((auxiliary) => auxiliary.head === head) ?? verb;
  return childrenOf(head, 'advmod')
    .filter((adverb) => {
      if (adverb.index > head.index) return isNegation(adverb);
      if (head !== verb && belongsToPhrase(adverb, head, head)) return false;
      const inside = adverb.index > start.index && adverb.index < verb.index && !isSetOff(adverb);
      return inside || ESSENTIAL_ADVERBS.has(adverb.form) || isNegation(adverb);
    })
    .flatMap((adverb) => wordsUnder(adverb, () => true));
}
