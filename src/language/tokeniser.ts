import type { Lexicon } from './lexicon.ts';
import { plainText } from './spelling.ts';

/** A token within a chunk, the run of characters between two spaces. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  /** Plain, in its own letter case. An opening quote is `` or `, and a dash between clauses is --. */
  readonly spelling: string;
}

const anyOf = (words: string): string => `(?:${words.replaceAll(' ', '|')})`;

/** Abbreviations that lead on to something, and so never end a sentence. */
const LEADING = anyOf(
  'mr mrs ms messrs dr drs prof rev hon gen gov sen rep reps lt col capt sgt maj adm pres st mt ft vs cf viz approx attn vol pp',
);
const TRAILING = anyOf(
  'etc inc corp ltd co bros jr sr esq ph\\.d jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri ave blvd rd dept ext tel calif',
);
const PREFIX = anyOf(
  'e non pre anti re mid post co pro multi ex sub semi neo vice un micro macro intra inter counter socio psycho pseudo ultra bi tri de mis x t',
);
const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const WORD_END = `(?!${LETTER})`;
const DOMAIN = anyOf('com org net edu gov mil info io co uk de fr ca au eu ru biz');
const ADDRESS = [
  String.raw`(?:[a-z]{2,8}://|www\.|mailto:)[^<>"]*[^<>"'.,;:!?()[\]]`,
  String.raw`(?<![\w.%+-])(?:${LETTER}|_)(?:${LETTER}|[_.%+-]){0,63}@${LETTER}+(?:[.-]${LETTER}+)*`,
  String.raw`(?<![\w.-])(?:[a-z\d][a-z\d-]{0,62}\.){1,4}${DOMAIN}${WORD_END}(?:/(?:[^<>"]*[\w/=])?)?`,
].join('|');
/** Base64, a key or a digest. */
const ENCODED = String.raw`(?<![\w+/])(?=[a-z+/]{0,39}\d)[\w+/]{40,}={0,2}`;

/** The conventions of the English Web Treebank. Every part is anchored or bounded, so matching is linear. */
const TOKEN = new RegExp(
  [
    ADDRESS,
    ENCODED,
    String.raw`(?:[a-z]\.){2,6}(?:[a-z]${WORD_END})?|[ap]\.m${WORD_END}`,
    String.raw`(?:${LEADING}|${TRAILING}|(?<!['\w-])[a-hj-z](?=\.$))\.(?!\.)`,
    // Telephone numbers and dates; then decimals, times, ordinals and decades. A unit is a word of its own.
    String.raw`(?:\d{1,4}[-/]){2,3}\d{2,4}${WORD_END}|\d{3}-\d{4}${WORD_END}|'\d\ds?${WORD_END}`,
    String.raw`\d+(?:[.,:]\d+)*(?:(?:st|nd|rd|th|'?s)${WORD_END}|(?=[a-z]{2,}${WORD_END}|[km]${WORD_END})|${WORD_END})`,
    `(?<=${LETTER}|\\.|^)(?:n't|'(?:s|m|d|ll|re|ve))${WORD_END}|${LETTER}+?(?=n't${WORD_END})`,
    `(?:can(?=not${WORD_END})|(?:gon|wan)(?=na${WORD_END})|got(?=ta${WORD_END}))`,
    `(?:do|does|did|is|was|are|could|would|should|have|ca|wo)(?=nt${WORD_END})`,
    `(?:i(?=(?:m|ve)${WORD_END})|(?:that|there|what)(?=s${WORD_END})|(?:you|they)(?=re${WORD_END}))`,
    `(?:${PREFIX}-(?=${LETTER}))?_*${LETTER}+(?:(?:_+|[&.]|'(?!(?:s|m|d|ll|re|ve)${WORD_END}))${LETTER}+)*_*`,
    `[:;=]-?[()dp]${WORD_END}$`,
    String.raw`-[lr][rs]b-|[.!?]+|''|([-*=_~<>+#\x60])\1*|[^]`,
  ].join('|'),
  'iuy',
);

const WHOLE_ADDRESS = new RegExp(`^(?:${ADDRESS})$`, 'iu');
const LEADING_ABBREVIATION = new RegExp(String.raw`^(?:${LEADING}|e\.g|i\.e)\.$`);
/** Plain words, with the commonest marks after them, that no rule of `TOKEN` would split or join. */
const SIMPLE = /^(?!(?:cannot|[gw][oa]nna|gotta|\w*nt|im|ive|th\w+[se]|whats|youre)\b)[a-z]+(?=,?$)/i;
/** Two sentences with no space between them. */
const RUN_ON = /^\p{L}*\p{Ll}{2}(?=\.(?:\p{Lu}\p{Ll}*|\p{L}+'\p{L}+)$)/u;
const GRAVE_APOSTROPHE = /(?<=[a-z])`(?=[a-z])/gi;
/** As text that is already tokenised writes them. */
const BRACKETS = new Map(Object.entries({ '-LRB-': '(', '-RRB-': ')', '-LSB-': '[', '-RSB-': ']' }));
const HAS_LETTER = new RegExp(LETTER, 'u');

export function isAddress(spelling: string): boolean {
  return /[.:@]./.test(spelling) && WHOLE_ADDRESS.test(spelling);
}

export function isLeadingAbbreviation(form: string): boolean {
  return LEADING_ABBREVIATION.test(form);
}

export function splitChunk(chunk: string, lexicon: Lexicon): Piece[] {
  const simple = SIMPLE.exec(chunk)?.[0];
  if (simple !== undefined) {
    const word = { start: 0, end: simple.length, spelling: simple };
    return simple === chunk ? [word] : [word, { start: word.end, end: chunk.length, spelling: ',' }];
  }
  const { text, origins } = plainText(withoutLineEndHyphens(chunk, lexicon).replace(GRAVE_APOSTROPHE, "'"));
  const pieces: Piece[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    TOKEN.lastIndex = start;
    const match = (TOKEN.exec(text) as RegExpExecArray)[0];
    const token = (isAddress(match) ? undefined : RUN_ON.exec(match)?.[0]) ?? match;
    end = start + token.length;
    pieces.push({
      start: origins?.starts[start] ?? start,
      end: origins?.ends[end - 1] ?? end,
      spelling: spell(token, text.charAt(start - 1), text.charAt(end)),
    });
  }
  return pieces;
}

/** A hyphen that a typesetter put into a word at the end of a line becomes a soft one. */
function withoutLineEndHyphens(chunk: string, lexicon: Lexicon): string {
  if (!chunk.includes('\n')) return chunk;
  const isKnown = (word: string): boolean => lexicon.entry(word.toLowerCase()).familiarity > 0;
  return chunk.replace(/(?<!\p{L})(\p{L}+)-(?=\s+(\p{L}+))/gu, (whole, head: string, tail: string) =>
    isKnown(head + tail) && !(isKnown(head) && isKnown(tail)) ? `${head}\u00ad` : whole,
  );
}

/** Only its neighbours tell which way a straight quote faces, and a hyphen from a dash. */
function spell(token: string, before: string, after: string): string {
  if (token === '"' || token === "''" || token === "'") {
    const opens = after !== '' && /^$|[-([{"':]/.test(before) && !/[,;:!?)\]]/.test(after);
    if (token === "'") return opens ? '`' : token;
    return opens ? '``' : '"';
  }
  return token === '-' && !(HAS_LETTER.test(before) && after !== '') ? '--' : (BRACKETS.get(token) ?? token);
}
