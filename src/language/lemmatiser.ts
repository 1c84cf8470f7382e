import type { Lexicon } from './lexicon.ts';
import { TAGS, tagOf } from './tags.ts';

interface Inflection {
  /** The tag that the lemma has as a word of its own. */
  readonly base: number;
  /** Endings with what replaces them, in order of preference. */
  readonly endings: readonly [ending: RegExp, replacement: string][];
}

function endingsFor(suffix: string): Inflection['endings'] {
  const rule = (before: string, replacement: string): [RegExp, string] => [
    new RegExp(`${before}${suffix}$`),
    replacement,
  ];
  return [
    rule('(?<=.[^aeiou])i', 'y'),
    // One vowel and one consonant would have been doubled, had there been no e: hoped, hopped.
    rule('(?<=(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]|[cuvz]|[^s]s|[^aeilr]l|[^n]g)', 'e'),
    rule('(?<![bdgmnprt]{2})', ''),
    rule(String.raw`([bdgmnprtl])\1`, '$1'),
    rule('', ''),
    rule('', 'e'),
  ];
}

const S_ENDINGS: Inflection['endings'] = [
  [/(?<=..)ies$/, 'y'],
  [/(?<=ss|x|zz|[cs]h)es$/, ''],
  [/(?<=[^s])'?s$/, ''],
  [/es$/, ''],
];
const PAST = { base: tagOf('VERB'), endings: endingsFor('ed') };
const INFLECTIONS: Record<string, Inflection> = {
  NNS: { base: tagOf('NOUN'), endings: [...S_ENDINGS, [/men$/, 'man']] },
  VBZ: { base: tagOf('VERB'), endings: S_ENDINGS },
  VBD: PAST,
  VBN: PAST,
  VBG: { base: tagOf('VERB'), endings: endingsFor('ing') },
  JJR: { base: tagOf('ADJ'), endings: endingsFor('er') },
  JJS: { base: tagOf('ADJ'), endings: endingsFor('est') },
};

/** Finds a word's dictionary form by its ending, checked against the lexicon, unless it is a listed exception. */
export class Lemmatiser {
  private readonly lexicon: Lexicon;
  /** Keyed by `exceptionKey`. */
  private readonly exceptions: ReadonlyMap<string, string>;

  constructor(lexicon: Lexicon, exceptions: Iterable<[key: string, lemma: string]>) {
    this.lexicon = lexicon;
    this.exceptions = new Map(exceptions);
  }

  lemma(form: string, tag: number): string {
    const listed = this.exceptions.get(exceptionKey(form, tag));
    const inflection = INFLECTIONS[TAGS[tag].xpos];
    if (listed !== undefined || inflection === undefined) return listed ?? form;
    const guesses = inflection.endings
      .filter(([ending]) => ending.test(form))
      .map(([ending, replacement]) => form.replace(ending, replacement));
    const isWord = (guess: string): boolean =>
      this.lexicon.entry(guess).readings.some((reading) => reading >> 2 === inflection.base);
    return (guesses.find(isWord) ?? guesses[0]) || form;
  }
}

export function exceptionKey(form: string, tag: number): string {
  return `${tag} ${form}`;
}
