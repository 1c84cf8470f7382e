import type { PartOfSpeech } from '../language/sentence.ts';
import { isCommonNoun, PLURAL_NOUN, TAGS } from '../language/tags.ts';
import { findHash, hashOf, NOT_FOUND } from '../taxonomy/string-index.ts';
import type { Pool } from '../taxonomy/taxonomy.ts';
import { mayEndPhrase } from '../taxonomy/word-index.ts';
import type { Lexicon, Spelling } from './lexicon.ts';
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

const is = (tag: number, upos: PartOfSpeech): boolean => TAGS[tag].upos === upos;

/** A hyphen adds nothing to a hash. */
const isHyphen = ({ shift }: Spelling): boolean => shift === 1;

/**
 * Finds the common nouns among tokens. A wordnet's compound must end in a noun, and not start with a determiner.
 * A term is specialised enough to be taken wherever its words stand together, and even where it looks like a name.
 */
export class NounFinder {
  private readonly lexicon: Lexicon;
  private readonly findsTerms: boolean;

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
    this.findsTerms = lexicon.taxonomy.packed.kind === 'terms';
  }

  find(tokens: Tokens, compounds: boolean): FoundNoun[] {
    const nouns: FoundNoun[] = [];
    this.scan(tokens, 0, tokens.count, compounds, nouns);
    return nouns;
  }

  lemmaOf(tokens: Tokens, { last, pool }: FoundNoun): string {
    if (pool) return pool.lemma;
    const { key, lemma } = tokens.formAt(last);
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
    const form = tokens.formAt(last);
    const { word, pool, endings } = form.reading ?? this.lexicon.read(form);
    const noun = { first: last, last, word, pool };
    for (let index = 0; index < endings.length; index++) this.extend(tokens, noun, endings[index], floor);
    const tag = tokens.tags[last];
    return isCommonNoun(tag) || noun.first < last || (pool && is(tag, 'PROPN')) ? noun : undefined;
  }

  /** Walks back from the noun's last token for as long as some phrase ends in the tokens passed. */
  private extend(tokens: Tokens, noun: FoundNoun, ending: Spelling, floor: number): void {
    const { words } = this.lexicon.taxonomy.packed;
    let { hash, shift } = ending;
    let next = noun.last;
    for (let first = noun.last - 1; first >= floor && tokens.opens[first + 1] === 0; first--) {
      const form = tokens.formAt(first);
      if (isHyphen(form)) continue;
      if (tokens.tags[first] === PLURAL_NOUN && is(tokens.tags[next], 'ADP')) {
        // The plural of `head of state` is `heads of state`.
        const singular = form.lemma ?? this.lexicon.inflection.singular(form.key, true);
        this.offer(
          tokens,
          noun,
          first,
          singular,
          ending.key,
          (Math.imul(hashOf(singular), shift) + hash) | 0,
        );
      }
      hash = (Math.imul(form.hash, shift) + hash) | 0;
      if (!mayEndPhrase(words, hash)) return;
      this.offer(tokens, noun, first, form.key, ending.key, hash);
      shift = Math.imul(shift, form.shift);
      next = first;
    }
  }

  /** Makes the noun start at `first`, if the taxonomy lists that phrase and it beats the noun so far. */
  private offer(
    tokens: Tokens,
    noun: FoundNoun,
    first: number,
    opening: string,
    ending: string,
    hash: number,
  ): void {
    const { taxonomy } = this.lexicon;
    const candidate = findHash(taxonomy.packed.words, hash);
    if (candidate === NOT_FOUND || first > noun.first) return;
    if (!this.findsTerms && is(tokens.tags[first], 'DET')) return;
    let key = opening;
    for (let token = first + 1; token <= noun.last; token++) {
      if (tokens.starts[token] > tokens.ends[token - 1]) key += '_';
      key += token === noun.last ? ending : tokens.formAt(token).key;
    }
    const word = taxonomy.pool(candidate).lemma === key ? candidate : taxonomy.findWord(key);
    if (!this.lexicon.isBetter(word, first === noun.first ? noun.word : NOT_FOUND)) return;
    noun.first = first;
    noun.word = word;
    noun.pool = taxonomy.pool(word);
  }
}
