import type { Lexicon } from '../../language/lexicon.ts';
import type { Sentence } from '../../language/sentence.ts';
import { isClausal } from '../syntax/phrases.ts';
import {
  after,
  attach,
  before,
  childOf,
  childrenOf,
  isName,
  isNominal,
  isOfPhrase,
  isPlural,
  type Node,
  treeOf,
  wordSet,
} from '../syntax/tree.ts';
import { repairClause } from './clauses.ts';
import { joinHyphenated } from './hyphens.ts';
import { repairName } from './names.ts';
import { restoreGerund, restorePastTense, restorePresentTense } from './verbs.ts';

const VERB_PARTICLES = wordSet('up down out off away back over');

/** The sentence's tree, with the errors mended that taggers and parsers make most often in plain statements. */
export function repairedTree(sentence: Sentence, lexicon: Lexicon): Node[] {
  const words = treeOf(joinHyphenated(sentence.words));
  for (const word of words) {
    repairName(word, lexicon);
    if (word.xpos === 'NN') restoreGerund(word);
    relabel(word);
  }
  for (const word of words) {
    if (word.upos !== 'VERB' && !childOf(word, 'cop')) continue;
    restorePresentTense(word);
    repairClause(word);
    restorePastTense(word);
  }
  return words;
}

/** Relations that a word's own dependents or neighbours rule out. */
function relabel(word: Node): void {
  const { relation, head, form } = word;
  if (form === 'whose' && after(word)?.upos === 'NOUN') attach(word, after(word), 'nmod:poss');
  else if (relation === 'appos' && head) {
    // `Plamen and Nevena, a lawyer,`
    const nearest = childrenOf(head, 'conj').findLast(
      (conjunct) => conjunct.index < word.index && isName(conjunct),
    );
    if (nearest && !isPlural(word)) attach(word, nearest, 'appos');
  } else if (relation === 'cop' && head?.xpos === 'VBN') word.relation = 'aux:pass';
  else if (relation === 'conj' && head?.head && isRole(word) && isRole(head.head) && isName(head)) {
    // `the aunt of Kaloyan and the wife of Plamen`
    attach(word, head.head, 'conj');
  } else if (relation === 'nmod' && childOf(word, 'cc')) word.relation = 'conj';
  else if (relation === 'obj' && childOf(word, 'case')?.form === 'instead') word.relation = 'obl';
  else if (
    relation === 'advmod' &&
    VERB_PARTICLES.has(form) &&
    head?.upos === 'VERB' &&
    head === before(word)
  ) {
    word.relation = 'compound:prt';
  } else if (relation === 'mark' && head && (form === 'as' || word.upos === 'ADP') && isBareNoun(head)) {
    // `served as consul` has no second clause.
    word.relation = 'case';
    head.relation = 'obl';
  }
}

const isRole = (word: Node): boolean => word.upos === 'NOUN' && word.children.some(isOfPhrase);

function isBareNoun(word: Node): boolean {
  return isNominal(word) && !isClausal(word) && ['advcl', 'xcomp', 'obl'].includes(word.relation);
}
