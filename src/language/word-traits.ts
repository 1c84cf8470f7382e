import {
  ABBREVIATION,
  BULLET,
  CAPITALISED,
  CAPITALS,
  CLOSER,
  CODE,
  DOUBTFUL_NOUN,
  ELLIPSIS,
  FULL_STOP,
  FUNCTION_WORD,
  LOWER_CASE,
  MAX_CANDIDATES,
  NAME,
  NUMBER,
  NUMBER_LABEL,
  OPENER,
  PAUSE,
} from './layout.ts';
import { ALWAYS_NAME, type Entry, FREQUENT, keyOf, type Lexicon, USUALLY_NAME } from './lexicon.ts';
import { hashText, ROLES } from './linear-model.ts';
import { outline } from './spelling.ts';
import { isCommonNoun, TAGS, tagOf } from './tags.ts';
import { ENCODED_LENGTH, isAddress, isLeadingAbbreviation } from './tokeniser.ts';

/** All that the models see of a word, whatever its context. */
export interface WordTraits {
  readonly flags: number;
  /** A hash of the word without its case. */
  readonly identity: number;
  /** A hash of its likely tags, which words that behave alike share. */
  readonly kind: number;
  /** Its letter case, with how often it is a name. */
  readonly casing: number;
  readonly category: number;
  /** The only tags that are considered for it, likeliest first. */
  readonly candidates: number[];
  /** What speaks for one or another of them; empty when there is no choice. The next word overwrites it. */
  readonly features: Int32Array;
}

const tags = (pairs: string): number[] =>
  pairs.split(' ').map((pair) => TAGS.findIndex(({ upos, xpos }) => `${upos}/${xpos}` === pair));

/**
 * Tags for a word that the lexicon lacks, by the first pattern that fits its outline. A lower-case word is never
 * taken for a name or for foreign, so that the nouns of code and of other languages show up as unknown ones.
 */
const GUESSES: [RegExp, number[]][] = [
  [new RegExp(`^.{${ENCODED_LENGTH}}`), tags('X/FW')],
  [/^[.!?]+$/, tags('PUNCT/. PUNCT/,')],
  [/^[^a-z0]+$/, tags('PUNCT/NFP SYM/SYM')],
  [/^[^a-z]+$/, tags('NUM/CD')],
  [/0/, tags('NOUN/NN NOUN/NNS PROPN/NNP NUM/CD ADJ/JJ')],
  [/[^a-z'-]|qq/, tags('NOUN/NN')],
  [/ing$/, tags('VERB/VBG NOUN/NN ADJ/JJ')],
  [/ed$/, tags('VERB/VBN VERB/VBD ADJ/JJ NOUN/NN')],
  [/ly$/, tags('ADV/RB ADJ/JJ NOUN/NN')],
  [/[^su]s$/, tags('NOUN/NNS NOUN/NN VERB/VBZ')],
  [/^/, tags('NOUN/NN ADJ/JJ VERB/VB VERB/VBP ADV/RB')],
];

const MARKS: [RegExp, number][] = [
  [/^\.{2,}$/, ELLIPSIS],
  [/^[.!?。]+$/, FULL_STOP],
  [/^(?:["')\]}]|[:;=]-?[()dp])$/, CLOSER],
  [/^(?:``?|[([{])$/, OPENER],
  [/^[,;]$/, PAUSE],
  [/^(?:--|[*•·‣▪+])$/, BULLET],
  [/^0/, NUMBER],
];

const NUMBER_LABELS = new Set('no nos fig figs eq eqs art ch sec para'.split(' '));
const CODE_MARK = /^(?:[{}]|\(\(|={2,3})$|[a-z]_[a-z]|[a-z]{2}\.[a-z]{2}/;

const IS_FUNCTION_TAG = TAGS.map(({ upos }) => /^(DET|PRON|ADP|AUX|[CS]CONJ|PART)$/.test(upos));
const [SINGULAR_NAME, PLURAL_NAME, WEB_ADDRESS] = tags('PROPN/NNP PROPN/NNPS PROPN/ADD');
const ADJECTIVE = tagOf('ADJ');
const ADJECTIVE_IN_NAME = tagOf('ADJ', 'NNP');

export function describeWord(spelling: string, lexicon: Lexicon): WordTraits {
  const form = spelling.toLowerCase();
  const address = isAddress(spelling);
  const key = address ? 'www.' : keyOf(form);
  const entry = closestEntry(key, lexicon);
  const letterCase = address ? 0 : letterCaseOf(spelling, form);
  const candidates = address ? [WEB_ADDRESS] : candidatesOf(key, letterCase, entry);
  const identity = hashText(key);
  const casing = 1 + letterCase + 8 * entry.nameness + (entry.familiarity === 0 ? 64 : 0);
  let kind = letterCase > LOWER_CASE ? casing : 1;
  for (const reading of entry.readings) {
    if ((reading & 3) > 0) kind = (Math.imul(kind, 67) + (reading >> 2)) | 0;
  }
  if (entry.readings.length === 0) kind = (Math.imul(kind, 67) - 1 - candidates[0]) | 0;
  return {
    flags: letterCase | flagsOf(key, letterCase, entry, candidates),
    identity,
    kind,
    casing,
    category: entry.category,
    candidates,
    features: candidates.length > 1 ? ownFeatures(key, identity, kind, letterCase, entry) : FEATURE_VIEWS[0],
  };
}

/** `café` behaves like `cafe`, and `non-profit` like `profit`. */
function closestEntry(key: string, lexicon: Lexicon): Entry {
  const entry = lexicon.entry(key);
  if (entry.familiarity > 0 || !/.-.|[à-ÿ]/.test(key)) return entry;
  const simpler = key.normalize('NFD').replace(/^[a-z]+-|[\u0300-\u036f]/g, '');
  const related = lexicon.entry(simpler);
  return simpler.length > 3 && related.familiarity > 0 ? { ...related, familiarity: 1 } : entry;
}

/** `I` is always a capital, and so says nothing about the case of its sentence. */
function letterCaseOf(spelling: string, form: string): number {
  const first = spelling.charCodeAt(0);
  if (spelling === form) {
    const isLetter = (first >= 0x61 && first <= 0x7a) || (first > 0x7f && form !== form.toUpperCase());
    return isLetter ? LOWER_CASE : 0;
  }
  if (spelling === 'I') return 0;
  if (spelling.length > 1 && spelling === spelling.toUpperCase()) return CAPITALS;
  return first === form.charCodeAt(0) ? LOWER_CASE : CAPITALISED;
}

function flagsOf(key: string, letterCase: number, entry: Entry, candidates: number[]): number {
  let flags = letterCase === 0 ? (MARKS.find(([pattern]) => pattern.test(key))?.[1] ?? 0) : 0;
  if (entry.familiarity === 0 || entry.nameness >= USUALLY_NAME) flags |= NAME;
  else if (IS_FUNCTION_TAG[candidates[0]]) flags |= FUNCTION_WORD;
  if (candidates.length > 1 && candidates.some(isCommonNoun)) flags |= DOUBTFUL_NOUN;
  if ((letterCase === 0 || entry.readings.length === 0) && CODE_MARK.test(key)) flags |= CODE;
  if (key.length < 5 && NUMBER_LABELS.has(key)) flags |= NUMBER_LABEL;
  if (letterCase !== 0 && key.endsWith('.') && !isLeadingAbbreviation(key)) flags |= ABBREVIATION;
  return flags;
}

function commonTags(key: string, { readings }: Entry): number[] {
  if (readings.length === 0) {
    const ascii = outline(key);
    return (GUESSES.find(([pattern]) => pattern.test(ascii)) as [RegExp, number[]])[1];
  }
  // `map` would give arrays of another kind than the rest, which slows all that takes them.
  const found: number[] = [];
  for (const reading of readings) found.push(reading >> 2);
  return found;
}

function candidatesOf(key: string, letterCase: number, entry: Entry): number[] {
  const common = commonTags(key, entry);
  const neverName = entry.familiarity === FREQUENT && entry.nameness === 0 && IS_FUNCTION_TAG[common[0]];
  const mayBeName = letterCase === CAPITALS || (letterCase === CAPITALISED ? !neverName : entry.nameness > 1);
  if (!mayBeName || key.length >= ENCODED_LENGTH) return common;
  const names = key.endsWith('s') ? [SINGULAR_NAME, PLURAL_NAME] : [SINGULAR_NAME];
  if (letterCase > LOWER_CASE && common.includes(ADJECTIVE)) names.push(ADJECTIVE_IN_NAME);
  if (entry.nameness === ALWAYS_NAME && entry.familiarity > 2 && entry.readings.length === 0) return names;
  const others = common.filter((tag) => !names.includes(tag)).slice(0, MAX_CANDIDATES - names.length);
  const nameFirst = entry.nameness >= USUALLY_NAME || (entry.familiarity === 0 && letterCase > LOWER_CASE);
  return nameFirst ? [...names, ...others] : [...others, ...names];
}

const FEATURE_SPACE = new Int32Array(32);
/** Making a typed array costs more than all else here, so there is one view for each number of features. */
const FEATURE_VIEWS = Array.from(FEATURE_SPACE, (_, count) => FEATURE_SPACE.subarray(0, count));

function ownFeatures(
  key: string,
  identity: number,
  kind: number,
  letterCase: number,
  entry: Entry,
): Int32Array {
  const word = Math.imul(identity, ROLES[32]);
  const written = Math.imul(letterCase + 1, ROLES[33]);
  const known = Math.imul(entry.familiarity + 1, ROLES[34]);
  const nameLike = Math.imul(entry.nameness + 1, ROLES[35]) + written;
  const features = FEATURE_SPACE;
  let count = 0;
  features[count++] = word;
  features[count++] = word + written;
  features[count++] = written;
  features[count++] = nameLike;
  features[count++] = nameLike + known;
  features[count++] = Math.imul(kind, ROLES[36]);
  features[count++] = Math.imul(entry.category + 1, ROLES[37]) + written;
  features[count++] = Math.imul(Math.min(key.length, 8), ROLES[38]) + written + known;
  for (const reading of entry.readings) {
    const likelihood = Math.imul(reading + 1, ROLES[39]);
    features[count++] = likelihood;
    features[count++] = likelihood + known;
  }
  if (entry.familiarity < FREQUENT) {
    for (let length = 1; length <= 4; length++) {
      features[count++] = Math.imul(hashText(key, key.length - length), ROLES[40]) + written;
    }
    features[count++] = Math.imul(hashText(key, 0, 3), ROLES[41]);
  }
  return FEATURE_VIEWS[count];
}
