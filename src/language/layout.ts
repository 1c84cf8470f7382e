// What the WebAssembly kernel in `assembly` and its host agree on. Both compile this file, so it has no imports.

/** A word's flags. One with letters has one of the first three. */
export const LOWER_CASE = 1;
export const CAPITALISED = 2;
export const CAPITALS = 4;
export const NAME = 8;
export const FUNCTION_WORD = 16;
export const FULL_STOP = 32;
export const ELLIPSIS = 64;
/** One that may end a sentence. */
export const ABBREVIATION = 128;
export const CLOSER = 256;
export const OPENER = 512;
export const PAUSE = 1024;
export const BULLET = 2048;
export const NUMBER = 4096;
/** A brace, an operator, an identifier, or the bracket of a call. */
export const CODE = 8192;
/** A word that is an abbreviation only before a number: `No. 5`, `Fig. 3`. */
export const NUMBER_LABEL = 16384;
/** Its context decides whether it is a common noun, or of which number. */
export const DOUBTFUL_NOUN = 32768;

/** The 32-bit fields of a word's record, which fills one cache line. */
export const FLAGS = 0;
export const IDENTITY = 1;
export const KIND = 2;
export const CASING = 3;
export const CATEGORY = 4;
/** The slots of the word in lower case and with a capital, once they have been needed. */
export const RECASED = 5;
export const CANDIDATE_COUNT = 7;
/** Each is `score << 8 | tag`, where the score sums the features that need no context. */
export const CANDIDATES = 8;
export const MAX_CANDIDATES = 8;
export const RECORD = CANDIDATES + MAX_CANDIDATES;

/** The number of distinct words that a tagger remembers at a time. */
export const WORD_SLOTS = 1 << 18;
/** The slot that stands for what lies beyond either end of a sentence. */
export const NO_WORD = 0;

/** Values of `TokenBlock.opens`; a paragraph opens a sentence too. */
export const OPENS_SENTENCE = 1;
export const OPENS_PARAGRAPH = 2;

/** A longer run of bytes without a space is cut. */
export const MAX_CHUNK = 1024;
/** A longer sentence is cut at the next space. */
export const SENTENCE_TOKENS = 512;
export const MAX_SENTENCE = SENTENCE_TOKENS + MAX_CHUNK;
/** A block covers up to this many UTF-16 units. The kernel is shown a little more, to finish a chunk and look ahead. */
export const BLOCK_UNITS = 1 << 14;
export const WINDOW_UNITS = BLOCK_UNITS + 2 * MAX_CHUNK;

export const TAG_WEIGHT_BITS = 20;
export const NEAR_FEATURES = 7;
export const WIDE_FEATURES = 20;
/** A tag that trails the best by more than this on the near features is given up. */
export const CLOSE_CALL = 100;
export const CHUNK_TABLE_BITS = 19;

/** Addresses, in bytes. */
export const ROLES_AT = 1024;
export const SHAPES_CLAUSE_AT = ROLES_AT + 256;
export const NEAR_AT = SHAPES_CLAUSE_AT + 256;
export const WIDE_AT = NEAR_AT + 4 * NEAR_FEATURES;
export const SCORES_AT = NEAR_AT + 256;
/** Where the scanner goes on: the position, the line breaks just before it, and the start of its line. */
export const CURSOR_AT = SCORES_AT + 256;
/** What is loaded only to warm the cache is stored here, so that the compiler keeps the loads. */
export const FETCHED_AT = CURSOR_AT + 16;
/** The tokens of a new chunk, from the host: a slot, and `start | end << 16`. */
export const PIECES_AT = CURSOR_AT + 256;
export const STARTS_AT = PIECES_AT + 8 * MAX_CHUNK;
export const ENDS_AT = STARTS_AT + 4 * WINDOW_UNITS;
export const WORDS_AT = ENDS_AT + 4 * WINDOW_UNITS;
export const TAGS_AT = WORDS_AT + 4 * WINDOW_UNITS;
export const OPENS_AT = TAGS_AT + WINDOW_UNITS;
/** Twelve bytes a unit: the window's chunks while it is scanned, and its doubtful tokens while it is tagged. */
export const LISTED_AT = OPENS_AT + WINDOW_UNITS;
/** The window in UTF-8. */
export const TEXT_AT = LISTED_AT + 12 * WINDOW_UNITS;
export const WEIGHTS_AT = TEXT_AT + 4 * WINDOW_UNITS;
export const TRAITS_AT = WEIGHTS_AT + (1 << TAG_WEIGHT_BITS) + 64;
export const CHUNK_TABLE_AT = TRAITS_AT + 4 * RECORD * WORD_SLOTS;
export const CHUNKS_AT = CHUNK_TABLE_AT + (4 << CHUNK_TABLE_BITS);
export const MEMORY_BYTES = CHUNKS_AT + (12 << 20);
