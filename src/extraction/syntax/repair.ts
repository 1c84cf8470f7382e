import type { Lexicon } from '../../language/lexicon.ts';
import type { Sentence } from '../../language/sentence.ts';
import { joinHyphenated } from './hyphens.ts';
import { hasSubject, isClausal } from './phrases.ts';
import { repairName } from './repair-names.ts';
import {
  after,
  attach,
  before,
  childOf,
  childrenOf,
  firstWord,
  isName,
  isNominal,
  isPlural,
  isSetOff,
  isTensed,
  type Node,
  treeOf,
  wordSet,
} from './tree.ts';
import { canBeVerb } from './word-classes.ts';

const VERB_PARTICLES = wordSet('up down out off away back over');
/** After `was born in Lviv and`, these are active. */
const NEVER_PASSIVE = wordSet(
  'live die work move study emigrate return graduate settle serve stay remain retire reside',
);
const MORE_OFTEN_VERBS = wordSet('lives works teaches runs plays likes loves');

/** The sentence's tree, with the errors mended that taggers and parsers make most often in plain statements. */
export function repairedTree(sentence: Sentence, lexicon: Lexicon): Node[] {
  const words = treeOf(joinHyphenated(sentence.words));
  restoreMainVerb(words, lexicon);
  for (const word of words) {
    repairName(word, lexicon);
    if (word.xpos === 'NNS' && word.relation === 'conj') restoreJoinedVerb(word, lexicon);
    else if (word.relation === 'cop') restoreCopula(word);
    else if (word.relation === 'advmod') restoreParticle(word);
    else if (word.relation === 'mark') restorePreposition(word);
    else if (word.relation === 'nmod' && childOf(word, 'cc')) word.relation = 'conj';
    if (word.upos === 'VERB' || childOf(word, 'cop')) {
      restoreConjunct(word);
      restoreRelative(word);
      restoreSubject(word);
      restorePastTense(word);
    }
  }
  return words;
}

function retagAsVerb(word: Node): void {
  word.upos = 'VERB';
  word.xpos = 'VBZ';
  // The noun's lemma of `lives` is `life`.
  if (word.form.endsWith('ves')) word.lemma = word.form.slice(0, -1);
}

const complementRelation = (noun: Node): string => (childOf(noun, 'case') ? 'obl' : 'obj');

/** `Gergana paints landscapes.`, taken for three nouns. Without the full stop it may well be a heading. */
function restoreMainVerb(words: readonly Node[], lexicon: Lexicon): void {
  if (words.at(-1)?.form !== '.' || words.some((word) => isTensed(word) && word.relation !== 'acl:relcl'))
    return;
  const verb = words.find((word) => {
    const previous = before(word)?.form === ',' ? before(word, 2) : before(word);
    const next = after(word);
    if (word.xpos !== 'NNS' || !previous || !next || next.upos === 'PUNCT' || next.form === 'of')
      return false;
    return (
      (isName(previous) || previous !== before(word)) &&
      next.upos !== 'CCONJ' &&
      canBeVerb(word.form, lexicon)
    );
  });
  const subject =
    verb &&
    words.find(
      (word) => word.index < verb.index && isNominal(word) && (word.head?.index ?? verb.index) >= verb.index,
    );
  if (!verb || !subject || (!isName(subject) && !childOf(subject, 'appos'))) return;
  retagAsVerb(verb);
  attach(verb, undefined, 'root');
  attach(subject, verb, 'nsubj');
  for (const word of words.slice(verb.index + 1)) {
    if (word.head && word.head.index > verb.index) continue;
    attach(word, verb, isNominal(word) ? complementRelation(word) : word.relation);
  }
}

/** `Graz, which is in Austria` taken for a list, and `Vesela, whose father farms, lives …` for two main clauses. */
function restoreRelative(word: Node): void {
  const subjects = word.children.filter(({ relation }) => relation.startsWith('nsubj'));
  const inner = subjects.at(-1);
  if (!inner || !firstWord(inner).xpos.startsWith('W') || childOf(word, 'cc')) return;
  if (word.head && isNominal(word.head) && ['conj', 'appos'].includes(word.relation))
    word.relation = 'acl:relcl';
  const main = childrenOf(word, 'conj').find((verb) => !childOf(verb, 'cc') && !hasSubject(verb));
  if (word.head || subjects.length !== 2 || !main) return;
  attach(main, undefined, 'root');
  attach(subjects[0], main, 'nsubj');
  attach(word, subjects[0], 'acl:relcl');
}

function clauseAbove(word: Node): Node | undefined {
  let above = word.head;
  while (above && !isClausal(above)) above = above.head;
  return above;
}

/** Makes a word the next conjunct of a clause, with all of that clause's dependents that follow it. */
function conjoin(word: Node, clause: Node): void {
  for (const child of clause.children.filter(
    ({ index, relation }) => index > word.index && /^(obl|obj|xcomp)/.test(relation),
  )) {
    attach(child, word, child.relation);
  }
  attach(word, clause, 'conj');
}

/** `was born in Lviv and lives in Odesa`, with `lives` taken for a plural noun. */
function restoreJoinedVerb(word: Node, lexicon: Lexicon): void {
  const [first, next, clause] = [word.head, after(word), clauseAbove(word)];
  if (!first || !next || !clause || isPlural(first) || !canBeVerb(word.form, lexicon)) return;
  if (
    word.children.some(
      ({ index, relation }) => index < word.index && !['cc', 'punct', 'advmod'].includes(relation),
    )
  )
    return;
  const goesOn = (next.upos === 'ADP' && next.form !== 'of') || next.upos === 'DET' || isName(next);
  if (!goesOn || clause.index > word.index || (first.upos === 'NOUN' && !MORE_OFTEN_VERBS.has(word.form)))
    return;
  retagAsVerb(word);
  for (const child of word.children) {
    if (child.index > word.index && isNominal(child) && child.relation !== 'conj')
      child.relation = complementRelation(child);
  }
  conjoin(word, clause);
}

/** `Ravda is near Nesebar`, with all that follows Ravda taken to describe it. */
function restoreCopula({ head: predicate }: Node): void {
  const subject = predicate?.head;
  if (
    !predicate ||
    !subject ||
    subject.head ||
    hasSubject(predicate) ||
    isClausal(subject) ||
    predicate.index < subject.index
  )
    return;
  attach(predicate, undefined, 'root');
  attach(subject, predicate, 'nsubj');
}

/** `served as consul`, with `as` taken to open a clause. */
function restorePreposition(word: Node): void {
  const noun = word.head;
  if (
    !noun ||
    !isNominal(noun) ||
    isClausal(noun) ||
    word.form === 'that' ||
    !['advcl', 'xcomp', 'obl'].includes(noun.relation)
  )
    return;
  if (word.form !== 'as' && word.upos !== 'ADP') return;
  word.relation = 'case';
  noun.relation = 'obl';
}

function restoreParticle(word: Node): void {
  if (VERB_PARTICLES.has(word.form) && word.head?.upos === 'VERB' && word.head === before(word))
    word.relation = 'compound:prt';
}

/** `lives in Tartu and Priit lives in Narva`, with Priit joined to Tartu or the second clause hung on it. */
function restoreConjunct(word: Node): void {
  const clause = clauseAbove(word);
  if (!clause || clause.index > word.index) return;
  const opening =
    word.children.find(
      ({ relation, index }) => index < word.index && (relation === 'cop' || relation.startsWith('aux')),
    ) ?? word;
  if (!isTensed(opening) || childOf(word, 'mark')) return;
  if (!hasSubject(word) && !childOf(word, 'cc')) {
    let noun = before(opening);
    while (noun?.relation === 'flat') noun = noun.head;
    const conjunction = noun && isNominal(noun) ? childOf(noun, 'cc') : undefined;
    if (!noun || !conjunction || noun.index < clause.index || !hasSubject(clause)) return;
    attach(noun, word, 'nsubj');
    attach(conjunction, word, 'cc');
    for (const child of word.children.filter(({ index }) => index < conjunction.index))
      attach(child, clause, child.relation);
  }
  const isRelative = word.children.some(({ xpos }) => xpos.startsWith('W'));
  if (childOf(word, 'cc') && !isRelative) conjoin(word, clause);
}

/** `Zentrix, based in Tallinn, makes sensors`, with Zentrix given to the participle. */
function restoreSubject(verb: Node): void {
  if (verb.head || hasSubject(verb)) return;
  const participle = verb.children.find(
    (child) => child.index < verb.index && (child.xpos === 'VBN' || child.xpos === 'VBG'),
  );
  const subject = participle?.children.find(({ relation }) => relation.startsWith('nsubj'));
  if (
    !participle ||
    !subject ||
    participle.children.some(({ relation }) => relation.startsWith('aux') || relation === 'mark')
  )
    return;
  attach(subject, verb, 'nsubj');
  attach(participle, subject, 'acl');
}

/** `Dimitar married Daniela`: a main verb with a subject and no auxiliary is no participle. */
function restorePastTense(verb: Node): void {
  if (
    verb.xpos !== 'VBN' ||
    verb.children.some(({ relation }) => relation.startsWith('aux') || relation === 'obl:agent')
  )
    return;
  const first = verb.relation === 'conj' ? verb.head : undefined;
  const standsAlone =
    (childOf(verb, 'nsubj') !== undefined || (hasSubject(verb) && childOf(verb, 'obj') !== undefined)) &&
    !(verb.relation === 'advcl' && isSetOff(verb) && !childOf(verb, 'mark'));
  const followsFiniteVerb =
    first?.upos === 'VERB' &&
    (isTensed(first) || (childOf(first, 'aux:pass')?.xpos === 'VBD' && NEVER_PASSIVE.has(verb.lemma)));
  const isLikePast = verb.form.endsWith('ed') || !verb.form.endsWith('n') || verb.form === 'won';
  if (isLikePast && (standsAlone || followsFiniteVerb)) verb.xpos = 'VBD';
}
