import { UsageError } from '../core/errors.ts';
import type { Tagger } from '../language/tagger.ts';
import { NOT_FOUND } from '../taxonomy/string-index.ts';
import type { Pool } from '../taxonomy/taxonomy.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import type { Lexicon } from './lexicon.ts';
import { type FoundNoun, NounFinder } from './noun-finder.ts';
import type { NounOptions } from './options.ts';
import { type SenseChooser, SenseMemory } from './senses/sense-chooser.ts';
import { fixedPools, type SenseTable } from './senses/sense-table.ts';
import { GivenTokens, type TaggedText, TextTokens, type Tokens, tokensBefore } from './tokens.ts';

/** English text, lemmas, or words that are tagged already. */
export type TextInput = string | TaggedText;

/** Some consecutive tokens with their nouns, in order. Use it up before reading any more of any text. */
export interface Stretch {
  readonly tokens: Tokens;
  readonly nouns: readonly FoundNoun[];
}

/** For a text that is one part of a longer one. */
export interface Part {
  /** What the earlier parts left. Reading updates it. */
  readonly memory?: SenseMemory;
  /** The start of a sentence, from which on the text is only looked at and not read. */
  readonly until?: number;
}

/** What a call's options come to in one taxonomy. */
interface Choices {
  readonly ignored: ReadonlySet<string>;
  readonly fixed: ReadonlyMap<number, Pool>;
}

/** The path from a text to its nouns, each in the sense that is to be counted. */
export class NounReader {
  private readonly lexicon: Lexicon;
  private readonly loadTagger: () => Tagger;
  private tagging: TextTokens | undefined;
  private readonly given: GivenTokens;
  private readonly finder: NounFinder;
  private readonly fixed: ReadonlyMap<number, Pool>;
  private readonly chooser: SenseChooser | undefined;
  /** A corpus is read with the same options throughout, so they are worked out once. */
  private last: { signature: string; choices: Choices } | undefined;

  constructor(lexicon: Lexicon, loadTagger: () => Tagger, table: SenseTable, chooser?: SenseChooser) {
    this.lexicon = lexicon;
    this.loadTagger = loadTagger;
    this.given = new GivenTokens(lexicon);
    this.finder = new NounFinder(lexicon);
    this.fixed = fixedPools(lexicon, table);
    this.chooser = chooser;
  }

  *read(input: TextInput, options: NounOptions, part: Part = {}): Generator<Stretch> {
    const { memory = new SenseMemory(), until } = part;
    const { ignored, fixed } = this.choices(options);
    const compounds = options.compounds !== false && !(options.lemmas && typeof input === 'string');
    for (const block of this.tokensOf(input, options)) {
      const tokens = until === undefined ? block : tokensBefore(block, until);
      let nouns = this.finder.find(tokens, compounds);
      this.chooser?.choose(tokens, nouns, memory);
      if (fixed.size > 0) for (const noun of nouns) noun.pool = fixed.get(noun.word) ?? noun.pool;
      if (ignored.size > 0) nouns = nouns.filter((noun) => !ignored.has(this.lemmaOf(tokens, noun)));
      yield { tokens, nouns };
    }
  }

  /** Where the last sentence that starts before `limit` does so, or 0. */
  lastSentenceStart(text: string, options: NounOptions, limit: number): number {
    let start = 0;
    for (const block of this.tokensOf(text, options)) {
      const { count, opens, starts } = tokensBefore(block, limit);
      start = starts[opens.subarray(0, count).findLastIndex(Boolean)] ?? start;
    }
    return start;
  }

  lemmaOf(tokens: Tokens, noun: FoundNoun): string {
    return this.finder.lemmaOf(tokens, noun);
  }

  private tokensOf(input: TextInput, { lemmas }: NounOptions): Iterable<Tokens> {
    if (typeof input === 'string') {
      if (lemmas) return this.given.ofLemmas(input);
      this.tagging ??= new TextTokens(this.lexicon, this.loadTagger());
      return this.tagging.ofText(input);
    }
    if (Array.isArray(input?.sentences)) return this.given.ofTagged(input);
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
