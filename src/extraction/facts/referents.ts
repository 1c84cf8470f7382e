import type { Lexicon } from '../../language/lexicon.ts';
import { childOf, isSubject, type Node, wordSet } from '../syntax/tree.ts';
import { namesPerson, namesPlace } from '../syntax/word-classes.ts';

/** What the text has shown of something that it names. `person` is one of unknown gender. */
export type Kind = 'male' | 'female' | 'person' | 'thing';

const MALE_RELATIVES = wordSet(
  'husband father dad son brother uncle nephew grandfather grandson boyfriend widower fiancé',
);
const FEMALE_RELATIVES = wordSet(
  `wife mother mum mom daughter sister aunt niece grandmother granddaughter girlfriend widow fiancée`,
);
const MALE_NOUNS = new Set([
  ...MALE_RELATIVES,
  ...wordSet('mr sir man boy king prince duke lord emperor gentleman'),
]);
const FEMALE_NOUNS = new Set([
  ...FEMALE_RELATIVES,
  ...wordSet('mrs ms miss dame woman girl queen princess duchess lady empress actress waitress'),
]);
/** People, although WordNet's commonest sense of them is something else or it lacks them. */
const OTHER_PERSONS = wordSet('dr prof person boss head chair partner co-founder ceo');

/** The last word, or the word before `of`, in the name of a place or an organisation. */
export const INSTITUTIONS =
  wordSet(`university college school academy institute hospital clinic bank company group
  airport station street road avenue square park bridge river lake sea ocean bay island islands mountain mountains
  valley city county state states republic kingdom museum library theatre theater church cathedral hotel club
  united press times post news prize award foundation society association party council committee ministry
  department agency centre center tower castle palace hall house motors systems technologies labs industries
  airlines shipyard works bakery cafe restaurant festival war beach harbour harbor port mill farm studio studios`);
export const LEGAL_FORMS = wordSet('inc corp corporation co ltd limited llc plc gmbh ag');
export const PLACE_OPENERS = wordSet(
  'new north south east west san santa saint st los las mount lake port fort cape great',
);

const MALE_NAMES =
  wordSet(`adam ahmed alan albert alexander ali andrew anton anthony antonio ben bill bob boris brian bruno
  carl carlos charles daniel david dimitar dmitri edward emil eric felix francisco frank fred george georgi hans harry
  hassan henry hiroshi hristo hugo ian igor isaac ivan jack jacob james jan joe johann john jorge jose joseph juan
  karl kevin leo liam louis luca luis marco marcus mark martin matthew michael miguel mike mohammed nicholas nikola
  nikolai nikolay oleg oliver omar oscar pablo patrick paul pavel pedro petar peter philip pierre rafael raj richard
  robert samuel sergei simon stefan stephen steve steven stoyan thomas todor tom tomas vasil victor viktor vladimir
  walter william yusuf`);
const FEMALE_NAMES =
  wordSet(`ada aisha alice amelia amy ana angela ann anna anne barbara carmen carol caroline catherine
  charlotte chloe clara claire daniela diana elena elizabeth ella emily emma eva fatima grace hannah helen ingrid irene
  irina isabel ivana jane jennifer jessica julia karen kate laura lena linda lisa lucia lucy margaret maria marie
  marta martha mary maya mila nadia natalia nina nora olga olivia petra priya rachel rebecca rosa ruth sara sarah
  sophie susan svetlana tanya teresa vera yana zoe`);

const PERSON_VERBS =
  wordSet(`live reside work marry bear die study teach graduate retire speak say think believe know love
  like meet write read eat drink sleep walk drive travel visit play paint sing cook learn train`);
const THING_VERBS = wordSet('lie border flow produce manufacture contain consist employ export operate');
/** Verbs whose object is no person. */
const THING_TAKERS =
  wordSet(`found co-found establish build own buy acquire sell run manage head direct write publish compose
  paint invent discover develop design create launch open attend study speak win locate situate base headquarter
  border leave join enter inhabit play read`);
const RELATIVES = wordSet(
  `friend colleague cousin child parent student pupil teacher neighbour neighbor partner spouse boss assistant`,
);
const PLACE_MARKERS = wordSet('in at near on into inside outside across throughout within');
const MOTION_VERBS = wordSet(
  'move go come travel fly drive return emigrate relocate graduate sail walk commute',
);

export const isPerson = (kind: Kind | undefined): boolean => kind !== undefined && kind !== 'thing';

export function kindOfNoun(lemma: string, lexicon: Lexicon): Kind {
  if (MALE_NOUNS.has(lemma)) return 'male';
  if (FEMALE_NOUNS.has(lemma)) return 'female';
  return OTHER_PERSONS.has(lemma) || namesPerson(lemma, lexicon) ? 'person' : 'thing';
}

export function kindOfGivenName(form: string): Kind | undefined {
  return MALE_NAMES.has(form) ? 'male' : FEMALE_NAMES.has(form) ? 'female' : undefined;
}

/** What the words around a name show: one lives *in* a thing, and a *doctor* or one who *marries* is a person. */
export function kindFromContext(name: Node, lexicon: Lexicon): Kind | undefined {
  const description = name.children.find(
    ({ relation, upos }) => upos === 'NOUN' && (relation === 'appos' || relation === 'nmod:desc'),
  );
  if (description) return kindOfNoun(description.lemma, lexicon);
  if (childOf(name, 'det')) return 'thing';
  const member = name.relation === 'conj' && name.head ? name.head : name;
  const { head = member, relation } = member;
  if (relation === 'appos')
    return head.upos === 'NOUN' ? kindOfNoun(head.lemma, lexicon) : kindFromContext(head, lexicon);
  if (relation === 'nmod:poss') return isRelative(head) ? 'person' : undefined;
  if ((relation === 'obj' || relation === 'nsubj:pass') && THING_TAKERS.has(head.lemma)) return 'thing';
  if (isSubject(member)) {
    if (head.upos === 'NOUN' && !childOf(head, 'case')) return kindOfNoun(head.lemma, lexicon);
    return PERSON_VERBS.has(head.lemma) ? 'person' : THING_VERBS.has(head.lemma) ? 'thing' : undefined;
  }
  return isPlaceOrBody(member, head) ||
    (name.children.length === 0 && namesPlace(name.form, lexicon) && head.lemma === 'visit')
    ? 'thing'
    : undefined;
}

function isRelative({ lemma }: Node): boolean {
  return RELATIVES.has(lemma) || MALE_RELATIVES.has(lemma) || FEMALE_RELATIVES.has(lemma);
}

function isPlaceOrBody(name: Node, governor: Node): boolean {
  const marker = childOf(name, 'case')?.form ?? '';
  if (marker === 'for') return governor.lemma === 'work' || governor.lemma === 'play';
  if (marker === 'of') return !isRelative(governor);
  if (marker === 'from' || marker === 'to')
    return (
      MOTION_VERBS.has(governor.lemma) ||
      childOf(name, 'cop') !== undefined ||
      (marker === 'from' && namesOrigin(governor))
    );
  return PLACE_MARKERS.has(marker);
}

/** `a doctor from Varna`, `Kiril from Ruse` */
function namesOrigin({ upos, lemma }: Node): boolean {
  return upos === 'PROPN' || (upos === 'NOUN' && !['letter', 'call', 'message', 'gift'].includes(lemma));
}
