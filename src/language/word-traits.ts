import { ALWAYS_NAME, type Entry, FREQUENT, keyOf, type Lexicon, USUALLY_NAME } from './lexicon.ts';
import { hashText, ROLES } from './linear-model.ts';
import { isCommonNoun, TAGS, tagOf } from './tags.ts';
import { isAddress, isLeadingAbbreviation } from './tokeniser.ts';

/** Bits of `WordTraits.flags`. A word with letters has one of the first three. */
export const LOWER_CASE = 1;
export const CAPITALISED = 2;
export const CAPITALS = 4;
export const NAME = 8;
export const FUNCTION_WORD = 16;
export const FULL_STOP = 32;
export const ELLIPSIS = 64;
/** One that may end a sentence. */
export const ABBREVIATION = 128;
export const CLOSER = 256;
export const OPENER = 512;
export const PAUSE = 1024;
export const BULLET = 2048;
export const NUMBER = 4096;

export const MAX_CANDIDATES = 8;

/** All that the models see of a word, whatever its context. */
export interface WordTraits {
  readonly form: string;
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
  /** What speaks for one or another of them; empty when there is no choice. */
  readonly features: Int32Array;
}

const tags = (pairs: string): number[] =>
  pairs.split(' ').map((pair) => TAGS.findIndex(({ upos, xpos }) => `${upos}/${xpos}` === pair));

/**
 * Tags for a word that the lexicon lacks; the first pattern that fits applies. A lower-case word is never
 * taken for a name or for foreign, so that the nouns of code and of other languages show up as unknown ones.
 */
const GUESSES: [RegExp, number[]][] = [
  [/^.{40}/, tags('X/FW')],
  [/^[.!?]+$/, tags('PUNCT/. PUNCT/,')],
  [/^[^\p{L}\p{N}]+$/u, tags('PUNCT/NFP SYM/SYM')],
  [/^\P{L}+$/u, tags('NUM/CD')],
  [/0/, tags('NOUN/NN NOUN/NNS PROPN/NNP NUM/CD ADJ/JJ')],
  [/[^a-zé'-]/, tags('NOUN/NN')],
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

const FUNCTION_CLASSES = new Set(['DET', 'PRON', 'ADP', 'AUX', 'CCONJ', 'SCONJ', 'PART']);
const [SINGULAR_NAME, PLURAL_NAME, WEB_ADDRESS] = tags('PROPN/NNP PROPN/NNPS PROPN/ADD');
const ADJECTIVE = tagOf('ADJ');
const ADJECTIVE_IN_NAME = tagOf('ADJ', 'NNP');
const NO_FEATURES = new Int32Array(0);

export function describeWord(spelling: string, lexicon: Lexicon): WordTraits {
  const form = spelling.toLowerCase();
  const address = isAddress(spelling);
  const key = address ? 'www.' : keyOf(form);
  const entry = lexicon.entry(key);
  const letterCase = address ? 0 : letterCaseOf(spelling, form);
  const candidates = address ? [WEB_ADDRESS] : candidatesOf(key, letterCase, entry);
  const identity = hashText(key);
  const casing = 1 + letterCase + 8 * entry.nameness + (entry.familiarity === 0 ? 64 : 0);
  let kind = letterCase > LOWER_CASE ? casing : 1;
  for (const reading of entry.readings) {
    if ((reading & 3) > 0) kind = Math.imul(kind, 67) + (reading >> 2);
  }
  if (entry.readings.length === 0) kind = Math.imul(kind, 67) - 1 - candidates[0];
  const traits = { key, identity, casing, kind };
  return {
    form,
    flags: letterCase | flagsOf(key, letterCase, entry, candidates[0]),
    identity,
    kind: kind | 0,
    casing,
    category: entry.category,
    candidates,
    features: candidates.length > 1 ? ownFeatures(traits, letterCase, entry) : NO_FEATURES,
  };
}

/** `I` is always a capital, and so says nothing about the case of its sentence. */
function letterCaseOf(spelling: string, form: string): number {
  if (spelling === form) return /^'?\p{L}/u.test(form) ? LOWER_CASE : 0;
  if (spelling === 'I') return 0;
  if (spelling.length > 1 && spelling === spelling.toUpperCase()) return CAPITALS;
  return /^\p{Ll}/u.test(spelling) ? LOWER_CASE : CAPITALISED;
}

function flagsOf(key: string, letterCase: number, entry: Entry, likeliest: number): number {
  let flags = letterCase === 0 ? (MARKS.find(([pattern]) => pattern.test(key))?.[1] ?? 0) : 0;
  if (entry.familiarity === 0 || entry.nameness >= USUALLY_NAME) flags |= NAME;
  else if (FUNCTION_CLASSES.has(TAGS[likeliest].upos)) flags |= FUNCTION_WORD;
  if (letterCase !== 0 && key.endsWith('.') && !isLeadingAbbreviation(key)) flags |= ABBREVIATION;
  return flags;
}

function candidatesOf(key: string, letterCase: number, entry: Entry): number[] {
  const common =
    entry.readings.length > 0
      ? entry.readings.map((reading) => reading >> 2)
      : (GUESSES.find(([pattern]) => pattern.test(key)) as [RegExp, number[]])[1];
  const isName = entry.nameness >= USUALLY_NAME;
  const neverName =
    entry.familiarity === FREQUENT && entry.nameness === 0 && FUNCTION_CLASSES.has(TAGS[common[0]].upos);
  const names: number[] = [];
  if (
    key.length < 40 &&
    (letterCase > LOWER_CASE ? letterCase === CAPITALS || !neverName : entry.nameness > 1)
  ) {
    names.push(SINGULAR_NAME);
    if (key.endsWith('s')) names.push(PLURAL_NAME);
    if (letterCase > LOWER_CASE && common.includes(ADJECTIVE)) names.push(ADJECTIVE_IN_NAME);
  }
  if (entry.nameness === ALWAYS_NAME && entry.familiarity > 2 && entry.readings.length === 0) return names;
  const others = common
    .filter((tag) => !names.includes(tag) && !(isCommonNoun(tag) && (key === 'i' || key === 'us')))
    .slice(0, MAX_CANDIDATES - names.length);
  const nameFirst = isName || (entry.familiarity === 0 && letterCase > LOWER_CASE);
  return nameFirst ? names.concat(others) : others.concat(names);
}

function ownFeatures(
  { key, identity, casing, kind }: { key: string; identity: number; casing: number; kind: number },
  letterCase: number,
  { familiarity, category, readings }: Entry,
): Int32Array {
  const word = Math.imul(identity, ROLES[32]);
  const written = Math.imul(letterCase + 1, ROLES[33]);
  const known = Math.imul(familiarity + 1, ROLES[34]);
  const nameLike = Math.imul(casing, ROLES[35]);
  const features = [
    word,
    word + written,
    written,
    nameLike,
    nameLike + known,
    Math.imul(kind, ROLES[36]),
    Math.imul(category + 1, ROLES[37]) + written,
    Math.imul(Math.min(key.length, 8), ROLES[38]) + written + known,
  ];
  for (const reading of readings) {
    const likelihood = Math.imul(reading + 1, ROLES[39]);
    features.push(likelihood, likelihood + known);
  }
  if (familiarity < FREQUENT) {
    for (let length = 1; length <= 4; length++) {
      features.push(Math.imul(hashText(key, key.length - length), ROLES[40]) + written);
    }
    features.push(Math.imul(hashText(key, 0, 3), ROLES[41]), Math.imul(key.includes('-') ? 2 : 1, ROLES[42]));
  }
  return new Int32Array(features);
}
