import type { Sentence } from '../language/sentence.ts';
import type { Tagger } from '../language/tagger.ts';
import { PLURAL_NOUN, SINGULAR_NOUN, tagOf } from '../language/tags.ts';
import { OPENS_PARAGRAPH, OPENS_SENTENCE, type TokenBlock, WORD_SLOTS } from '../language/token-block.ts';
import { wordKey } from '../taxonomy/word-index.ts';
import { type WordForm, wordForm } from './lexicon.ts';

/** Words that another tool has tagged, in any language, with offsets into `text`. */
export interface TaggedText {
  readonly text: string;
  readonly sentences: readonly Sentence[];
}

/** Consecutive tokens of a text. They are valid until the next are asked for. */
export interface Tokens extends Omit<TokenBlock, 'words'> {
  formAt(token: number): WordForm;
}

interface Token {
  readonly start: number;
  readonly end: number;
  readonly tag: number;
  readonly opens: number;
  readonly form: WordForm;
}

const LEMMAS_AT_A_TIME = 4096;

function asTokens(list: readonly Token[]): Tokens {
  return {
    count: list.length,
    starts: new Int32Array(list.map(({ start }) => start)),
    ends: new Int32Array(list.map(({ end }) => end)),
    tags: new Uint8Array(list.map(({ tag }) => tag)),
    opens: new Uint8Array(list.map(({ opens }) => opens)),
    formAt: (token) => list[token].form,
  };
}

/** Turns each kind of input into tokens, and remembers a bounded number of distinct words. */
export class TokenSource {
  private readonly loadTagger: () => Tagger;
  private tagging: { tagger: Tagger; filled: Int32Array; forms: WordForm[] } | undefined;
  private readonly givenForms = new Map<string, WordForm>();

  constructor(loadTagger: () => Tagger) {
    this.loadTagger = loadTagger;
  }

  *ofText(text: string): Generator<Tokens> {
    if (!this.tagging) {
      const tagger = this.loadTagger();
      this.tagging = { tagger, filled: tagger.memo(), forms: new Array(WORD_SLOTS) };
    }
    const { tagger, filled, forms } = this.tagging;
    for (const { count, starts, ends, tags, opens, words } of tagger.tag(text)) {
      const formAt = (token: number): WordForm => {
        const slot = words[token];
        if (filled[slot] === 0) {
          forms[slot] = wordForm(wordKey(tagger.form(slot)));
          filled[slot] = 1;
        }
        return forms[slot];
      };
      yield { count, starts, ends, tags, opens, formAt };
    }
  }

  /** Noun lemmas between spaces. A line stands for a sentence, and an empty line ends a paragraph. */
  *ofLemmas(text: string): Generator<Tokens> {
    const list: Token[] = [];
    let end = 0;
    for (const { 0: lemma, index: start } of text.matchAll(/\S+/g)) {
      const lineBreaks =
        start - end === 1 && text[end] === ' ' ? 0 : text.slice(end, start).split(/\r\n?|\n/, 3).length - 1;
      const opens = [0, OPENS_SENTENCE, OPENS_PARAGRAPH][end === 0 ? 2 : lineBreaks];
      end = start + lemma.length;
      list.push({ start, end, tag: SINGULAR_NOUN, opens, form: this.givenForm(lemma, lemma) });
      if (list.length === LEMMAS_AT_A_TIME) yield asTokens(list.splice(0));
    }
    yield asTokens(list);
  }

  *ofTagged({ sentences }: TaggedText): Generator<Tokens> {
    for (const { words, startsParagraph } of sentences) {
      const opening = startsParagraph ? OPENS_PARAGRAPH : OPENS_SENTENCE;
      yield asTokens(
        words.map(({ text, start, end, lemma, upos, xpos }, index) => {
          const tag = tagOf(upos, xpos);
          // An English plural that is its own lemma has not been lemmatised.
          const given = tag === PLURAL_NOUN && lemma === text.toLowerCase() ? undefined : lemma;
          return { start, end, tag, opens: index === 0 ? opening : 0, form: this.givenForm(text, given) };
        }),
      );
    }
  }

  private givenForm(text: string, lemma: string | undefined): WordForm {
    const name = lemma === text ? text : `${text}\n${lemma ?? ''}`;
    let form = this.givenForms.get(name);
    if (!form) {
      if (this.givenForms.size === WORD_SLOTS) this.givenForms.clear();
      // A copy, since a slice would keep its whole text in memory.
      const [ownName, ownText, ownLemma] = structuredClone([name, text, lemma] as const);
      form = wordForm(wordKey(ownText), ownLemma && wordKey(ownLemma));
      this.givenForms.set(ownName, form);
    }
    return form;
  }
}
