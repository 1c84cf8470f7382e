import { type ArchiveFormat, unpackArchive } from '../core/archive.ts';
import { ChunkCache } from './chunk-cache.ts';
import { Lexicon, type LexiconData } from './lexicon.ts';
import { score } from './linear-model.ts';
import { recase } from './recase.ts';
import { MAX_BLOCK, Scanner } from './scanner.ts';
import { TagContext } from './tag-context.ts';
import { sentenceEnd, type TokenBlock, WORD_SLOTS } from './token-block.ts';
import { CANDIDATE_COUNT, CANDIDATES, RECORD, WordCache } from './word-cache.ts';

export const TAGGER_FORMAT: ArchiveFormat = { kind: 'tagger', version: 1 };

export interface TaggerData {
  readonly lexicon: LexiconData;
  readonly weights: Int8Array;
}

/** Splits English text into sentences and words, and gives each word its part of speech. */
export class Tagger {
  /** What is known of the word in each slot. */
  readonly cache: WordCache;
  private readonly weights: Int8Array;
  private readonly chunks: ChunkCache;
  private readonly context: TagContext;
  private readonly memos: Int32Array[] = [];
  private readonly block = {
    count: 0,
    starts: new Int32Array(MAX_BLOCK),
    ends: new Int32Array(MAX_BLOCK),
    tags: new Uint8Array(MAX_BLOCK),
    opens: new Uint8Array(MAX_BLOCK),
    words: new Int32Array(MAX_BLOCK),
  };

  constructor(bytes: Uint8Array) {
    const { lexicon, weights } = unpackArchive<TaggerData>(TAGGER_FORMAT, bytes);
    this.weights = weights;
    this.cache = new WordCache(new Lexicon(lexicon), weights);
    this.chunks = new ChunkCache(this.cache);
    this.context = new TagContext(this.cache.traits);
  }

  /** A block and its slots hold until this tagger is asked for another block, of any text. */
  *tag(text: string): Generator<TokenBlock> {
    const { block } = this;
    const scanner = new Scanner(text, this.chunks, this.cache.traits);
    while (!scanner.done) {
      this.makeRoom();
      block.count = scanner.fill(block);
      for (let first = 0, end = 0; first < block.count; first = end) {
        end = sentenceEnd(block, first);
        this.tagSentence(block, first, end);
      }
      if (block.count > 0) yield block;
    }
  }

  /** The word in a slot, in lower case and without its typography. */
  form(slot: number): string {
    return this.cache.forms[slot];
  }

  /** An array in which the caller can note a number per slot. It is zeroed when the slots go to other words. */
  memo(): Int32Array {
    const memo = new Int32Array(WORD_SLOTS);
    this.memos.push(memo);
    return memo;
  }

  /** Writes the tags of one sentence whose `words` are slots of this tagger's cache. */
  tagSentence({ words, tags }: Pick<TokenBlock, 'words' | 'tags'>, first: number, end: number): void {
    const { context, weights } = this;
    const { traits } = this.cache;
    recase(this.cache, words, first, end);
    context.startSentence();
    for (let token = first; token < end; token++) {
      const record = words[token] * RECORD;
      const choices = traits[record + CANDIDATE_COUNT];
      let best = traits[record + CANDIDATES] & 0xff;
      if (choices > 1) {
        context.describe(words, token, first, end);
        let bestScore = -0x40000000;
        for (let choice = 0; choice < choices; choice++) {
          const candidate = traits[record + CANDIDATES + choice];
          const total = (candidate >> 8) + score(weights, context.features, candidate & 0xff);
          if (total > bestScore) {
            bestScore = total;
            best = candidate & 0xff;
          }
        }
      }
      tags[token] = best;
      context.advance(best);
    }
  }

  /** Each token of a block may be a new word, and be recased to another; the scanner also looks a chunk ahead. */
  private makeRoom(): void {
    if (this.cache.hasRoomFor(3 * MAX_BLOCK)) return;
    this.cache.clear();
    this.chunks.clear();
    for (const memo of this.memos) memo.fill(0);
  }
}
