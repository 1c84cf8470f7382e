import { type ArchiveFormat, unpackArchive } from '../core/archive.ts';
import { Kernel } from './kernel.ts';
import { MAX_CHUNK, WINDOW_UNITS } from './layout.ts';
import { Lexicon, type LexiconData } from './lexicon.ts';
import { LEAST_CODE_MARKS, quoteCode, recase, rejoinHyphens } from './respell.ts';
import { sentenceEnd, type TokenBlock } from './token-block.ts';
import { splitChunk } from './tokeniser.ts';
import { WordCache } from './word-cache.ts';

export const TAGGER_FORMAT: ArchiveFormat = { kind: 'tagger', version: 1 };

export interface TaggerData {
  readonly lexicon: LexiconData;
  readonly weights: Int8Array;
}

/** Splits English text into sentences and words, and gives each word its part of speech. */
export class Tagger {
  /** What is known of the word in each slot. */
  readonly cache: WordCache;
  private readonly kernel = new Kernel((start, end) => this.split(start, end));
  private readonly encoder = new TextEncoder();
  /** The part of a text that the kernel is scanning. */
  private window = '';

  constructor(bytes: Uint8Array) {
    const { lexicon, weights } = unpackArchive<TaggerData>(TAGGER_FORMAT, bytes);
    this.kernel.weights.set(weights);
    this.cache = new WordCache(new Lexicon(lexicon), this.kernel);
  }

  /**
   * A block and its slots hold until this tagger is asked for another block, of any text. With `nounsOnly`, a tag is
   * chosen only for words that may be common nouns and for those just before them; others get their likeliest.
   */
  *tag(text: string, nounsOnly: boolean = false): Generator<TokenBlock> {
    const { kernel } = this;
    const { block } = kernel;
    // A text starts as if after a blank line.
    let cursor = [0, 2, 0];
    while (cursor[0] < text.length) {
      this.makeRoom();
      this.window = text.slice(cursor[0], cursor[0] + WINDOW_UNITS);
      kernel.cursor.set(cursor);
      block.count = kernel.run.scan(this.encoder.encodeInto(this.window, kernel.text).written);
      this.window = '';
      cursor = [kernel.cursor[0], kernel.cursor[1], kernel.cursor[2]];
      this.tagBlock(text, nounsOnly);
      if (block.count > 0) yield block;
    }
  }

  /** Tags one sentence that is already split into words, spelled as the tokeniser would. */
  tagWords(spellings: readonly string[]): Pick<TokenBlock, 'words' | 'tags'> {
    const { block, run } = this.kernel;
    this.makeRoom();
    this.kernel.putSentence(spellings.map((spelling) => this.cache.slotOf(spelling)));
    recase(this.cache, block.words, 0, spellings.length);
    run.tagBlock(spellings.length, false);
    return block;
  }

  /** The word in a slot, in lower case and without its typography. */
  form(slot: number): string {
    return this.cache.spelling(slot).toLowerCase();
  }

  private tagBlock(text: string, nounsOnly: boolean): void {
    const { block, run } = this.kernel;
    for (let first = 0, end = 0; first < block.count; first = end) {
      end = sentenceEnd(block, first);
      recase(this.cache, block.words, first, end);
      rejoinHyphens(this.cache, text, block, first, end);
    }
    run.tagBlock(block.count, nounsOnly);
    if (run.countCodeMarks(block.count) < LEAST_CODE_MARKS) return;
    for (let first = 0, end = 0; first < block.count; first = end) {
      end = sentenceEnd(block, first);
      quoteCode(this.cache, block, first, end);
    }
  }

  private split(start: number, end: number): number {
    const found = splitChunk(this.window.slice(start, end), this.cache.lexicon);
    // A block has room for one token per unit, which a ligature that is cut in two could exceed.
    const count = Math.min(found.length, end - start, MAX_CHUNK);
    const { pieces } = this.kernel;
    for (let index = 0; index < count; index++) {
      pieces[2 * index] = this.cache.slotOf(found[index].spelling);
      pieces[2 * index + 1] = found[index].start | (found[index].end << 16);
    }
    return count;
  }

  /** Each token of a block may be a new word, and be respelled twice. */
  private makeRoom(): void {
    if (this.cache.hasRoomFor(3 * WINDOW_UNITS)) return;
    this.cache.clear();
    this.kernel.run.forgetChunks();
  }
}
