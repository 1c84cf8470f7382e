import { USUALLY_NAME } from './lexicon.ts';
import { capitalised } from './spelling.ts';
import { FLAGS, NO_WORD, RECASED, RECORD, type WordCache } from './word-cache.ts';
import { CAPITALISED, CAPITALS, FUNCTION_WORD, LOWER_CASE, NAME } from './word-traits.ts';

const CASED = LOWER_CASE | CAPITALISED | CAPITALS;

/**
 * In a sentence in capitals or a heading in title case, case says nothing about names. This gives each of its
 * words the case that it usually has, so that the sentence is tagged like its ordinary twin.
 */
export function recase(cache: WordCache, words: Int32Array, first: number, end: number): void {
  const { traits, forms } = cache;
  const inCapitals = isInCapitals(traits, words, first, end);
  if (!inCapitals && !isInTitleCase(traits, words, first, end)) return;
  const isNamePair = (token: number): boolean =>
    token >= first &&
    token + 1 < end &&
    cache.lexicon.entry(`${forms[words[token]]} ${forms[words[token + 1]]}`).nameness >= USUALLY_NAME;
  let opening = true;
  for (let token = first; token < end; token++) {
    const slot = words[token];
    const flags = traits[slot * RECORD + FLAGS];
    if (flags & (inCapitals ? CAPITALS | CAPITALISED : CAPITALISED)) {
      const capital = opening || (flags & NAME) !== 0 || isNamePair(token - 1) || isNamePair(token);
      const field = slot * RECORD + RECASED + Number(capital);
      if (traits[field] === NO_WORD)
        traits[field] = cache.slotOf(capital ? capitalised(forms[slot]) : forms[slot]);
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
