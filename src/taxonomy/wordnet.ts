import { type ArchiveFormat, packArchive, unpackArchive } from '../core/archive.ts';
import { Inflection, type IrregularPlurals } from './inflection.ts';
import type { NumberLists, StringList } from './lists.ts';
import { type PackedSenses, type PackedTaxonomy, Taxonomy } from './taxonomy.ts';

export const WORDNET_FORMAT: ArchiveFormat = { kind: 'wordnet', version: 1 };
const GLOSSES_FORMAT: ArchiveFormat = { kind: 'glosses', version: 2 };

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

function withNumbers(senses: PackedSenses, recode: (numbers: Int32Array) => Int32Array): PackedSenses {
  const strings = ({ starts, bytes }: StringList): StringList => ({ starts: recode(starts), bytes });
  const lists = ({ starts, items }: NumberLists): NumberLists => ({
    starts: recode(starts),
    items: recode(items),
  });
  return {
    ids: strings(senses.ids),
    byId: recode(senses.byId),
    forms: strings(senses.forms),
    glosses: strings(senses.glosses),
    parents: lists(senses.parents),
    children: lists(senses.children),
    inside: senses.inside,
  };
}

function runningSums(steps: Int32Array): Int32Array {
  const sums = steps.slice();
  for (let at = 1; at < sums.length; at++) sums[at] += sums[at - 1];
  return sums;
}

/** The bytes of `glosses.bin`. Its numbers mostly rise in small steps, which pack to a third of their size. */
export function packGlosses(senses: PackedSenses): Uint8Array {
  const steps = (numbers: Int32Array): Int32Array =>
    numbers.map((number, at) => number - (numbers[at - 1] ?? 0));
  return packArchive(GLOSSES_FORMAT, withNumbers(senses, steps));
}

/** `readGlosses` gives the bytes of `glosses.bin`, and is called only when they are needed. */
export function openWordNet(bytes: Uint8Array, readGlosses: () => Uint8Array): WordNet {
  const packed = unpackArchive<PackedWordNet>(WORDNET_FORMAT, bytes);
  const taxonomy = new Taxonomy(packed.taxonomy, () =>
    withNumbers(unpackArchive<PackedSenses>(GLOSSES_FORMAT, readGlosses()), runningSums),
  );
  return { taxonomy, inflection: new Inflection(taxonomy, packed.irregular) };
}
