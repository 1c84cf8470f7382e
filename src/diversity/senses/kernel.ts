import { instantiate, PAGE_BYTES } from '../../core/wasm.ts';
import * as layout from './layout.ts';
import type { Vocabulary } from './sense-model.ts';
import { softmax } from './softmax.ts';
import { WASM } from './wasm.generated.ts';

/** The exports of `assembly/index.ts`. Vectors and candidates are given by their addresses. */
interface SenseFunctions {
  addStem(target: number, stem: number, factor: number): void;
  blend(target: number, kept: number, source: number, factor: number): void;
  dot(left: number, right: number, length: number): number;
  gather(first: number, count: number, ownStem: number): void;
  judge(count: number): void;
}

const { DIMENSIONS, EVIDENCE, MOST_SENSES, MOST_STEMS, UNITS } = layout;

/** The arithmetic of choosing senses, in WebAssembly SIMD, with views of its memory. */
export class SenseKernel {
  private readonly memory = new WebAssembly.Memory({ initial: Math.ceil(layout.MEMORY_BYTES / PAGE_BYTES) });
  readonly run: SenseFunctions;
  readonly bytes = new Int8Array(this.memory.buffer);
  readonly shorts = new Uint16Array(this.memory.buffer);
  readonly integers = new Int32Array(this.memory.buffer);

  /** [DIMENSIONS]: a noun's neighbours, its sentence and the discourse, as one vector. */
  readonly context = this.floats(layout.CONTEXT_AT, DIMENSIONS);
  readonly topic = this.floats(layout.TOPIC_AT, DIMENSIONS);
  readonly latest = this.floats(layout.LATEST_AT, DIMENSIONS);
  readonly sense = this.floats(layout.SENSE_AT, DIMENSIONS);
  /** [CUES]: a hash of each. */
  readonly cues = new Int32Array(this.memory.buffer, layout.CUES_AT, layout.CUES);
  /** [stems]: how near each stands to the noun, and how often it occurs in the sentence and in the discourse. */
  readonly nearness = this.floats(layout.NEARNESS_AT, MOST_STEMS);
  readonly occurrences = new Int32Array(this.memory.buffer, layout.OCCURRENCES_AT, MOST_STEMS);
  /** How strongly a stem signals a sense, by its place in the signature. */
  readonly strengths = this.floats(layout.STRENGTHS_AT, layout.LONGEST_SIGNATURE);

  /** The weights of the `Judge`. */
  readonly hidden = this.floats(layout.HIDDEN_AT, UNITS * EVIDENCE);
  readonly output = this.floats(layout.OUTPUT_AT, UNITS);
  /** By sense: [× EVIDENCE], [× SLOTS_PER_SENSE] and [× UNITS]. */
  readonly rows = this.floats(layout.ROWS_AT, MOST_SENSES * EVIDENCE);
  readonly slots = new Int32Array(this.memory.buffer, layout.SLOTS_AT, MOST_SENSES * layout.SLOTS_PER_SENSE);
  readonly activations = this.floats(layout.ACTIVATIONS_AT, MOST_SENSES * UNITS);
  private readonly scores = this.floats(layout.SCORES_AT, MOST_SENSES);

  constructor({ vectors }: Vocabulary) {
    this.run = instantiate(WASM, { env: { memory: this.memory } });
    this.bytes.set(vectors, layout.STEM_VECTORS_AT);
    this.strengths.set(this.strengths.map((_, place) => 1.3 / (1 + place / 8) ** 0.6));
  }

  lengthOf(vector: number): number {
    return Math.sqrt(this.run.dot(vector, vector, DIMENSIONS));
  }

  /** The probability of each sense, from the first `count` rows of evidence. */
  judge(count: number): number[] {
    this.run.judge(count);
    const scores: number[] = [];
    for (let rank = 0; rank < count; rank++) scores.push(this.scores[rank]);
    return softmax(scores);
  }

  private floats(address: number, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, length);
  }
}
