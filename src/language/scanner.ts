import { type ChunkCache, MAX_CHUNK } from './chunk-cache.ts';
import { endsSentence, hadRoom, lineEndsSentence, MAY_END } from './sentence-ends.ts';
import { OPENS_PARAGRAPH, OPENS_SENTENCE, type TokenBlock } from './token-block.ts';
import { FLAGS, RECORD } from './word-cache.ts';
import { CLOSER, OPENER } from './word-traits.ts';

/** A block ends with the first sentence that takes it past this many tokens. */
const BLOCK_TOKENS = 2048;
/** A longer sentence is cut at the next space. */
const SENTENCE_TOKENS = 512;
export const MAX_SENTENCE = SENTENCE_TOKENS + MAX_CHUNK;
export const MAX_BLOCK = BLOCK_TOKENS + MAX_SENTENCE;

const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;
const RETURN = 0x0d;
const SPACE = 0x20;
const HYPHEN = 0x2d;
const NEXT_LINE = 0x85;
const SOFT_HYPHEN = 0xad;
const LINE_SEPARATOR = 0x2028;
const PARAGRAPH_SEPARATOR = 0x2029;

/** A line break inside a hyphenated word. */
const WRAPPED_WORD = /(?<=\p{L}[-\u00ad])\r?\n(?=\p{L})/uy;

function isSpace(code: number): boolean {
  if (code < NEXT_LINE) return code <= SPACE;
  if (code < 0x2000) return code === 0xa0 || code === NEXT_LINE || code === 0x1680;
  return (
    code <= 0x200a ||
    code === LINE_SEPARATOR ||
    code === PARAGRAPH_SEPARATOR ||
    code === 0x202f ||
    code === 0x205f ||
    code === 0x3000
  );
}

/** Walks through one text, cutting it into tokens, sentences and paragraphs. */
export class Scanner {
  private readonly text: string;
  private readonly chunks: ChunkCache;
  private readonly traits: Int32Array;
  private position = 0;
  private lineStart = 0;
  /** The length of the line before the current one. */
  private lineLength = 0;
  /** Line breaks since the last token. */
  private breaks = 2;
  private chunkHash = 0;

  constructor(text: string, chunks: ChunkCache, traits: Int32Array) {
    this.text = text;
    this.chunks = chunks;
    this.traits = traits;
  }

  get done(): boolean {
    return this.position >= this.text.length;
  }

  /** Writes the next sentences into the block, all but their tags, and returns the number of tokens. */
  fill({ starts, ends, opens, words }: TokenBlock): number {
    const { text, chunks, traits } = this;
    const { records } = chunks;
    let count = 0;
    let sentenceStart = 0;
    let last = 0;
    let stop = 0;
    for (let start = this.skipSpace(); start < text.length; start = this.skipSpace()) {
      const length = this.readChunk(start);
      let at = chunks.find(length, this.chunkHash);
      const tokens = records[at++];
      if (tokens > 0) {
        let opening = 0;
        if (this.breaks > 1) opening = OPENS_PARAGRAPH;
        else if (count === 0 || count - sentenceStart >= SENTENCE_TOKENS) opening = OPENS_SENTENCE;
        else if (last & MAY_END || this.breaks > 0) {
          const first = traits[records[at] * RECORD + FLAGS];
          const next = first & OPENER && tokens > 1 ? traits[records[at + 3] * RECORD + FLAGS] : first;
          if (endsSentence(last, stop, next) || this.endsLine(last, next, start, length))
            opening = OPENS_SENTENCE;
        }
        if (opening !== 0) {
          if (count >= BLOCK_TOKENS) break;
          sentenceStart = count;
        }
        for (const end = count + tokens; count < end; count++, at += 3) {
          words[count] = records[at];
          starts[count] = start + records[at + 1];
          ends[count] = start + records[at + 2];
          opens[count] = opening;
          opening = 0;
          last = traits[records[at] * RECORD + FLAGS];
          if (!(last & CLOSER)) stop = last;
        }
        this.breaks = 0;
      }
      this.position = start + length;
    }
    return count;
  }

  private endsLine(last: number, next: number, start: number, length: number): boolean {
    return (
      this.breaks > 0 && lineEndsSentence(last, next) && hadRoom(this.text, this.lineLength, start, length)
    );
  }

  private skipSpace(): number {
    const { text } = this;
    let { position } = this;
    for (; position < text.length; position++) {
      const code = text.charCodeAt(position);
      if (code === SPACE) continue;
      if (!isSpace(code)) break;
      this.noteBreak(code, position);
    }
    this.position = position;
    return position;
  }

  private noteBreak(code: number, position: number): void {
    if (code === PARAGRAPH_SEPARATOR) this.breaks += 2;
    else if (
      code === RETURN
        ? this.text[position + 1] !== '\n'
        : code === LINE_FEED || code === FORM_FEED || code === NEXT_LINE || code === LINE_SEPARATOR
    ) {
      this.breaks++;
      this.lineLength = position - this.lineStart;
      this.lineStart = position + 1;
    }
  }

  /** Copies the chunk at `start` to the cache's `codes`, hashes it, and returns its length. */
  private readChunk(start: number): number {
    const { text } = this;
    const { codes } = this.chunks;
    const limit = Math.min(text.length - start, MAX_CHUNK);
    let hash = 0;
    let length = 0;
    for (; length < limit; length++) {
      const code = text.charCodeAt(start + length);
      if (code <= SPACE || code >= NEXT_LINE) {
        if (code === SPACE || (isSpace(code) && !this.wrapsWord(start + length, codes[length - 1]))) break;
      }
      codes[length] = code;
      hash = Math.imul(hash ^ code, 0x9e3779b1);
    }
    this.chunkHash = hash;
    return length === MAX_CHUNK ? this.cutChunk() : length;
  }

  private wrapsWord(position: number, previous: number): boolean {
    if (previous !== HYPHEN && previous !== SOFT_HYPHEN) return previous === RETURN;
    WRAPPED_WORD.lastIndex = position;
    return WRAPPED_WORD.test(this.text);
  }

  /** Ends an overlong chunk after a comma or the like, if there is one, and never inside a surrogate pair. */
  private cutChunk(): number {
    const { codes } = this.chunks;
    let length = MAX_CHUNK;
    while (length > MAX_CHUNK / 2 && !',;-'.includes(String.fromCharCode(codes[length - 1]))) length--;
    if (length > MAX_CHUNK / 2) return length;
    return (codes[MAX_CHUNK - 1] & 0xfc00) === 0xd800 ? MAX_CHUNK - 1 : MAX_CHUNK;
  }
}
