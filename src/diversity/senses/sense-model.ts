import type { ArchiveFormat } from '../../core/archive.ts';
import type { Inflection } from '../../taxonomy/inflection.ts';
import type { StringIndex } from '../../taxonomy/string-index.ts';
import { DIMENSIONS } from './layout.ts';

export const SENSES_FORMAT: ArchiveFormat = { kind: 'sense model', version: 1 };

/** The content words that tell senses apart, with vectors learned from WordNet's glosses and links. */
export interface Vocabulary {
  readonly stems: StringIndex;
  /** [stems]: near 1 for a rare word, near 0 for one so common that it says little. */
  readonly weights: Float32Array;
  /** [stems × DIMENSIONS]: unit vectors, in steps of `VECTOR_STEP`. */
  readonly vectors: Int8Array;
}

export const VECTOR_STEP = 0.7 / Math.sqrt(DIMENSIONS);

/** What WordNet says of each sense of an ambiguous noun. */
export interface Knowledge {
  /** Sense s is signalled by the stems signatures[signatureStarts[s]] up to [s + 1], the strongest first. */
  readonly signatureStarts: Int32Array;
  readonly signatures: Uint16Array;
  /** [senses]: the lexicographer's file, and a number that it shares with its siblings. */
  readonly categories: Uint8Array;
  readonly families: Uint16Array;
}

/** What sense-tagged text says. An entry is a word in one of its senses, as in `PackedTaxonomy.wordSenses`. */
export interface Usage {
  /** [entries × TRAITS], times `TRAIT_SCALE`: how common the entry is, and how central in WordNet. */
  readonly traits: Int8Array;
  /** [CUE_SLOTS], times `CUE_SCALE`: a hashed linear model over the words and tags next to the noun. */
  readonly cueWeights: Int8Array;
  /** [senses]: a row of `topics`. Row 0 is all zeros, for senses that were never seen. */
  readonly topicRows: Uint16Array;
  /** [rows × DIMENSIONS], in steps of `TOPIC_STEP`: how the contexts of a sense differ from the average one. */
  readonly topics: Int8Array;
}

export const TOPIC_STEP = 1 / 40;

/** A network with one hidden layer, which turns a sense's evidence into its score. */
export interface Judge {
  /** [UNITS × EVIDENCE] */
  readonly hidden: Float32Array;
  /** [UNITS] */
  readonly output: Float32Array;
}

/** The contents of `senses.bin`. It numbers words and senses as `wordnet.bin` does: train it again if that changes. */
export interface SenseModel {
  readonly vocabulary: Vocabulary;
  readonly knowledge: Knowledge;
  readonly usage: Usage;
  readonly judge: Judge;
}

const VERB_ENDINGS = [
  [/s$/, ''],
  [/ie[sd]$/, 'y'],
  [/(?:ed|ing)$/, 'e'],
  [/(?:e[sd]|ing)$/, ''],
  [/(.)\1(?:ed|ing)$/, '$1'],
] as const;

/** The word without its inflection, if `isStem` accepts some form of it. */
export function stemOf(
  word: string,
  inflection: Inflection,
  isStem: (stem: string) => boolean,
): string | undefined {
  const noun = inflection.knownSingular(word) ?? word;
  if (isStem(noun)) return noun;
  return VERB_ENDINGS.map(([ending, rest]) => word.replace(ending, rest)).find(
    (stem) => stem.length > 2 && isStem(stem),
  );
}
