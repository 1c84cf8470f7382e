import {
  CAPITALISED,
  CAPITALS,
  CODE,
  FLAGS,
  FULL_STOP,
  FUNCTION_WORD,
  LOWER_CASE,
  NAME,
  RECASED,
  RECORD,
} from './layout.ts';
import { type Lexicon, USUALLY_NAME } from './lexicon.ts';
import { capitalised } from './spelling.ts';
import { isCommonNoun } from './tags.ts';
import type { TokenBlock } from './token-block.ts';
import type { WordCache } from './word-cache.ts';

const CASED = LOWER_CASE | CAPITALISED | CAPITALS;

/**
 * In a sentence in capitals or a heading in title case, case says nothing about names. This gives each of its
 * words the case that it usually has, so that the sentence is tagged like its ordinary twin.
 */
export function recase(cache: WordCache, words: Int32Array, first: number, end: number): void {
  if (isInCapitals(cache.traits, words, first, end)) {
    restoreCase(cache, words.subarray(first, end), CAPITALS | CAPITALISED);
  } else if (isInTitleCase(cache.traits, words, first, end)) {
    restoreCase(cache, words.subarray(first, end), CAPITALISED);
  }
}

function restoreCase(cache: WordCache, words: Int32Array, affected: number): void {
  const { traits } = cache;
  const forms = Array.from(words, (slot) => cache.spelling(slot).toLowerCase());
  const startsName = forms.map(
    (form, token) => cache.lexicon.entry(`${form} ${forms[token + 1] ?? ''}`).nameness >= USUALLY_NAME,
  );
  let opening = true;
  for (let token = 0; token < words.length; token++) {
    const record = words[token] * RECORD;
    const flags = traits[record + FLAGS];
    if (flags & affected) {
      const isName = (flags & NAME) !== 0 && !isTitleAsNoun(cache.lexicon, forms, token);
      const capital = opening || isName || startsName[token] || (token > 0 && startsName[token - 1]);
      const field = record + RECASED + Number(capital);
      if (!capital || flags & CAPITALS) {
        traits[field] ||= cache.slotOf(capital ? capitalised(forms[token]) : forms[token]);
        words[token] = traits[field];
      }
    }
    if (flags & (CASED | FUNCTION_WORD)) opening = false;
  }
}

/** `KING` and `PRESIDENT` are usually parts of names, but not after an article. Short words are mostly acronyms. */
function isTitleAsNoun(lexicon: Lexicon, forms: string[], token: number): boolean {
  if (token === 0 || !/^(?:an?|the)$/.test(forms[token - 1]) || forms[token].length < 4) return false;
  return lexicon.entry(forms[token]).nameness === USUALLY_NAME;
}

function isInCapitals(traits: Int32Array, words: Int32Array, first: number, end: number): boolean {
  let found = false;
  for (let token = first; token < end; token++) {
    const flags = traits[words[token] * RECORD + FLAGS];
    if (flags & LOWER_CASE) return false;
    found ||= (flags & CAPITALS) !== 0 && !(flags & NAME);
  }
  return found;
}

/** Only function words are in lower case, and there are more ordinary words than a name would have. */
function isInTitleCase(traits: Int32Array, words: Int32Array, first: number, end: number): boolean {
  let ordinary = 0;
  let names = 0;
  for (let token = first; token < end; token++) {
    const flags = traits[words[token] * RECORD + FLAGS];
    if (flags & LOWER_CASE && !(flags & FUNCTION_WORD)) return false;
    if (flags & CAPITALISED && flags & NAME) names++;
    else if (flags & CAPITALISED) ordinary++;
  }
  return ordinary >= 3 && ordinary > names;
}

/** A space before the full stop shows text that is already tokenised. A lone hyphen there is no dash: `flex - time`. */
export function rejoinHyphens(
  cache: WordCache,
  text: string,
  { starts, ends, words }: TokenBlock,
  first: number,
  end: number,
): void {
  if (end - first < 4 || text[starts[end - 1] - 1] !== ' ') return;
  if (!(cache.traits[words[end - 1] * RECORD + FLAGS] & FULL_STOP)) return;
  for (let token = first + 1; token < end; token++) {
    if (ends[token] - starts[token] === 1 && text[starts[token]] === '-') words[token] = cache.slotOf('-');
  }
}

export const LEAST_CODE_MARKS = 2;

/**
 * In code, `value` and `list` are identifiers. They stay nouns, but in backticks, so that no taxonomy knows them
 * and code shows as low coverage. Prose about code has more function words, and is left alone.
 */
export function quoteCode(cache: WordCache, { words, tags }: TokenBlock, first: number, end: number): void {
  let codeMarks = 0;
  let functionWords = 0;
  for (let token = first; token < end; token++) {
    const flags = cache.traits[words[token] * RECORD + FLAGS];
    if (flags & CODE) codeMarks++;
    if (flags & FUNCTION_WORD) functionWords++;
  }
  if (codeMarks < LEAST_CODE_MARKS || functionWords >= 2 * codeMarks || end - first > 20 * codeMarks) return;
  for (let token = first; token < end; token++) {
    if (isCommonNoun(tags[token])) words[token] = cache.slotOf(`\`${cache.spelling(words[token])}\``);
  }
}
