import { instantiate, PAGE_BYTES } from '../core/wasm.ts';
import * as layout from './layout.ts';
import { MAX_LABELS, ROLES } from './linear-model.ts';
import { TAGS } from './tags.ts';
import { WASM } from './wasm.generated.ts';

/** The exports of `assembly/index.ts`. */
interface KernelFunctions {
  scan(bytes: number): number;
  forgetChunks(): void;
  tagBlock(count: number, nounsOnly: boolean): void;
  countCodeMarks(count: number): number;
  describeNear(token: number): void;
  describeWide(token: number): void;
}

/** Tags that say what the clause so far is waiting for: verbs, and words that open a clause. */
const SHAPES_CLAUSE = TAGS.map(({ upos, xpos }) =>
  Number(/^(VERB|AUX|SCONJ)$/.test(upos) || /^(TO|W.*)$/.test(xpos)),
);

/** The loops that run once per token, in WebAssembly, with views of the memory that `layout.ts` describes. */
export class Kernel {
  readonly run: KernelFunctions;
  private readonly memory = new WebAssembly.Memory({ initial: Math.ceil(layout.MEMORY_BYTES / PAGE_BYTES) });
  readonly text = this.bytes(layout.TEXT_AT, 3 * layout.WINDOW_UNITS);
  readonly cursor = this.integers(layout.CURSOR_AT, 3);
  readonly pieces = this.integers(layout.PIECES_AT, 2 * layout.MAX_CHUNK);
  readonly near = this.integers(layout.NEAR_AT, layout.NEAR_FEATURES);
  readonly wide = this.integers(layout.WIDE_AT, layout.WIDE_FEATURES);
  readonly traits = this.integers(layout.TRAITS_AT, layout.RECORD * layout.WORD_SLOTS);
  readonly weights = new Int8Array(
    this.memory.buffer,
    layout.WEIGHTS_AT,
    2 ** layout.TAG_WEIGHT_BITS + MAX_LABELS,
  );
  readonly block = {
    count: 0,
    starts: this.integers(layout.STARTS_AT, layout.WINDOW_UNITS),
    ends: this.integers(layout.ENDS_AT, layout.WINDOW_UNITS),
    words: this.integers(layout.WORDS_AT, layout.WINDOW_UNITS),
    tags: this.bytes(layout.TAGS_AT, layout.WINDOW_UNITS),
    opens: this.bytes(layout.OPENS_AT, layout.WINDOW_UNITS),
  };

  /** `split` is described in `assembly/host.ts`. */
  constructor(split: (start: number, end: number) => number) {
    this.run = instantiate(WASM, { env: { memory: this.memory }, host: { split } });
    this.integers(layout.ROLES_AT, ROLES.length).set(ROLES);
    this.bytes(layout.SHAPES_CLAUSE_AT, TAGS.length).set(SHAPES_CLAUSE);
  }

  /** Makes the block one sentence of the words in these slots. */
  putSentence(words: ArrayLike<number>): void {
    const { block } = this;
    block.count = words.length;
    block.words.set(words);
    block.opens.fill(layout.OPENS_SENTENCE, 0, words.length + 1).fill(0, 1, words.length);
  }

  private integers(address: number, length: number): Int32Array {
    return new Int32Array(this.memory.buffer, address, length);
  }

  private bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, address, length);
  }
}
