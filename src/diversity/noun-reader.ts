import { UsageError } from '../core/errors.ts';
import type { Tagger } from '../language/tagger.ts';
import { NOT_FOUND } from '../taxonomy/string-index.ts';
import type { Pool } from '../taxonomy/taxonomy.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import type { Lexicon } from './lexicon.ts';
import { type FoundNoun, NounFinder } from './noun-finder.ts';
import type { NounOptions } from './options.ts';
import { fixedPools, type SenseTable } from './sense-table.ts';
import { type TaggedText, TokenSource, type Tokens } from './tokens.ts';

/** English text, lemmas, or words that are tagged already. */
export type TextInput = string | TaggedText;

/** Some consecutive tokens with their nouns, in order. Use it up before reading any more of any text. */
export interface Stretch {
  readonly tokens: Tokens;
  readonly nouns: readonly FoundNoun[];
}

/** What a call's options come to in one taxonomy. */
interface Choices {
  readonly ignored: ReadonlySet<string>;
  readonly fixed: ReadonlyMap<number, Pool>;
}

/** The path from a text to its nouns, each in the sense that is to be counted. */
export class NounReader {
  private readonly lexicon: Lexicon;
  private readonly source: TokenSource;
  private readonly finder: NounFinder;
  private readonly fixed: ReadonlyMap<number, Pool>;
  /** A corpus is read with the same options throughout, so they are worked out once. */
  private last: { signature: string; choices: Choices } | undefined;

  constructor(lexicon: Lexicon, loadTagger: () => Tagger, table: SenseTable) {
    this.lexicon = lexicon;
    this.source = new TokenSource(loadTagger);
    this.finder = new NounFinder(lexicon);
    this.fixed = fixedPools(lexicon, table);
  }

  *read(input: TextInput, options: NounOptions): Generator<Stretch> {
    const { ignored, fixed } = this.choices(options);
    const compounds = options.compounds !== false && !(options.lemmas && typeof input === 'string');
    for (const tokens of this.tokensOf(input, options)) {
      let nouns = this.finder.find(tokens, compounds);
      if (fixed.size > 0) for (const noun of nouns) noun.pool = fixed.get(noun.word) ?? noun.pool;
      if (ignored.size > 0) nouns = nouns.filter((noun) => !ignored.has(this.lemmaOf(tokens, noun)));
      yield { tokens, nouns };
    }
  }

  lemmaOf(tokens: Tokens, noun: FoundNoun): string {
    return this.finder.lemmaOf(tokens, noun);
  }

  private tokensOf(input: TextInput, { lemmas }: NounOptions): Iterable<Tokens> {
    if (typeof input === 'string') return lemmas ? this.source.ofLemmas(input) : this.source.ofText(input);
    if (Array.isArray(input?.sentences)) return this.source.ofTagged(input);
    throw new UsageError('the text must be a string, or tagged words as { text, sentences }.');
  }

  private choices({ ignore = [], senses, lemmas }: NounOptions): Choices {
    const signature = ignore.length > 0 || senses ? JSON.stringify([ignore, senses, lemmas]) : '';
    if (this.last?.signature !== signature) {
      const { lexicon } = this;
      const ignored = new Set(ignore.map(wordKey));
      // In running text `things` can only mean the lemma `thing`. In a list of lemmas it is one of its own.
      for (const key of [...ignored]) {
        const word = lemmas ? lexicon.taxonomy.findWord(key) : NOT_FOUND;
        const meant = word === NOT_FOUND ? lexicon.find(key) : word;
        if (meant !== NOT_FOUND) ignored.add(lexicon.taxonomy.lemmaOf(meant));
      }
      const fixed = new Map([...this.fixed, ...fixedPools(lexicon, senses ?? {})]);
      this.last = { signature, choices: { ignored, fixed } };
    }
    return this.last.choices;
  }
}
