import { LIMITS } from '../../core/limits.ts';
import type { Lexicon } from '../../language/lexicon.ts';
import { conjunctsOf } from '../syntax/phrases.ts';
import {
  childOf,
  dominates,
  isName,
  isPlural,
  isSubject,
  type Node,
  spell,
  wordSet,
} from '../syntax/tree.ts';
import { CALENDAR_WORDS, isOrdinaryWord } from '../syntax/word-classes.ts';
import {
  commonName,
  commonWords,
  inSingular,
  isTitle,
  nameBeside,
  properWords,
  standsForKind,
  undotted,
} from './names.ts';
import {
  INSTITUTIONS,
  isPerson,
  type Kind,
  kindFromContext,
  kindOfGivenName,
  kindOfNoun,
  LEGAL_FORMS,
  PLACE_OPENERS,
} from './referents.ts';

interface Referent {
  /** Undefined for a pronoun that was not resolved, and for a common noun until its name is needed. */
  readonly name?: string;
  kind: Kind | undefined;
}

interface Mention {
  readonly node: Node;
  readonly referent: Referent;
  /** For a pronoun, the names that it stands for. */
  readonly names?: readonly string[];
}

const PRONOUNS = new Map<string, Kind | 'plural'>([
  ...['he', 'him', 'his'].map((form) => [form, 'male'] as const),
  ...['she', 'her'].map((form) => [form, 'female'] as const),
  ...['it', 'its'].map((form) => [form, 'thing'] as const),
  ...['they', 'them', 'their'].map((form) => [form, 'plural'] as const),
]);
const PARTS_OF_NAMES = wordSet('compound flat nmod:desc nummod amod goeswith');
/** Nouns that stand for another one, or for a part of it, and name nothing by themselves. */
const PRO_FORMS = wordSet('one ones other others former latter rest same lot thing things');
const DATES = new Set([...CALENDAR_WORDS, ...wordSet('time morning evening night today yesterday')]);
/** With these `it` refers to nothing. */
const IMPERSONAL = wordSet('rain snow hail take seem appear happen matter turn get help');
/** Outside a date, such a mark in a name shows that the parser has run two phrases together. */
const RUN_ON = /[,;:] \D/;
/** `its lid`, `its handle`, … would otherwise grow by a word in every sentence. */
const LONGEST_NAME = 120;
/** How many sentences back a pronoun looks, while it finds no candidate at all. */
const REACH = 3;

/** Who and what a document has mentioned so far, and so what its names and pronouns stand for. */
export class Discourse {
  private readonly named = new Map<string, Referent>();
  /** By a word that could be short for a full name; null once two names share it. */
  private readonly shortened = new Map<string, Referent | null>();
  /** The mentions of the latest sentences, newest first. */
  private readonly recent: Mention[][] = [];

  private readonly lexicon: Lexicon;

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
  }

  /** Takes in the next sentence. */
  read(sentence: readonly Node[]): void {
    const mentions: Mention[] = [];
    this.recent.unshift(mentions);
    this.recent.length = Math.min(this.recent.length, REACH + 1);

    for (const node of sentence) {
      if (PARTS_OF_NAMES.has(node.relation)) continue;
      if (node.upos === 'PRON') {
        if (PRONOUNS.has(node.form)) mentions.push(this.resolve(node));
      } else if (node.upos === 'PROPN') mentions.push({ node, referent: this.identify(node) });
      else if (node.upos === 'NOUN')
        mentions.push({ node, referent: { kind: kindOfNoun(node.lemma, this.lexicon) } });
    }
  }

  /** The names that a noun or pronoun stands for: several for `they`, and none if that is not clear. */
  namesOf(node: Node): readonly string[] {
    const mentions = this.recent.find(([first]) => first?.node.sentence === node.sentence);
    const mention = mentions?.find((candidate) => candidate.node === node);
    if (node.upos === 'PRON') return mention?.names ?? [];
    const beside = nameBeside(node);
    if (beside)
      return (isPlural(node) ? conjunctsOf(beside) : [beside]).flatMap((name) => this.namesOf(name));
    if (mention?.referent.name) return RUN_ON.test(mention.referent.name) ? [] : [mention.referent.name];
    if (PRO_FORMS.has(node.form) || node.upos === 'DET' || !/[\p{L}\p{N}%$€£]/u.test(node.form)) return [];
    const words = commonWords(node);
    if (words.length === 0 || words.some(({ upos }) => upos === 'PRON')) return [];
    const owner = childOf(node, 'nmod:poss');
    // `her brothers` are not `her brother`.
    const name = commonName(!owner && standsForKind(node) ? inSingular(words, node) : words);
    if (RUN_ON.test(name)) return [];
    if (!owner) return [name];
    const owners = conjunctsOf(owner).flatMap((conjunct) => this.ownerNames(conjunct));
    const owned = `${owners.join(' and ')}'s ${name}`;
    return owners.length === 0 || owned.length > LONGEST_NAME ? [] : [owned];
  }

  /** As `namesOf`, but `whose` stands for the noun that its clause describes. */
  ownerNames(owner: Node): readonly string[] {
    if (owner.form !== 'whose') return this.namesOf(owner);
    let clause: Node | undefined = owner;
    while (clause && clause.relation !== 'acl:relcl') clause = clause.head;
    return clause?.head ? this.namesOf(clause.head) : [];
  }

  private identify(node: Node): Referent {
    const written = properWords(node);
    if (written.length === 0) return { kind: undefined };
    const { title, words } = splitTitle(written);
    const kind = this.kindOf(node, title, words);
    const full = words.length === 1 ? this.shortened.get(words[0].text) : undefined;
    // Mrs Popov need not be the Popov already named.
    const gendered = words.length === 1 && title !== undefined && kind !== 'person';
    const matches = full && mayBe(full, kind) && !(gendered && kind === 'female' && full.kind !== kind);
    if (matches) return refine(full, kind);
    const name = spell(gendered ? written : words);
    const known = this.named.get(name);
    if (known) return refine(known, kind);
    const referent = { name, kind };
    this.named.set(name, referent);
    for (const { text } of shortForms(words, kind, this.lexicon)) {
      this.shortened.set(text, this.shortened.has(text) || this.named.has(text) ? null : referent);
    }
    return referent;
  }

  private kindOf(node: Node, title: Node | undefined, words: readonly Node[]): Kind | undefined {
    if (isInstitution(words) || DATES.has(node.form)) return 'thing';
    const shown = title ? kindOfNoun(undotted(title), this.lexicon) : kindFromContext(node, this.lexicon);
    const given = kindOfGivenName(words[0].form);
    if (shown === 'thing') return title || (given && node.relation === 'obj') ? (given ?? 'person') : shown;
    return shown === 'person' || shown === undefined ? (given ?? shown) : shown;
  }

  private resolve(pronoun: Node): Mention {
    const wanted = PRONOUNS.get(pronoun.form);
    const unresolved = { node: pronoun, referent: { kind: wanted === 'plural' ? undefined : wanted } };
    if (wanted === undefined || (pronoun.form === 'it' && isImpersonal(pronoun))) return unresolved;
    for (const mentions of wanted === 'male' || wanted === 'female' ? this.recent : this.recent.slice(0, 2)) {
      const fitting = mentions.filter(
        (mention) => canStandFor(pronoun, mention.node) && fits(mention, wanted),
      );
      const couple = wanted === 'plural' && fitting.length === 0 ? coupleAmong(mentions) : [];
      if (couple.length > 0)
        return { ...unresolved, names: couple.flatMap((partner) => this.namesOf(partner)) };
      if (fitting.length === 0) continue;
      const chosen = clearest(fitting, wanted);
      if (!chosen) return unresolved;
      const members = wanted === 'plural' ? conjunctsOf(chosen.node) : [chosen.node];
      const names = [...new Set(members.flatMap((member) => this.namesOf(member)))];
      if (names.length > LIMITS.clauseFacts) return unresolved;
      return {
        node: pronoun,
        referent: wanted === 'plural' ? chosen.referent : refine(chosen.referent, wanted),
        names,
      };
    }
    return unresolved;
  }
}

function isInstitution(words: readonly Node[]): boolean {
  if (words.length === 1) return false;
  return (
    PLACE_OPENERS.has(undotted(words[0])) ||
    words.some(
      (word, place) =>
        word.form === 'of' || (place > 0 && (INSTITUTIONS.has(word.form) || LEGAL_FORMS.has(undotted(word)))),
    )
  );
}

/** A person's first and last name, and a company's name without its legal form. */
function shortForms(words: readonly Node[], kind: Kind | undefined, lexicon: Lexicon): Node[] {
  const last = words[words.length - 1];
  if (words.length === 2 && LEGAL_FORMS.has(undotted(last))) return [words[0]];
  if (words.length === 1 || kind === 'thing' || !words.every(isName)) return [];
  return isPerson(kind) || !isOrdinaryWord(last.form, lexicon) ? [words[0], last] : [];
}

/** `Prime Minister Borisov` is Borisov, but `President Hotel` keeps its name. */
function splitTitle(written: readonly Node[]): { title?: Node; words: readonly Node[] } {
  const place = written.findLastIndex(isTitle);
  const words = written.slice(place + 1).filter(({ form }, offset) => offset > 0 || form !== '.');
  return place < 0 || words.length === 0 || isInstitution(written)
    ? { words: written }
    : { title: written[place], words };
}

function mayBe({ kind: known }: Referent, kind: Kind | undefined): boolean {
  if (known === undefined) return kind !== 'thing';
  return (
    kind === undefined ||
    known === kind ||
    (isPerson(known) && isPerson(kind) && (known === 'person' || kind === 'person'))
  );
}

function refine(referent: Referent, kind: Kind | undefined): Referent {
  if (referent.kind === undefined || (referent.kind === 'person' && isPerson(kind))) referent.kind = kind;
  return referent;
}

/** After `Dimitar is married to Daniela`, `they` are the two. */
function coupleAmong(mentions: readonly Mention[]): Node[] {
  const people = mentions.filter(({ referent }) => referent.kind !== 'thing').map(({ node }) => node);
  const verb = people[0]?.head;
  const marry = verb?.lemma === 'marry' || verb?.form === 'married';
  return marry && people.length === 2 && people[1].head === verb ? people : [];
}

function isImpersonal(it: Node): boolean {
  const { head } = it;
  if (it.relation === 'expl' || !head) return true;
  if (!isSubject(it)) return false;
  return (
    IMPERSONAL.has(head.lemma) ||
    DATES.has(head.lemma) ||
    (head.upos === 'ADJ' &&
      !head.children.some((child) => child.relation === 'obl' && childOf(child, 'case')?.form !== 'in')) ||
    head.children.some((child) => ['csubj', 'ccomp', 'advcl:relcl'].includes(child.relation))
  );
}

/** Whether the grammar allows the link, and the noun is more than a description of something else. */
function canStandFor(pronoun: Node, noun: Node): boolean {
  if (
    DATES.has(noun.lemma) ||
    (noun.upos === 'NOUN' && (nameBeside(noun) || noun.relation === 'appos' || noun.relation === 'xcomp'))
  )
    return false;
  if (noun.upos === 'NOUN' && (childOf(noun, 'case')?.form ?? (childOf(noun, 'cop') ? 'as' : '')) === 'as')
    return false;
  if (noun.sentence !== pronoun.sentence) return true;
  // In `Ivan met him` and `Ivan is his brother`, the pronoun is someone else.
  const clause =
    pronoun.relation === 'nmod:poss' ? childOf(pronoun.head ?? pronoun, 'cop')?.head : pronoun.head;
  const sharesSubject = clause?.relation === 'conj' && clause.head === noun.head && !isSubject(pronoun);
  if (isSubject(noun) && (noun.head === clause || sharesSubject)) return false;
  return !(noun.relation === 'appos' && dominates(noun, pronoun));
}

function fits({ node, referent }: Mention, wanted: Kind | 'plural'): boolean {
  const plural = (isPlural(node) && !isName(node)) || PRONOUNS.get(node.form) === 'plural';
  if (wanted === 'plural') return plural || (node.relation !== 'conj' && conjunctsOf(node).length > 1);
  return !plural && (referent.kind === undefined || mayBe(referent, wanted));
}

/** The one candidate. Among things, which most sentences mention in passing, the subject is clear enough. */
function clearest(fitting: readonly Mention[], wanted: Kind | 'plural'): Mention | undefined {
  const [first] = fitting;
  if (fitting.every(({ referent }) => referent === first.referent)) {
    // A name of which nothing is known could as well be a place, unless it takes part in a clause.
    const takesPart = isSubject(first.node) || (wanted !== 'thing' && first.node.head !== undefined);
    return wanted === 'plural' || first.referent.kind !== undefined || takesPart ? first : undefined;
  }
  const subject = fitting.find(({ node }) => isSubject(node));
  if (!subject || (wanted !== 'plural' && subject.referent.kind !== 'thing')) return undefined;
  const isRival = (other: Mention): boolean =>
    isSubject(other.node) || (other.node.relation === 'obj' && (isName(other.node) || !isName(subject.node)));
  return fitting.some((other) => other.referent !== subject.referent && isRival(other)) ? undefined : subject;
}
