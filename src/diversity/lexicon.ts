import type { Inflection } from '../taxonomy/inflection.ts';
import { NOT_FOUND } from '../taxonomy/string-index.ts';
import type { Taxonomy } from '../taxonomy/taxonomy.ts';

/** Finds a taxonomy's words from the forms that they take in a text. */
export class Lexicon {
  readonly taxonomy: Taxonomy;
  readonly inflection: Inflection;

  constructor(taxonomy: Taxonomy, inflection: Inflection) {
    this.taxonomy = taxonomy;
    this.inflection = inflection;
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

  bestWord(keys: readonly string[]): number {
    let best = NOT_FOUND;
    for (const key of keys) {
      const word = this.taxonomy.findWord(key);
      if (this.isBetter(word, best)) best = word;
    }
    return best;
  }

  /** A wordnet's singular wins even where it lists the plural too. A term is taken as written, if it can be. */
  listedForms(key: string, lemma?: string): string[] {
    const lastWordAt = Math.max(key.lastIndexOf('_'), key.lastIndexOf('-')) + 1;
    const inflected = (words: string[]): string[] => words.map((word) => key.slice(0, lastWordAt) + word);
    const singulars = (): string[] => inflected(this.inflection.possibleSingulars(key.slice(lastWordAt)));
    if (this.taxonomy.packed.kind === 'wordnet') {
      if (lemma !== undefined) return [...new Set([lemma, key])];
      // WordNet has `cofounder` and `cafe` for `co-founder` and `café`.
      const plain = /[-\P{ASCII}]/u.test(key) ? key.normalize('NFD').replace(/[-\p{M}]/gu, '') : key;
      return [...singulars(), key, ...(plain === key ? [] : this.listedForms(plain))];
    }
    const plurals = inflected(this.inflection.possiblePlurals(key.slice(lastWordAt)));
    return [...new Set([key, lemma ?? key, ...singulars(), ...plurals])];
  }
}
