import type { Lexicon } from '../../language/lexicon.ts';
import {
  after,
  attach,
  before,
  childOf,
  firstWord,
  isCapitalised,
  isName,
  isSubject,
  type Node,
  wordSet,
} from '../syntax/tree.ts';
import { namesPerson } from '../syntax/word-classes.ts';

const NAME_PARTICLES = wordSet('van von der den de da del della di du la le bin ibn al el dos ter &');
const LOOSE = wordSet('vocative discourse obl:unmarked');
const DAYS = wordSet('today yesterday tomorrow');

/** Mends the bounds of the name that a word belongs to or stands beside. */
export function repairName(word: Node, lexicon: Lexicon): void {
  const { head, relation } = word;
  if (NAME_PARTICLES.has(word.text)) joinName(word);
  else if (!head) return;
  else if (word.xpos === 'POS') restoreOwner(head);
  else if (relation === 'nmod:desc' && word.upos === 'NOUN' && isName(head))
    separateDescription(word, head, lexicon);
  else if (LOOSE.has(relation)) restoreOpeningSubject(word, head);
  else if (relation === 'compound' && word.upos === 'NOUN') {
    if (DAYS.has(word.form) && isName(head)) word.relation = 'advmod';
    else if (isName(head)) separateDescription(word, head, lexicon);
    else if (isCapitalised(word) && isCapitalised(head) && head.text !== head.text.toUpperCase()) {
      // `Kestrel Books`
      word.upos = 'PROPN';
      head.upos = 'PROPN';
    }
  } else if (isName(word) && (relation === 'flat' || relation === 'appos')) separateName(word, head, lexicon);
}

/** In `James' wife Petra`, with Petra taken for another name of James. */
function restoreOwner(owner: Node): void {
  const name = childOf(owner, 'appos');
  const description = name && childOf(name, 'nmod:desc');
  if (!name || !description || owner.relation === 'nmod:poss') return;
  attach(name, owner.head, owner.relation);
  attach(owner, description, 'nmod:poss');
}

/** `Vesela, born in Melnik, lives in Graz` addresses no one: a command has no verb in the third person. */
function restoreOpeningSubject(name: Node, head: Node): void {
  if (!isName(name) || firstWord(name).index > 0) return;
  const own = head.children.find(isSubject);
  if (own && !firstWord(own).xpos.startsWith('W')) return;
  if (name.sentence.some(({ xpos }) => xpos === 'VBZ' || xpos === 'VBD'))
    name.relation = head.xpos === 'VBN' ? 'nsubj:pass' : 'nsubj';
}

/** `the mayor of Melnik, Orlin Petkov`: a comma ends a name, and the next one is the mayor's. */
function separateName(name: Node, previous: Node, lexicon: Lexicon): void {
  const first = firstWord(name);
  if (first.form !== ',' && before(first)?.form !== ',') return;
  const role = previous.relation === 'nmod' ? previous.head : undefined;
  const isFull = childOf(name, 'flat') ?? childOf(name, 'compound');
  attach(
    name,
    role?.upos === 'NOUN' && isFull && namesPerson(role.lemma, lexicon) ? role : previous,
    'appos',
  );
}

/** `Ludwig van Beethoven` is one name, and so is `Procter & Gamble`. */
function joinName(particle: Node): void {
  const belongs = (word: Node | undefined): boolean =>
    word !== undefined && (isName(word) || NAME_PARTICLES.has(word.text));
  let [from, to] = [particle.index, particle.index];
  const { sentence } = particle;
  while (belongs(sentence[from - 1])) from--;
  while (belongs(sentence[to + 1])) to++;
  if (!isCapitalised(sentence[from]) || !isCapitalised(sentence[to])) return;
  const name = sentence.slice(from, to + 1);
  const [first, ...rest] = name;
  const top = name.find(({ head }) => !head || !name.includes(head)) as Node;
  const { head, relation } = top;
  attach(first, undefined, relation);
  for (const word of rest) {
    word.upos = 'PROPN';
    attach(word, first, 'flat');
    for (const child of [...word.children]) attach(child, first, child.relation);
  }
  attach(first, head, relation);
}

/** In `her brother Kiril` and `the poet Vazov`, the noun and what precedes it describe the name. */
function separateDescription(noun: Node, name: Node, lexicon: Lexicon): void {
  if (!isName(after(noun) ?? noun) || (isCapitalised(noun) && noun.index > 0)) return;
  const lead = name.children.filter(
    ({ index, relation }) =>
      index < noun.index && ['det', 'nmod:poss', 'amod', 'compound'].includes(relation),
  );
  if (
    !namesPerson(noun.lemma, lexicon) &&
    !lead.some(({ relation }) => relation === 'det' || relation === 'nmod:poss')
  )
    return;
  for (const word of lead) attach(word, noun, word.relation);
  noun.relation = 'nmod:desc';
}
