import { type Lexicon, USUALLY_NAME } from '../../language/lexicon.ts';
import { TAGS } from '../../language/tags.ts';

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

export function canBeVerb(form: string, lexicon: Lexicon): boolean {
  return lexicon.entry(form).readings.some((reading) => TAGS[reading >> 2].upos === 'VERB');
}
