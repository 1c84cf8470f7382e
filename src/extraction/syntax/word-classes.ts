import { type Lexicon, USUALLY_NAME } from '../../language/lexicon.ts';
import type { PartOfSpeech } from '../../language/sentence.ts';
import { TAGS } from '../../language/tags.ts';
import { wordSet } from './tree.ts';

export const CALENDAR_WORDS =
  wordSet(`year month week day monday tuesday wednesday thursday friday saturday sunday
  january february march april may june july august september october november december`);

/** A category is 1 + the number of a WordNet file: `noun.person` is 18, `noun.location` 15. */
const PERSON = 19;
const LOCATION = 16;
const FOOD = 14;
const SUBSTANCE = 28;

export function namesPerson(lemma: string, lexicon: Lexicon): boolean {
  return lexicon.entry(lemma).category === PERSON;
}

export function namesPlace(form: string, lexicon: Lexicon): boolean {
  return lexicon.entry(form).category === LOCATION;
}

export function namesStuff(form: string, lexicon: Lexicon): boolean {
  return [FOOD, SUBSTANCE].includes(lexicon.entry(form).category);
}

export function isKnownWord(form: string, lexicon: Lexicon): boolean {
  return lexicon.entry(form).familiarity > 0;
}

/** A word of the language, as against one that is unknown or mostly a name. */
export function isOrdinaryWord(form: string, lexicon: Lexicon): boolean {
  const { familiarity, nameness } = lexicon.entry(form);
  return familiarity > 0 && nameness < USUALLY_NAME;
}

export function canBe(upos: PartOfSpeech, form: string, lexicon: Lexicon): boolean {
  return lexicon.entry(form).readings.some((reading) => TAGS[reading >> 2].upos === upos);
}
