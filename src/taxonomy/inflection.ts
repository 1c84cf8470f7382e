import { type StringList, stringAt } from './lists.ts';
import { findString, NOT_FOUND, type StringIndex } from './string-index.ts';
import type { Taxonomy } from './taxonomy.ts';

export interface IrregularPlurals {
  readonly plurals: StringIndex;
  /** Beside `plurals`. A word that only looks like a plural, such as `physics`, is its own singular. */
  readonly singulars: StringList;
}

type Endings = readonly (readonly [from: string, to: string])[];

/** From plural to singular, in order of preference: `lenses` could be `lense`, but such pairs are listed as irregular. */
const REGULAR: Endings = [
  ['s', ''],
  ['ies', 'y'],
  ['ses', 's'],
  ['xes', 'x'],
  ['zes', 'z'],
  ['ches', 'ch'],
  ['shes', 'sh'],
  ['oes', 'o'],
  ['men', 'man'],
  ['children', 'child'],
];

/** For technical words that WordNet lacks: `nanolaminae`, `metamaterial spectra`. */
const CLASSICAL: Endings = [
  ['ae', 'a'],
  ['ses', 'sis'],
  ['ices', 'ex'],
  ['ices', 'ix'],
  ['i', 'us'],
  ['a', 'um'],
];

const TO_PLURAL: Endings = [...REGULAR, ...CLASSICAL].map(([plural, singular]) => [singular, plural]);

/** The word with each of the endings that it has replaced by its partner. */
function respelled(word: string, endings: Endings): string[] {
  const words: string[] = [];
  for (let index = 0; index < endings.length; index++) {
    const from = endings[index][0];
    if (word.length > from.length && word.endsWith(from)) {
      words.push(word.slice(0, word.length - from.length) + endings[index][1]);
    }
  }
  return words;
}

/** The singulars and plurals of English nouns, with WordNet as the dictionary. Words are in lower case. */
export class Inflection {
  private readonly dictionary: Taxonomy;
  private readonly irregular: IrregularPlurals;
  private irregularPlurals: Map<string, string[]> | undefined;

  constructor(dictionary: Taxonomy, irregular: IrregularPlurals) {
    this.dictionary = dictionary;
    this.irregular = irregular;
  }

  /** The word's singular, even where the dictionary lists the plural too; undefined if it knows neither. */
  knownSingular(word: string): string | undefined {
    const irregular = findString(this.irregular.plurals, word);
    if (irregular !== NOT_FOUND) return stringAt(this.irregular.singulars, irregular);
    return [...this.regularSingulars(word), word].find(
      (lemma) => this.dictionary.findWord(lemma) !== NOT_FOUND,
    );
  }

  /** As `knownSingular`, with a guess by spelling for an unknown word that is used as a plural. */
  singular(word: string, plural: boolean): string {
    const guess = (): string =>
      word.replace(/(?<=[^aeiou])ies$/, 'y').replace(/(?<=ss|x|[cs]h)es$|(?<=[^s])s$/, '');
    return this.knownSingular(word) ?? (plural ? guess() : word);
  }

  /** What the word may be the plural of, the likeliest first. */
  possibleSingulars(word: string): string[] {
    const known = this.knownSingular(word);
    if (known !== undefined) return known === word ? [] : [known];
    return [...this.regularSingulars(word), ...respelled(word, CLASSICAL)];
  }

  /** What the word's plural may be. Some are no words at all, which is harmless in a look-up. */
  possiblePlurals(word: string): string[] {
    const bySpelling = respelled(word, TO_PLURAL);
    // `physics` is not the plural of `physic`.
    const plausible = bySpelling.filter((plural) => (this.knownSingular(plural) ?? word) === word);
    return [...this.irregularPluralsOf(word), ...plausible];
  }

  private regularSingulars(word: string): string[] {
    return word.endsWith('ss') ? [] : respelled(word, REGULAR);
  }

  private irregularPluralsOf(word: string): string[] {
    if (!this.irregularPlurals) {
      const { plurals, singulars } = this.irregular;
      this.irregularPlurals = new Map();
      for (const index of plurals.hashes.keys()) {
        const singular = stringAt(singulars, index);
        const others = this.irregularPlurals.get(singular) ?? [];
        this.irregularPlurals.set(singular, [...others, stringAt(plurals.strings, index)]);
      }
    }
    return this.irregularPlurals.get(word) ?? [];
  }
}
