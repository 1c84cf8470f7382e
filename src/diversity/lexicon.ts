import type { Inflection } from '../taxonomy/inflection.ts';
import { hashOf, NOT_FOUND, shiftOf } from '../taxonomy/string-index.ts';
import type { Pool, Taxonomy } from '../taxonomy/taxonomy.ts';
import { mayEndPhrase } from '../taxonomy/word-index.ts';

/** A token's `wordKey`, with what it adds to the hash of a phrase. */
export interface Spelling {
  readonly key: string;
  readonly hash: number;
  readonly shift: number;
}

/** What a token stands for as a noun, or as the last word of one. */
export interface Reading {
  /** The taxonomy's word, or `NOT_FOUND`. */
  readonly word: number;
  /** Of the word's first sense. */
  readonly pool: Pool | undefined;
  /** The forms under which a phrase that ends in this token may be listed, the best first. */
  readonly endings: readonly Spelling[];
}

/** One distinct token. It is kept between texts, so that each is looked up once. */
export interface WordForm extends Spelling {
  /** Its lemma, where the input gives one. */
  readonly lemma: string | undefined;
  reading: Reading | undefined;
}

export function wordForm(key: string, lemma?: string): WordForm {
  return { key, hash: hashOf(key), shift: shiftOf(key), lemma, reading: undefined };
}

/** Finds a taxonomy's words from the forms that they take in a text. */
export class Lexicon {
  readonly taxonomy: Taxonomy;
  readonly inflection: Inflection;

  constructor(taxonomy: Taxonomy, inflection: Inflection) {
    this.taxonomy = taxonomy;
    this.inflection = inflection;
  }

  read(form: WordForm): Reading {
    if (!form.reading) {
      const { taxonomy } = this;
      const keys = this.listedForms(form.key, form.lemma);
      const word = this.bestWord(keys);
      form.reading = {
        word,
        pool: word === NOT_FOUND ? undefined : taxonomy.pool(word),
        endings: keys
          .map((key) => wordForm(key))
          .filter(({ hash }) => mayEndPhrase(taxonomy.packed.words, hash)),
      };
    }
    return form.reading;
  }

  /** The word for a noun or phrase in either number, or `NOT_FOUND`. */
  find(key: string): number {
    return this.bestWord(this.listedForms(key));
  }

  /** A preferred label wins over a synonym. */
  isBetter(word: number, rival: number): boolean {
    const { preferredWords } = this.taxonomy.packed;
    return word !== NOT_FOUND && (rival === NOT_FOUND || (word < preferredWords && rival >= preferredWords));
  }

  private bestWord(keys: readonly string[]): number {
    let best = NOT_FOUND;
    for (const key of keys) {
      const word = this.taxonomy.findWord(key);
      if (this.isBetter(word, best)) best = word;
    }
    return best;
  }

  /** A wordnet's singular wins even where it lists the plural too. A term is taken as written, if it can be. */
  private listedForms(key: string, lemma?: string): string[] {
    const lastWordAt = Math.max(key.lastIndexOf('_'), key.lastIndexOf('-')) + 1;
    const inflected = (words: string[]): string[] => words.map((word) => key.slice(0, lastWordAt) + word);
    const singulars = (): string[] => inflected(this.inflection.possibleSingulars(key.slice(lastWordAt)));
    if (this.taxonomy.packed.kind === 'wordnet') {
      return lemma === key ? [key] : [...(lemma === undefined ? singulars() : [lemma]), key];
    }
    const plurals = inflected(this.inflection.possiblePlurals(key.slice(lastWordAt)));
    return [...new Set([key, lemma ?? key, ...singulars(), ...plurals])];
  }
}
