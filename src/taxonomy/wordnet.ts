import { type ArchiveFormat, unpackArchive } from '../core/archive.ts';
import { Inflection, type IrregularPlurals } from './inflection.ts';
import { type PackedSenses, type PackedTaxonomy, Taxonomy } from './taxonomy.ts';

export const WORDNET_FORMAT: ArchiveFormat = { kind: 'wordnet', version: 1 };
export const GLOSSES_FORMAT: ArchiveFormat = { kind: 'glosses', version: 1 };

/** The contents of `wordnet.bin`. */
export interface PackedWordNet {
  readonly taxonomy: PackedTaxonomy;
  readonly irregular: IrregularPlurals;
}

/** WordNet 3.0's nouns: the default taxonomy, and the dictionary of English under any other. */
export interface WordNet {
  readonly taxonomy: Taxonomy;
  readonly inflection: Inflection;
}

/** `readGlosses` gives the bytes of `glosses.bin`, and is called only when they are needed. */
export function openWordNet(bytes: Uint8Array, readGlosses: () => Uint8Array): WordNet {
  const packed = unpackArchive<PackedWordNet>(WORDNET_FORMAT, bytes);
  const taxonomy = new Taxonomy(packed.taxonomy, () =>
    unpackArchive<PackedSenses>(GLOSSES_FORMAT, readGlosses()),
  );
  return { taxonomy, inflection: new Inflection(taxonomy, packed.irregular) };
}
