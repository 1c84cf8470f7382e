import type { Sentence, Word } from '../language/sentence.ts';
import type { Tagger } from '../language/tagger.ts';
import { PLURAL_NOUN, SINGULAR_NOUN, tagOf } from '../language/tags.ts';
import { OPENS_PARAGRAPH, OPENS_SENTENCE, type TokenBlock, WORD_SLOTS } from '../language/token-block.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import type { Lexicon } from './lexicon.ts';
import { type Spelling, WordForms } from './word-forms.ts';

/** Words that another tool has tagged, in any language, with offsets into `text`. */
export interface TaggedText {
  readonly text: string;
  readonly sentences: readonly Sentence[];
}

/** Consecutive whole sentences of a text. They are valid until the next are asked for. */
export interface Tokens extends TokenBlock {
  /** What the slots in `words` stand for. */
  readonly forms: WordForms;
}

interface GivenToken {
  readonly start: number;
  readonly end: number;
  readonly tag: number;
  readonly opens: number;
  readonly text: string;
  readonly lemma: string | undefined;
}

/** A longer line of lemmas is cut into sentences of this many. */
const SENTENCE_LEMMAS = 512;
const MOST_GIVEN_TOKENS = WORD_SLOTS / 4;

export function tokensBefore(tokens: Tokens, offset: number): Tokens {
  const count = tokens.starts.subarray(0, tokens.count).findLastIndex((start) => start < offset) + 1;
  return { ...tokens, count };
}

function openingAfter(gap: string): number {
  const lineBreaks = gap === ' ' ? 0 : gap.split(/\r\n?|\n/, 3).length - 1;
  return [0, OPENS_SENTENCE, OPENS_PARAGRAPH][lineBreaks];
}

function givenWord({ text, start, end, lemma, upos, xpos }: Word, opens: number): GivenToken {
  const tag = tagOf(upos, xpos);
  // An English plural that is its own lemma has not been lemmatised.
  return {
    start,
    end,
    tag,
    opens,
    text,
    lemma: tag === PLURAL_NOUN && lemma === text.toLowerCase() ? undefined : lemma,
  };
}

/** Running English text, through the tagger. */
export class TextTokens {
  private readonly lexicon: Lexicon;
  private readonly tagger: Tagger;
  /** That of the tagger's slots when `forms` was made. */
  private generation = 0;
  private forms: WordForms | undefined;

  constructor(lexicon: Lexicon, tagger: Tagger) {
    this.lexicon = lexicon;
    this.tagger = tagger;
  }

  *ofText(text: string): Generator<Tokens> {
    const { tagger } = this;
    for (const { count, starts, ends, tags, opens, words } of tagger.tag(text, true)) {
      if (!this.forms || this.generation !== tagger.cache.generation) {
        this.forms = new WordForms(this.lexicon, (slot) => ({ key: wordKey(tagger.form(slot)) }));
        this.generation = tagger.cache.generation;
      }
      yield { count, starts, ends, tags, opens, words, forms: this.forms };
    }
  }
}

/** Input that needs no tagging. A bounded number of distinct words is remembered. */
export class GivenTokens {
  private readonly lexicon: Lexicon;
  private readonly slots = new Map<string, number>();
  private readonly spellings: Spelling[] = [];
  private forms: WordForms | undefined;

  constructor(lexicon: Lexicon) {
    this.lexicon = lexicon;
  }

  /** Noun lemmas between spaces. A line stands for a sentence, and an empty line ends a paragraph. */
  *ofLemmas(text: string): Generator<Tokens> {
    const list: GivenToken[] = [];
    let sentenceStart = 0;
    let end = 0;
    for (const { 0: lemma, index: start } of text.matchAll(/\S+/g)) {
      let opens = end === 0 ? OPENS_PARAGRAPH : openingAfter(text.slice(end, start));
      if (list.length - sentenceStart === SENTENCE_LEMMAS) opens ||= OPENS_SENTENCE;
      if (opens !== 0) {
        if (list.length >= SENTENCE_LEMMAS) yield this.asTokens(list.splice(0));
        sentenceStart = list.length;
      }
      end = start + lemma.length;
      list.push({ start, end, tag: SINGULAR_NOUN, opens, text: lemma, lemma });
    }
    yield this.asTokens(list);
  }

  *ofTagged({ sentences }: TaggedText): Generator<Tokens> {
    for (const { words, startsParagraph } of sentences) {
      const opening = startsParagraph ? OPENS_PARAGRAPH : OPENS_SENTENCE;
      const list = words.map((word, index) => givenWord(word, index === 0 ? opening : 0));
      while (list.length > 0) yield this.asTokens(list.splice(0, MOST_GIVEN_TOKENS));
    }
  }

  private asTokens(list: readonly GivenToken[]): Tokens {
    const { slots, spellings } = this;
    if (!this.forms || spellings.length + list.length > WORD_SLOTS) {
      slots.clear();
      spellings.length = 0;
      this.forms = new WordForms(this.lexicon, (slot) => spellings[slot]);
    }
    return {
      count: list.length,
      starts: new Int32Array(list.map(({ start }) => start)),
      ends: new Int32Array(list.map(({ end }) => end)),
      tags: new Uint8Array(list.map(({ tag }) => tag)),
      opens: new Uint8Array(list.map(({ opens }) => opens)),
      words: new Int32Array(list.map((token) => this.slotOf(token))),
      forms: this.forms,
    };
  }

  private slotOf({ text, lemma }: GivenToken): number {
    const name = lemma === text ? text : `${text}\n${lemma ?? ''}`;
    let slot = this.slots.get(name);
    if (slot === undefined) {
      // A copy, since a slice would keep its whole text in memory.
      const [ownName, ownText, ownLemma] = structuredClone([name, text, lemma] as const);
      slot = this.spellings.push({ key: wordKey(ownText), lemma: ownLemma && wordKey(ownLemma) }) - 1;
      this.slots.set(ownName, slot);
    }
    return slot;
  }
}
