/* The sense kernel's sizes and memory, shared by its AssemblyScript and its host. Addresses are in bytes. */

/** The length of every vector. */
export const DIMENSIONS = 96;
export const MOST_STEMS = 1 << 15;
/** Of one noun, where `head` has 33, and of all ambiguous nouns together. */
export const MOST_SENSES = 40;
const MOST_CANDIDATES = 48000;
export const LONGEST_SIGNATURE = 32;

/** Patterns of words and tags beside a noun. Each is paired with a sense and its category, the first few with its family too. */
export const CUES = 11;
export const FAMILY_CUES = 4;
export const SLOTS_PER_SENSE = 2 * CUES + FAMILY_CUES;
export const CUE_SLOTS = 1 << 19;

/** A sense's evidence is a row of numbers: these five, its traits, and a 1 for the judge's biases. */
export const VECTOR_FIT = 0;
export const NEAR_SIGNALS = 1;
export const SENTENCE_SIGNALS = 2;
export const DISCOURSE_SIGNALS = 3;
export const CUE_FIT = 4;
export const FIRST_TRAIT = 5;
export const TRAITS = 10;
export const EVIDENCE = FIRST_TRAIT + TRAITS + 1;
/** The judge's hidden units. The first is linear, and the others are rectified. */
export const UNITS = 12;

/** A stored whole number is its value times one of these. */
export const MEANING_SCALE = 160;
export const TRAIT_SCALE = 8;
export const CUE_SCALE = 16;

/** A candidate is a word in one sense, as a record: its vector, its signature, a row of evidence in bytes, and these. */
export const MEANING = 0;
export const SIGNATURE = MEANING + DIMENSIONS;
export const FIXED_EVIDENCE = SIGNATURE + 2 * LONGEST_SIGNATURE;
export const SIGNATURE_LENGTH = FIXED_EVIDENCE + EVIDENCE;
export const SENSE_SEED = SIGNATURE_LENGTH + 4;
export const CATEGORY_SEED = SENSE_SEED + 4;
export const FAMILY_SEED = CATEGORY_SEED + 4;
export const CANDIDATE_BYTES = FAMILY_SEED + 4;

/** A stem's occurrences in the sentence are counted in the low half of a number, and those in the discourse above. */
export const IN_SENTENCE = 0xffff;
export const IN_DISCOURSE = 0x10000;

const VECTOR_BYTES = 4 * DIMENSIONS;
export const CONTEXT_AT = 1024;
export const BACKGROUND_AT = CONTEXT_AT + VECTOR_BYTES;
export const SENTENCE_AT = BACKGROUND_AT + VECTOR_BYTES;
export const TOPIC_AT = SENTENCE_AT + VECTOR_BYTES;
export const LATEST_AT = TOPIC_AT + VECTOR_BYTES;
export const SENSE_AT = LATEST_AT + VECTOR_BYTES;
export const STRENGTHS_AT = SENSE_AT + VECTOR_BYTES;
export const CUES_AT = STRENGTHS_AT + 4 * LONGEST_SIGNATURE;
export const HIDDEN_AT = CUES_AT + 64;
export const OUTPUT_AT = HIDDEN_AT + 4 * UNITS * EVIDENCE;
export const SCORES_AT = OUTPUT_AT + 4 * UNITS;
export const ROWS_AT = SCORES_AT + 4 * MOST_SENSES;
export const ACTIVATIONS_AT = ROWS_AT + 4 * MOST_SENSES * EVIDENCE;
export const SLOTS_AT = ACTIVATIONS_AT + 4 * MOST_SENSES * UNITS;
export const OCCURRENCES_AT = SLOTS_AT + 4 * MOST_SENSES * SLOTS_PER_SENSE;
export const NEARNESS_AT = OCCURRENCES_AT + 4 * MOST_STEMS;
export const CUE_WEIGHTS_AT = NEARNESS_AT + 4 * MOST_STEMS;
export const STEM_VECTORS_AT = CUE_WEIGHTS_AT + CUE_SLOTS;
export const CANDIDATES_AT = STEM_VECTORS_AT + MOST_STEMS * DIMENSIONS;
export const MEMORY_BYTES = CANDIDATES_AT + MOST_CANDIDATES * CANDIDATE_BYTES;
