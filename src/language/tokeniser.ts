import type { Lexicon } from './lexicon.ts';
import { outline, plainText } from './spelling.ts';

/** A token within a chunk, the run of characters between two spaces. */
export interface Piece {
  readonly start: number;
  readonly end: number;
  /** Plain, in its own letter case. An opening quote is `` or `, a dash is --, and a call's bracket is ((. */
  readonly spelling: string;
}

const anyOf = (words: string): string => `(?:${words.replaceAll(' ', '|')})`;

/** Abbreviations that lead on to something, and so never end a sentence. */
const LEADING = anyOf(
  'mr mrs ms messrs dr drs prof rev hon gen gov sen rep reps lt col capt sgt maj adm pres st mt ft vs cf viz approx attn vol pp',
);
const TRAILING = anyOf(
  'etc al inc corp ltd co bros jr sr esq ph\\.d jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri ave blvd rd dept ext tel calif',
);
const PREFIX = anyOf(
  'e non pre anti re mid post co pro multi ex sub semi neo vice un micro macro intra inter counter socio psycho pseudo ultra bi tri de mis x t',
);
const LETTER = '[a-z0-9]';
const WORD_END = `(?!${LETTER})`;
const DOMAIN = anyOf('com org net edu gov mil info io co uk de fr ca au eu ru biz');
const ADDRESS = [
  String.raw`(?:[a-z]{2,8}://|www\.|mailto:)[^<>"]*[^<>"'.,;:!?()[\]]`,
  String.raw`(?<![\w.%+-])(?:${LETTER}|_)(?:${LETTER}|[_.%+-]){0,63}@${LETTER}+(?:[.-]${LETTER}+)*`,
  String.raw`(?<![\w.-])(?:[a-z\d][a-z\d-]{0,62}\.){1,4}${DOMAIN}${WORD_END}(?:/(?:[^<>"]*[\w/=])?)?`,
].join('|');
/** No word is this long: it is base64, a key or a digest. */
export const ENCODED_LENGTH = 40;
const ENCODED = String.raw`(?<![\w+/])(?=[a-z+/]{0,${ENCODED_LENGTH}}\d)[\w+/]{${ENCODED_LENGTH},}={0,2}`;

/** The conventions of the English Web Treebank, for a chunk's `outline`. */
const TOKEN = new RegExp(
  [
    ADDRESS,
    ENCODED,
    String.raw`(?:[a-z]\.){2,6}(?:[a-z]${WORD_END})?|[ap]\.m${WORD_END}`,
    String.raw`(?:${LEADING}|${TRAILING}|(?<!['\w-])[a-hj-z](?=\.$))\.(?!\.)`,
    // Telephone numbers and dates; then decimals, times, ordinals and decades. A unit is a word of its own.
    String.raw`(?:\d{1,4}[-/]){2,3}\d{2,4}${WORD_END}|\d+\\/\d+|\d{3}-\d{4}${WORD_END}|'\d\ds?${WORD_END}`,
    String.raw`\d+(?:[.,:]\d+)+|\d+(?:(?:st|nd|rd|th|'?s)${WORD_END}|(?=(?:[a-z]{2,}|[km])?${WORD_END}))`,
    `(?<=${LETTER}|\\.|^)(?:n't|'(?:s|m|d|ll|re|ve))${WORD_END}|${LETTER}+?(?=n't${WORD_END})`,
    `(?:can(?=not${WORD_END})|(?:gon|wan)(?=na${WORD_END})|got(?=ta${WORD_END}))`,
    `(?:do|does|did|is|was|are|could|would|should|have|ca|wo)(?=nt${WORD_END})`,
    `(?:i(?=(?:m|ve)${WORD_END})|(?:that|there|what)(?=s${WORD_END})|(?:you|they)(?=re${WORD_END}))`,
    `(?:${PREFIX}-(?=${LETTER}))?${LETTER}+(?:(?:_+|[&.]|'(?!(?:s|m|d|ll|re|ve)${WORD_END}))${LETTER}+)*`,
    `[:;=]-?[()dp]${WORD_END}$`,
    String.raw`-[lr][rs]b-|[.!?]+|''|([-*=_~<>+#\x60])\1*|[\ud800-\udbff][\udc00-\udfff]|[^]`,
  ].join('|'),
  'y',
);

const WHOLE_ADDRESS = new RegExp(`^(?:${ADDRESS})$`);
const LEADING_ABBREVIATION = new RegExp(String.raw`^(?:${LEADING}|e\.g|i\.e)\.$`);
/** A plain word, perhaps with a mark after it, that no rule of `TOKEN` would split or join: most chunks. */
const SIMPLE = new RegExp(
  `^(?!(?:cannot|[gw][oa]nna|gotta|im|ive|thats|theres|whats|youre|theyre|[a-z]{2,6}nt)\\b|(?:${LEADING}|${TRAILING}|.)\\.)[a-z]+(?=[,.;:?!)]?$)`,
  'i',
);
/** Two sentences with no space between them. */
const RUN_ON = /^[A-Za-z]*[a-z]{2}(?=\.[A-Z][a-z']*$)/;
const GRAVE_APOSTROPHE = /(?<=[a-z])`(?=[a-z])/gi;
/** As text that is already tokenised writes them. */
const BRACKETS = new Map(Object.entries({ '-LRB-': '(', '-RRB-': ')', '-LSB-': '[', '-RSB-': ']' }));
const HAS_LETTER = new RegExp(LETTER);

export function isAddress(spelling: string): boolean {
  return /[.:@]./.test(spelling) && WHOLE_ADDRESS.test(outline(spelling));
}

export function isLeadingAbbreviation(form: string): boolean {
  return LEADING_ABBREVIATION.test(form);
}

export function splitChunk(chunk: string, lexicon: Lexicon): Piece[] {
  const simple = SIMPLE.exec(chunk)?.[0];
  if (simple !== undefined) {
    const word = { start: 0, end: simple.length, spelling: simple };
    return simple === chunk
      ? [word]
      : [word, { start: word.end, end: chunk.length, spelling: chunk[word.end] }];
  }
  const { text, origins } = plainText(withoutLineEndHyphens(chunk, lexicon).replace(GRAVE_APOSTROPHE, "'"));
  const ascii = outline(text);
  const pieces: Piece[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    TOKEN.lastIndex = start;
    const match = text.slice(start, start + (TOKEN.exec(ascii) as RegExpExecArray)[0].length);
    const firstSentence = RUN_ON.exec(match);
    const token = firstSentence && !isAddress(match) ? firstSentence[0] : match;
    end = start + token.length;
    pieces.push({
      start: origins?.starts[start] ?? start,
      end: origins?.ends[end - 1] ?? end,
      spelling: spell(token, start > 0 ? ascii[start - 1] : '', ascii.slice(end, end + 1)),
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

/** Only its neighbours tell which way a straight quote faces, a hyphen from a dash, and a call from an aside. */
function spell(token: string, before: string, after: string): string {
  if (token === '"' || token === "''" || token === "'") {
    const opens = after !== '' && /^$|[-([{"':]/.test(before) && !/[,;:!?)\]]/.test(after);
    if (token === "'") return opens ? '`' : token;
    return opens ? '``' : '"';
  }
  if ((token === '(' || token === '[') && HAS_LETTER.test(before) && !/\d/.test(after)) return '((';
  return token === '-' && !(HAS_LETTER.test(before) && after !== '') ? '--' : (BRACKETS.get(token) ?? token);
}
