import { type ArchiveFormat, unpackArchive } from '../core/archive.ts';
import { Beam } from './beam.ts';
import { Labeller } from './labeller.ts';
import { MAX_SENTENCE } from './layout.ts';
import { Lemmatiser } from './lemmatiser.ts';
import type { Sentence, Word } from './sentence.ts';
import { TaggedSentence } from './tagged-sentence.ts';
import type { Tagger } from './tagger.ts';
import { isCommonNoun, PLURAL_NOUN, TAGS } from './tags.ts';
import { OPENS_PARAGRAPH, sentenceEnd, type TokenBlock, WORD_SLOTS } from './token-block.ts';

export const PARSER_FORMAT: ArchiveFormat = { kind: 'parser', version: 1 };

export interface ParserData {
  readonly beam: { readonly weights: Int8Array; readonly width: number; readonly slack: number };
  readonly labeller: { readonly weights: Int8Array; readonly choices: number[][] };
  readonly relations: string[];
  readonly lemmas: [key: string, lemma: string][];
}

export type NounLemma = (form: string, plural: boolean) => string;

/** Turns English text into sentences of tagged, lemmatised words, each with its dependency tree. */
export class Parser {
  private readonly tagger: Tagger;
  private readonly beam: Beam;
  private readonly labeller: Labeller;
  private readonly relations: string[];
  private readonly lemmatiser: Lemmatiser;
  private readonly nounLemma: NounLemma | undefined;
  private readonly sentence = new TaggedSentence();
  private readonly heads = new Int32Array(MAX_SENTENCE + 1);
  /** Per word slot, the lemma last found and 1 + the tag that it was for. */
  private readonly lemmas: string[] = new Array(WORD_SLOTS);
  private readonly lemmaTags = new Uint8Array(WORD_SLOTS);
  private generation = 0;

  /** `nounLemma` lets a taxonomy decide the lemmas of common nouns. */
  constructor(tagger: Tagger, bytes: Uint8Array, nounLemma?: NounLemma) {
    const { beam, labeller, relations, lemmas } = unpackArchive<ParserData>(PARSER_FORMAT, bytes);
    this.tagger = tagger;
    this.beam = new Beam(beam.weights, beam.width, beam.slack);
    this.labeller = new Labeller(labeller.weights, labeller.choices);
    this.relations = relations;
    this.lemmatiser = new Lemmatiser(tagger.cache.lexicon, lemmas);
    this.nounLemma = nounLemma;
  }

  *parse(text: string): Generator<Sentence> {
    for (const block of this.tagger.tag(text)) {
      const { generation } = this.tagger.cache;
      if (generation !== this.generation) this.lemmaTags.fill(0);
      this.generation = generation;
      // The whole block is read first, since the caller may use the tagger between two sentences.
      const sentences: Sentence[] = [];
      for (let first = 0, end = 0; first < block.count; first = end) {
        end = sentenceEnd(block, first);
        sentences.push(this.parseSentence(text, block, first, end));
      }
      yield* sentences;
    }
  }

  private parseSentence(text: string, block: TokenBlock, first: number, end: number): Sentence {
    const { sentence, heads, labeller } = this;
    const { starts, ends, tags } = block;
    sentence.read(this.tagger.cache.traits, block, first, end);
    this.beam.parse(sentence, heads);
    labeller.label(sentence, heads);
    const words: Word[] = [];
    for (let token = first; token < end; token++) {
      const position = token - first + 1;
      words.push({
        text: text.slice(starts[token], ends[token]),
        start: starts[token],
        end: ends[token],
        lemma: this.lemma(block.words[token], tags[token]),
        upos: TAGS[tags[token]].upos,
        xpos: TAGS[tags[token]].xpos,
        head: heads[position] - 1,
        relation: this.relations[labeller.relations[position]],
      });
    }
    return {
      start: starts[first],
      end: ends[end - 1],
      startsParagraph: block.opens[first] === OPENS_PARAGRAPH,
      words,
    };
  }

  private lemma(slot: number, tag: number): string {
    if (TAGS[tag].upos === 'PROPN') return this.tagger.cache.spelling(slot);
    if (this.lemmaTags[slot] !== tag + 1) {
      const form = this.tagger.form(slot);
      const fromTaxonomy = isCommonNoun(tag) ? this.nounLemma?.(form, tag === PLURAL_NOUN) : undefined;
      this.lemmas[slot] = fromTaxonomy ?? this.lemmatiser.lemma(form, tag);
      this.lemmaTags[slot] = tag + 1;
    }
    return this.lemmas[slot];
  }
}
