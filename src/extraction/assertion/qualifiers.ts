import type { Clause } from '../syntax/clauses.ts';
import { conjunctionOf, conjunctsOf } from '../syntax/phrases.ts';
import { tenseOf } from '../syntax/tense.ts';
import { after, before, childOf, isPlural, isSubject, type Node, wordSet } from '../syntax/tree.ts';
import { CALENDAR_WORDS } from '../syntax/word-classes.ts';
import { EXCLUDING_MARKERS, FUTURE_WORDS, UNREAL_ADJECTIVES, WEAKENERS } from './cues.ts';
import { isNegator } from './scope.ts';

const PLAIN_AUXILIARIES = wordSet('be have do get');
const PARTIAL_DETERMINERS = wordSet('any either few whichever whatever');
const TIME_SPANS = new Set([
  ...CALENDAR_WORDS,
  ...wordSet('weekend decade season term spring summer autumn fall winter'),
]);

/** Denied, weakened, modal or future by a word of its own. */
export function isQualified(clause: Clause): boolean {
  const { head, verb, auxiliaries, subject, complements } = clause;
  if (auxiliaries.some(({ lemma, xpos }) => xpos === 'MD' || !PLAIN_AUXILIARIES.has(lemma))) return true;
  if (
    verb?.xpos === 'MD' ||
    (subject && subject !== clause.antecedent && isNegative(subject) && conjunctsOf(subject).length === 1)
  )
    return true;
  for (const adverb of head.children) {
    if (adverb.relation !== 'advmod' && adverb.relation !== 'cc:preconj') continue;
    if (WEAKENERS.has(adverb.form) || adverb.children.some(isNegator)) return true;
    // After a full verb, `not` denies only the next phrase: `lives not in Sofia but in Ravda`.
    const deniesPhrase =
      adverb.lemma === 'not' && (head.upos === 'VERB' ? adverb.index > head.index : isCorrected(head));
    if (isNegator(adverb) && !deniesPhrase) return true;
  }
  if (complements.some(({ head: noun }) => hasNegativeDeterminer(noun))) return true;
  return (
    tenseOf(clause) === 'present' &&
    head.sentence.some((word) => isFutureTime(word) && clauseHeadOf(word) === head)
  );
}

/** In `is not a doctor but a baker`, only the first predicate is denied. */
export function isCorrected(predicate: Node): boolean {
  return predicate.upos !== 'VERB' && conjunctionOf(conjunctsOf(predicate)) === 'but';
}

function clauseHeadOf(word: Node): Node | undefined {
  let above = word.head;
  while (above?.head && above.upos !== 'VERB' && !childOf(above, 'cop')) above = above.head;
  return above;
}

function isFutureTime(word: Node): boolean {
  if (FUTURE_WORDS.has(word.form)) return true;
  if (word.form === 'future') return before(word)?.form === 'in' || before(word, 2)?.form === 'in';
  // `in two weeks`
  if (TIME_SPANS.has(word.lemma) && before(word)?.upos === 'NUM') return before(word, 2)?.form === 'in';
  return (word.form === 'next' || word.form === 'coming') && TIME_SPANS.has(after(word)?.lemma ?? '');
}

/** `instead of Sofia`, `rather than Sofia`, `all but Sofia` */
export function isExcluded(noun: Node): boolean {
  return noun.children.some((child) => {
    if (child.relation !== 'case' && child.relation !== 'cc') return false;
    if (child.form === 'but') return child.relation === 'case';
    const previous = before(child)?.form ?? '';
    return (
      EXCLUDING_MARKERS.has(child.form) ||
      previous === 'instead' ||
      (child.form === 'than' && ['rather', 'other'].includes(previous))
    );
  });
}

function hasNegativeDeterminer(noun: Node): boolean {
  if (noun.lemma !== 'not' && isNegator(noun)) return true;
  return noun.children.some((child) => child.index < noun.index && child.lemma !== 'not' && isNegator(child));
}

export function isNegative(noun: Node): boolean {
  return (
    hasNegativeDeterminer(noun) ||
    noun.children.some(
      (child) =>
        child.index < noun.index &&
        (isNegator(child) ||
          child.form === 'zero' ||
          (PARTIAL_DETERMINERS.has(child.form) && before(child)?.form !== 'a')),
    )
  );
}

/** `former mayor`, `ex-wife`, `would-be buyer`, `president-elect`. */
export function isUnreal(noun: Node): boolean {
  if (/^(ex|non)-|-(elect|to-be)$/.test(noun.form)) return true;
  for (let word = before(noun); word && word.upos !== 'DET' && word.xpos !== 'POS'; word = before(word)) {
    if (word.relation === 'cop' || word.form === ',' || isSubject(word)) break;
    if (UNREAL_ADJECTIVES.has(word.form) || word.form.startsWith('ex-')) return true;
  }
  return false;
}

/** `people who live in Ravda` and `every ship that sails` speak of no one in particular. */
export function isGeneric(noun: Node): boolean {
  const determiner = childOf(noun, 'det')?.form;
  if (determiner === 'every' || determiner === 'each' || determiner === 'all') return true;
  if (determiner === 'a' || determiner === 'an') return isSubject(noun);
  return (
    isPlural(noun) && determiner === undefined && !childOf(noun, 'nmod:poss') && !childOf(noun, 'nummod')
  );
}
