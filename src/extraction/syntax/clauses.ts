import { hasSubject, isClausal, isPlaceOrDatePart, markerOf, modifiesClause } from './phrases.ts';
import {
  after,
  before,
  childOf,
  firstWord,
  inOrder,
  isAuxiliary,
  isName,
  isNominal,
  isSetOff,
  isSubject,
  isTensed,
  isVerb,
  type Node,
  wordSet,
} from './tree.ts';

/** How a clause hangs in its sentence. A conjunct has the origin of the clause that it is joined to. */
type Origin = 'main' | 'relative' | 'participle' | 'adverbial' | 'complement' | 'controlled' | 'apposition';

export interface Complement {
  readonly role: 'object' | 'recipient' | 'predicate' | 'oblique' | 'adverb' | 'clause';
  /** The preposition, if any. */
  readonly marker: readonly Node[];
  readonly head: Node;
}

export interface Clause {
  readonly origin: Origin;
  /** The word that governs the clause: its verb, or the noun or adjective after a copula. */
  readonly head: Node;
  /** The verb or copula. An apposition has none. */
  readonly verb: Node | undefined;
  /** Its own, or those that it shares with an earlier conjunct: `was born in Varna and raised in Ravda`. */
  readonly auxiliaries: readonly Node[];
  /** With a relative pronoun replaced by its noun, and an unspoken subject by the one that is meant. */
  readonly subject: Node | undefined;
  /** In the sentence's order. */
  readonly complements: readonly Complement[];
  readonly passive: boolean;
  /** The clause that holds this one, or the noun that this one describes. */
  readonly parent: Clause | undefined;
  /** The first of the coordinated clauses, if this is a later one. */
  readonly joinedTo: Clause | undefined;
  /** The noun that a relative clause, participle or apposition describes. */
  readonly antecedent: Node | undefined;
}

type Setting = Pick<Clause, 'origin' | 'parent' | 'joinedTo' | 'antecedent'>;

const RELATIVE_PRONOUNS = wordSet('who whom which that');
const ORIGINS = new Map<string, Origin>([
  ['acl:relcl', 'relative'],
  ['acl', 'participle'],
  ['advcl', 'adverbial'],
  ['advcl:relcl', 'adverbial'],
  ['ccomp', 'complement'],
  ['csubj', 'complement'],
  ['csubj:pass', 'complement'],
  ['xcomp', 'controlled'],
]);
/** With these the subject, not the object, does what follows: `promised her to leave`. */
const SUBJECT_CONTROL = wordSet('promise spend');

/** Every clause of a sentence; one that holds another comes before it. */
export function clausesOf(sentence: readonly Node[]): Clause[] {
  const clauses: Clause[] = [];
  const visit = (node: Node, holder: Clause | undefined): void => {
    const setting = settingOf(node, holder);
    const clause = setting && analyse(node, setting);
    if (clause) clauses.push(clause);
    const apposition = appositionAt(node, holder);
    if (apposition) clauses.push(apposition);
    for (const child of node.children) visit(child, clause ?? holder);
  };
  for (const node of sentence) if (!node.head) visit(node, undefined);
  return clauses;
}

function settingOf(node: Node, holder: Clause | undefined): Setting | undefined {
  const { relation, head } = node;
  if (relation === 'cop' || isAuxiliary(node) || !isClausal(node)) return undefined;
  if (relation === 'conj' && holder && holder.head === head) {
    const { origin, parent, antecedent } = holder;
    return { origin, parent, antecedent, joinedTo: holder };
  }
  let origin = ORIGINS.get(relation);
  if (origin === undefined) {
    if (head && relation !== 'parataxis' && !hasSubject(node)) return undefined;
    origin = !head || relation === 'parataxis' || relation === 'conj' ? 'main' : 'complement';
  }
  // `the rumour that he left` has a subject of its own, and describes nothing.
  if (origin === 'participle' && hasSubject(node)) origin = 'complement';
  const antecedent = origin === 'relative' || origin === 'participle' ? head : undefined;
  return { origin, parent: holder, antecedent, joinedTo: undefined };
}

function analyse(head: Node, setting: Setting): Clause {
  const { origin, joinedTo, antecedent, parent } = setting;
  const copula = head.children.findLast(({ relation }) => relation === 'cop');
  const verb = copula ?? head;
  let complements = complementsOf(head, copula);
  let subject = ownSubject(head);
  let auxiliaries: readonly Node[] = head.children.filter(isAuxiliary);
  if (joinedTo && !subject && auxiliaries.length === 0)
    auxiliaries = sharedAuxiliaries(verb, complements, joinedTo);
  if (complements.every((complement) => complement.head.index < head.index)) {
    complements.push(...sharedComplements(head, joinedTo));
  }
  const there = head.children.find(({ relation, form }) => relation === 'expl' && form === 'there');
  if (there && subject) {
    complements.unshift({ role: 'predicate', marker: [], head: subject });
    subject = there;
  }
  if (origin === 'relative' && antecedent) {
    if (subject && RELATIVE_PRONOUNS.has(subject.form)) subject = antecedent;
    else if (subject) complements = withAntecedent(head, subject, complements, antecedent);
  }
  subject ??= joinedTo ? joinedTo.subject : unspokenSubject(head, setting);
  const passive =
    verb.xpos === 'VBN' &&
    !copula &&
    (auxiliaries.length === 0 ? origin !== 'main' : auxiliaries[auxiliaries.length - 1].lemma !== 'have');
  return { origin, head, verb, auxiliaries, subject, complements, passive, parent, joinedTo, antecedent };
}

/** Of two, the nearest before the verb: in `the truth is that he left`, both hang on `left`. */
function ownSubject(head: Node): Node | undefined {
  const subjects = head.children.filter(isSubject);
  return subjects.findLast(({ index }) => index < head.index) ?? subjects[0] ?? childOf(head, 'csubj');
}

function complementsOf(head: Node, copula: Node | undefined): Complement[] {
  const complements: Complement[] = [];
  const add = (role: Complement['role'], node: Node): void => {
    complements.push({ role, marker: role === 'clause' ? [] : markerOf(node), head: node });
  };
  if (copula) add('predicate', head);
  for (const child of head.children) {
    const { relation } = child;
    if (relation === 'obj') add('object', child);
    else if (relation === 'iobj') add('recipient', child);
    else if (relation.startsWith('obl')) add('oblique', child);
    else if (relation === 'nmod' && child.index < (copula?.index ?? 0)) add('oblique', child);
    else if (relation === 'nmod' && head.upos === 'VERB') add('oblique', child);
    else if (relation === 'ccomp') add('clause', child);
    else if (relation === 'xcomp' && !isClausal(child)) add('predicate', child);
    else if (relation === 'advmod' && child.index > head.index && child.lemma !== 'not') {
      if (!copula || modifiesClause(child, head)) add('adverb', child);
    }
  }
  return complements.sort((left, right) => inOrder(left.head, right.head));
}

/** A verb shares auxiliaries with an earlier one of the same form, unless an object shows that it is active. */
function sharedAuxiliaries(verb: Node, complements: readonly Complement[], first: Clause): readonly Node[] {
  if (!first.verb || verb.xpos === 'VBZ' || (verb.lemma === 'be' && isTensed(verb))) return [];
  if (first.head !== first.verb)
    return verb.xpos === 'VBN' ? [...first.auxiliaries, first.verb] : first.auxiliaries;
  // After `has left and`, a past form is a participle too.
  if (verb.xpos === 'VBD' && first.auxiliaries.at(-1)?.lemma === 'have') return first.auxiliaries;
  if (verb.xpos !== first.verb.xpos)
    return verb.xpos === 'VB' || verb.xpos === 'VBP' ? first.auxiliaries : [];
  return first.passive && complements.some(({ role }) => role === 'object') ? [] : first.auxiliaries;
}

/** In `writes and sells books` the object serves both verbs, whichever of them the parser gave it to. */
function sharedComplements(head: Node, first: Clause | undefined): Complement[] {
  if (first) return first.complements.filter((complement) => complement.head.index > head.index);
  const next = after(head, 2);
  return next?.head === head && next.relation === 'conj' && next.upos === 'VERB'
    ? complementsOf(next, undefined)
    : [];
}

/** Puts the noun in the place that its relative pronoun holds, or that is left empty: `the book [that] she wrote`. */
function withAntecedent(
  head: Node,
  subject: Node,
  complements: Complement[],
  antecedent: Node,
): Complement[] {
  const pronoun = complements.find(
    (complement) => RELATIVE_PRONOUNS.has(complement.head.form) && complement.head.index < subject.index,
  );
  if (pronoun) return [{ ...pronoun, head: antecedent }, ...complements.filter((other) => other !== pronoun)];
  const stranded = complements.find((complement) => complement.head.upos === 'ADP');
  if (stranded) {
    const filled: Complement = { role: 'oblique', marker: [stranded.head], head: antecedent };
    return complements.map((complement) => (complement === stranded ? filled : complement));
  }
  const opening = head.sentence.slice(firstWord(head).index, subject.index);
  const hasGap =
    head.upos === 'VERB' &&
    !opening.some(({ xpos, form }) => xpos.startsWith('W') && !RELATIVE_PRONOUNS.has(form)) &&
    !head.children.some(({ relation }) => ['obj', 'ccomp', 'xcomp', 'aux:pass'].includes(relation));
  return hasGap ? [{ role: 'object', marker: [], head: antecedent }, ...complements] : complements;
}

function unspokenSubject(head: Node, { origin, parent, antecedent }: Setting): Node | undefined {
  if (antecedent) {
    // `a plan to leave` and `the idea of leaving` do not say that the plan or the idea leaves.
    if (origin === 'participle' && childOf(head, 'mark')) return undefined;
    return origin === 'participle' || head.children.some(({ xpos }) => xpos.startsWith('W'))
      ? antecedent
      : undefined;
  }
  if (!parent || parent.head !== head.head) return undefined;
  if (origin === 'controlled' && !SUBJECT_CONTROL.has(parent.head.lemma)) {
    return (
      parent.complements.find(({ role }) => role === 'object' || role === 'recipient')?.head ?? parent.subject
    );
  }
  // In `stopped him from leaving` and `thanked her for coming`, it is not the subject who leaves or comes.
  const marker = childOf(head, 'mark')?.form;
  if ((marker === 'from' || marker === 'for') && childOf(parent.head, 'obj')) return undefined;
  const followsOn = origin === 'main' && isTensed(head) && head.index > parent.head.index;
  return origin === 'controlled' || origin === 'adverbial' || followsOn ? parent.subject : undefined;
}

/** `Dimitar, a doctor`, `her husband Dimitar`, `the poet Vazov`: the name is the subject, whichever comes first. */
function appositionAt(node: Node, parent: Clause | undefined): Clause | undefined {
  const { head: antecedent, relation } = node;
  if (!antecedent || (relation !== 'appos' && relation !== 'nmod:desc')) return undefined;
  if (!isNominal(node) || !isNominal(antecedent) || isVerb(node) || isPlaceOrDatePart(node, antecedent))
    return undefined;
  if (node.upos === 'NUM' || antecedent.upos === 'NUM' || after(antecedent)?.form === ':') return undefined;
  if (relation === 'nmod:desc' && isName(node)) return undefined;
  const nameLast =
    relation === 'appos' && isName(node) && !childOf(node, 'det') && describes(antecedent, node);
  const [subject, head] = nameLast ? [node, antecedent] : [antecedent, node];
  return {
    origin: 'apposition',
    head,
    verb: undefined,
    auxiliaries: [],
    subject,
    complements: [{ role: 'predicate', marker: [], head }],
    passive: false,
    parent,
    joinedTo: undefined,
    antecedent,
  };
}

function describes(first: Node, name: Node): boolean {
  return !isName(first) || !isSetOff(name) || (before(first)?.xpos === 'POS' && isSetOff(name));
}
