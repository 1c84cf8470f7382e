import type { PartOfSpeech } from '../language/sentence.ts';
import { isCommonNoun, PLURAL_NOUN, TAGS } from '../language/tags.ts';
import { findHash, hashOf, NOT_FOUND } from '../taxonomy/string-index.ts';
import type { Pool } from '../taxonomy/taxonomy.ts';
import { mayEndPhrase, type WordIndex } from '../taxonomy/word-index.ts';
import type { Lexicon } from './lexicon.ts';
import type { Tokens } from './tokens.ts';

/** One occurrence of a noun, over the tokens from `first` to `last`. */
export interface FoundNoun {
  first: number;
  readonly last: number;
  /** The taxonomy's word, or `NOT_FOUND`. */
  word: number;
  /** Of the first sense, until another is chosen. */
  pool: Pool | undefined;
}

/** The tokens from `first` to a noun's last, with the last spelled as one of its endings. */
interface Phrase {
  readonly first: number;
  /** The first token's spelling, if not its own. */
  readonly opening: string | undefined;
  readonly ending: number;
}

const is = (tag: number, upos: PartOfSpeech): boolean => TAGS[tag].upos === upos;

/** A hyphen adds nothing to a hash. */
const HYPHEN_SHIFT = 1;

/**
 * Finds the common nouns among tokens. A wordnet's compound must end in a noun, and not start with a determiner.
 * A term is specialised enough to be taken wherever its words stand together, and even where it looks like a name.
 */
export class NounFinder {
  private readonly lexicon: Lexicon;
  private readonly words: WordIndex;
  private readonly findsTerms: boolean;

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
    this.words = lexicon.taxonomy.packed.words;
    this.findsTerms = lexicon.taxonomy.packed.kind === 'terms';
  }

  find(tokens: Tokens, compounds: boolean): FoundNoun[] {
    const nouns: FoundNoun[] = [];
    this.scan(tokens, 0, tokens.count, compounds, nouns);
    return nouns;
  }

  lemmaOf(tokens: Tokens, { last, pool }: Pick<FoundNoun, 'last' | 'pool'>): string {
    if (pool) return pool.lemma;
    const { key, lemma } = tokens.forms.spelling(tokens.words[last]);
    return lemma ?? this.lexicon.inflection.singular(key, tokens.tags[last] === PLURAL_NOUN);
  }

  private scan(tokens: Tokens, from: number, to: number, compounds: boolean, nouns: FoundNoun[]): void {
    const { tags } = tokens;
    const { findsTerms } = this;
    for (let last = from; last < to; last++) {
      if (!isCommonNoun(tags[last]) && !findsTerms) continue;
      let noun = this.nounEndingAt(tokens, last, compounds ? from : last);
      if (noun && noun.first < last) noun = this.settleOverlap(tokens, noun, nouns);
      if (noun) nouns.push(noun);
    }
  }

  /** Of two compounds that share words, the longer wins, or else the earlier. The other's remaining words are read again. */
  private settleOverlap(tokens: Tokens, compound: FoundNoun, nouns: FoundNoun[]): FoundNoun | undefined {
    const before = nouns.findLastIndex(({ first }) => first < compound.first);
    const rival = before >= 0 && nouns[before].last >= compound.first ? nouns[before] : undefined;
    if (rival && rival.last - rival.first >= compound.last - compound.first) {
      const shorter = this.nounEndingAt(tokens, compound.last, rival.last + 1);
      return shorter && this.settleOverlap(tokens, shorter, nouns);
    }
    nouns.length = rival ? before : before + 1;
    if (rival) this.scan(tokens, rival.first, compound.first, true, nouns);
    return compound;
  }

  /** The longest noun that ends at `last` and starts no earlier than `floor`. */
  private nounEndingAt(tokens: Tokens, last: number, floor: number): FoundNoun | undefined {
    const { forms } = tokens;
    const slot = tokens.words[last];
    const noun = { first: last, last, word: forms.word(slot), pool: forms.pool(slot) };
    for (let ending = forms.firstEnding(slot); forms.endingShifts[ending] !== 0; ending++) {
      this.extend(tokens, noun, ending, floor);
    }
    const tag = tokens.tags[last];
    return isCommonNoun(tag) || noun.first < last || (noun.pool && is(tag, 'PROPN')) ? noun : undefined;
  }

  /** Walks back from the noun's last token for as long as some phrase ends in the tokens passed. */
  private extend(tokens: Tokens, noun: FoundNoun, ending: number, floor: number): void {
    const { forms, words, tags } = tokens;
    let hash = forms.endingHashes[ending];
    let shift = forms.endingShifts[ending];
    let beforePreposition = false;
    for (let first = noun.last - 1; first >= floor && tokens.opens[first + 1] === 0; first--) {
      const slot = words[first];
      if (forms.shift(slot) === HYPHEN_SHIFT) continue;
      if (beforePreposition && isCommonNoun(tags[first])) {
        // The plural of `head of state` is `heads of state`.
        const singular = this.lemmaOf(tokens, { last: first, pool: forms.pool(slot) });
        this.offer(
          tokens,
          noun,
          { first, opening: singular, ending },
          (Math.imul(hashOf(singular), shift) + hash) | 0,
        );
      }
      hash = (Math.imul(forms.hash(slot), shift) + hash) | 0;
      if (!mayEndPhrase(this.words, hash)) return;
      this.offer(tokens, noun, { first, opening: undefined, ending }, hash);
      shift = Math.imul(shift, forms.shift(slot));
      beforePreposition = is(tags[first], 'ADP');
    }
  }

  /** Makes the noun the phrase, if the taxonomy lists it and it beats the noun so far. */
  private offer(tokens: Tokens, noun: FoundNoun, { first, opening, ending }: Phrase, hash: number): void {
    const { taxonomy } = this.lexicon;
    const { forms, words } = tokens;
    if (first > noun.first || (!this.findsTerms && is(tokens.tags[first], 'DET'))) return;
    const candidate = findHash(this.words, hash);
    if (candidate === NOT_FOUND) return;
    let key = opening ?? forms.key(words[first]);
    for (let token = first + 1; token <= noun.last; token++) {
      if (tokens.starts[token] > tokens.ends[token - 1]) key += '_';
      key += token === noun.last ? forms.endingKeys[ending] : forms.key(words[token]);
    }
    const word = taxonomy.pool(candidate).lemma === key ? candidate : taxonomy.findWord(key);
    if (!this.lexicon.isBetter(word, first === noun.first ? noun.word : NOT_FOUND)) return;
    noun.first = first;
    noun.word = word;
    noun.pool = taxonomy.pool(word);
  }
}
