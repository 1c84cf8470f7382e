import {
  CAPITALISED,
  CAPITALS,
  FLAGS,
  FULL_STOP,
  FUNCTION_WORD,
  LOWER_CASE,
  NAME,
  NO_WORD,
  RECASED,
  RECORD,
} from './layout.ts';
import { USUALLY_NAME } from './lexicon.ts';
import { capitalised } from './spelling.ts';
import type { TokenBlock } from './token-block.ts';
import type { WordCache } from './word-cache.ts';

const CASED = LOWER_CASE | CAPITALISED | CAPITALS;

/**
 * In a sentence in capitals or a heading in title case, case says nothing about names. This gives each of its
 * words the case that it usually has, so that the sentence is tagged like its ordinary twin.
 */
export function recase(cache: WordCache, words: Int32Array, first: number, end: number): void {
  if (isInCapitals(cache.traits, words, first, end))
    restoreCase(cache, words.subarray(first, end), CAPITALS | CAPITALISED);
  else if (isInTitleCase(cache.traits, words, first, end))
    restoreCase(cache, words.subarray(first, end), CAPITALISED);
}

function restoreCase(cache: WordCache, words: Int32Array, affected: number): void {
  const { traits } = cache;
  const forms = Array.from(words, (slot) => cache.spellings[slot].toLowerCase());
  const startsName = forms.map(
    (form, token) => cache.lexicon.entry(`${form} ${forms[token + 1] ?? ''}`).nameness >= USUALLY_NAME,
  );
  let opening = true;
  for (let token = 0; token < words.length; token++) {
    const record = words[token] * RECORD;
    const flags = traits[record + FLAGS];
    if (flags & affected) {
      const capital =
        opening || (flags & NAME) !== 0 || startsName[token] || (token > 0 && startsName[token - 1]);
      const field = record + RECASED + Number(capital);
      if (traits[field] === NO_WORD)
        traits[field] = cache.slotOf(capital ? capitalised(forms[token]) : forms[token]);
      words[token] = traits[field];
    }
    if (flags & (CASED | FUNCTION_WORD)) opening = false;
  }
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
  if (end - first < 4 || ends[end - 2] === starts[end - 1]) return;
  if (!(cache.traits[words[end - 1] * RECORD + FLAGS] & FULL_STOP)) return;
  for (let token = first + 1; token < end; token++) {
    if (ends[token] - starts[token] === 1 && text[starts[token]] === '-') words[token] = cache.slotOf('-');
  }
}
