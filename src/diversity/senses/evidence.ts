import { mix } from '../../core/random.ts';
import type { Taxonomy } from '../../taxonomy/taxonomy.ts';
import type { SenseKernel } from './kernel.ts';
import * as layout from './layout.ts';
import { type Knowledge, TOPIC_STEP, type Usage } from './sense-model.ts';

const { CANDIDATE_BYTES, DIMENSIONS, FIXED_EVIDENCE, SENSE_AT, TRAITS } = layout;

/** A sense's meaning is the direction of its signature, plus this much of its topic in tagged text. */
const TOPIC_SHARE = 0.8;

/** The unit vector of a sense's signature. It is valid until the next is asked for. */
export function senseVector(
  kernel: SenseKernel,
  { signatureStarts, signatures }: Knowledge,
  sense: number,
): Float32Array {
  const start = signatureStarts[sense];
  kernel.sense.fill(0);
  for (let at = start; at < signatureStarts[sense + 1]; at++) {
    const strength = kernel.strengths[at - start];
    kernel.run.addStem(SENSE_AT, signatures[at], strength * strength);
  }
  kernel.run.blend(SENSE_AT, 1 / (kernel.lengthOf(SENSE_AT) || 1), SENSE_AT, 0);
  return kernel.sense;
}

/** Gathers what speaks for each sense of a noun. It lays out a word's candidates for the kernel on first use. */
export class Evidence {
  private readonly kernel: SenseKernel;
  private readonly taxonomy: Taxonomy;
  private readonly knowledge: Knowledge;
  private readonly usage: Usage;
  /** [words]: the address of its first candidate, or 0. */
  private readonly candidatesAt: Int32Array;
  private free = layout.CANDIDATES_AT;

  constructor(
    kernel: SenseKernel,
    taxonomy: Taxonomy,
    { knowledge, usage }: { knowledge: Knowledge; usage: Usage },
  ) {
    this.kernel = kernel;
    this.taxonomy = taxonomy;
    this.knowledge = knowledge;
    this.usage = usage;
    this.candidatesAt = new Int32Array(taxonomy.packed.wordSenses.starts.length);
    kernel.bytes.set(usage.cueWeights, layout.CUE_WEIGHTS_AT);
  }

  /** Fills the kernel's `rows` for the noun in focus, and returns the number of its senses. */
  gather(word: number, ownStem: number): number {
    const { starts } = this.taxonomy.packed.wordSenses;
    const count = starts[word + 1] - starts[word];
    if (this.candidatesAt[word] === 0) {
      this.candidatesAt[word] = this.free;
      for (let rank = 0; rank < count; rank++, this.free += CANDIDATE_BYTES)
        this.layOut(word, rank, this.free);
    }
    this.kernel.run.gather(this.candidatesAt[word], count, ownStem);
    return count;
  }

  private layOut(word: number, rank: number, at: number): void {
    const { kernel, knowledge, usage } = this;
    const { bytes, shorts, integers } = kernel;
    const entry = this.taxonomy.packed.wordSenses.starts[word] + rank;
    const sense = this.taxonomy.packed.wordSenses.items[entry];

    const vector = senseVector(kernel, knowledge, sense);
    const topic = usage.topicRows[sense] * DIMENSIONS;
    for (let axis = 0; axis < DIMENSIONS; axis++) {
      const value =
        layout.MEANING_SCALE * (vector[axis] + TOPIC_SHARE * TOPIC_STEP * usage.topics[topic + axis]);
      bytes[at + layout.MEANING + axis] = Math.max(-127, Math.min(127, Math.round(value)));
    }
    const signature = knowledge.signatures.subarray(
      knowledge.signatureStarts[sense],
      knowledge.signatureStarts[sense + 1],
    );
    shorts.set(signature, (at + layout.SIGNATURE) / 2);
    integers[(at + layout.SIGNATURE_LENGTH) / 4] = signature.length;
    bytes.set(
      usage.traits.subarray(entry * TRAITS, (entry + 1) * TRAITS),
      at + FIXED_EVIDENCE + layout.FIRST_TRAIT,
    );
    bytes[at + FIXED_EVIDENCE + layout.EVIDENCE - 1] = layout.TRAIT_SCALE;
    // A seed is added to a cue's hash. Adjacent seeds let the senses of one noun read the same memory.
    integers[(at + layout.SENSE_SEED) / 4] = mix(2 * word + 1) + rank;
    integers[(at + layout.CATEGORY_SEED) / 4] = knowledge.categories[sense];
    integers[(at + layout.FAMILY_SEED) / 4] = mix(2 * knowledge.families[sense] + 2);
  }
}
