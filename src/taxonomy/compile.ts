import { InputError } from '../core/errors.ts';
import { mix } from '../core/random.ts';
import { type ConceptLayout, layOutConcepts } from './concept-layout.ts';
import type { TaxonomyDescription } from './description.ts';
import { type Hierarchy, linkSenses } from './hierarchy.ts';
import { packLists, packStrings } from './lists.ts';
import { FORM_SEPARATOR, type PackedSenses, Taxonomy } from './taxonomy.ts';
import { indexWords, unhyphenated, wordKey } from './word-index.ts';

interface Words {
  /** Each word's senses in order, by its key. */
  readonly sensesOf: Map<string, Set<number>>;
  /** The words after these are only synonyms. */
  readonly preferredCount: number;
}

function addSense(sensesOf: Map<string, Set<number>>, key: string, sense: number): void {
  if (key !== '') sensesOf.set(key, (sensesOf.get(key) ?? new Set<number>()).add(sense));
}

function wordsOfWordnet({ senses, words = [] }: TaxonomyDescription, hierarchy: Hierarchy): Words {
  const sensesOf = new Map<string, Set<number>>();
  senses.forEach(({ forms }, sense) => {
    for (const form of forms) addSense(sensesOf, wordKey(form), sense);
  });
  const ordered = new Map<string, Set<number>>();
  for (const [word, ids] of words) {
    const key = wordKey(word);
    for (const sense of ids.flatMap((id) => hierarchy.senseOfId.get(id) ?? [])) {
      if (sensesOf.get(key)?.has(sense)) addSense(ordered, key, sense);
    }
  }
  for (const [key, first] of ordered) sensesOf.set(key, new Set([...first, ...(sensesOf.get(key) ?? [])]));
  return { sensesOf, preferredCount: sensesOf.size };
}

function wordsOfTerms({ senses }: TaxonomyDescription): Words {
  const sensesOf = new Map<string, Set<number>>();
  const spellings = new Map<string, string>();
  const addLabel = (label: string, sense: number): void => {
    const key = wordKey(label);
    const spelling = spellings.get(unhyphenated(key)) ?? key;
    spellings.set(unhyphenated(key), spelling);
    addSense(sensesOf, spelling, sense);
  };
  senses.forEach(({ forms: [label = ''] }, sense) => {
    addLabel(label, sense);
  });
  const preferredCount = sensesOf.size;
  senses.forEach(({ forms }, sense) => {
    for (const synonym of forms.slice(1)) addLabel(synonym, sense);
  });
  return { sensesOf, preferredCount };
}

/** The concept that stands for the word itself in each of its senses. */
function ownConcepts(
  description: TaxonomyDescription,
  layout: ConceptLayout,
  key: string,
  senses: number[],
): number[] {
  const own = senses.map((sense): number | undefined => {
    const { forms } = description.senses[sense];
    return layout.concepts[sense][description.kind === 'terms' ? 0 : forms.map(wordKey).indexOf(key)];
  });
  const firstInside = own.find((concept) => concept !== undefined) as number;
  return own.map((concept) => concept ?? firstInside);
}

function packSenses({ senses }: TaxonomyDescription, { parents, children, inside }: Hierarchy): PackedSenses {
  return {
    ids: packStrings(senses.map(({ id }) => id)),
    byId: Int32Array.from([...senses.keys()].sort((a, b) => (senses[a].id < senses[b].id ? -1 : 1))),
    forms: packStrings(senses.map(({ forms }) => forms.join(FORM_SEPARATOR))),
    glosses: packStrings(senses.map(({ gloss }) => gloss ?? '')),
    parents: packLists(parents),
    children: packLists(children),
    inside,
  };
}

function checksumOf(arrays: readonly Int32Array[]): string {
  const hash = arrays.reduce((seed, array) => array.reduce((sum, value) => mix(sum + 1) ^ value, seed), 0);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Builds the packed taxonomy. Throws an `InputError` if the hierarchy is empty or has a cycle. */
export function compileTaxonomy(description: TaxonomyDescription): Taxonomy {
  const { name, kind, file } = description;
  const hierarchy = linkSenses(description);
  const layout = layOutConcepts(description, hierarchy);
  const { sensesOf, preferredCount } =
    kind === 'terms' ? wordsOfTerms(description) : wordsOfWordnet(description, hierarchy);
  const words = Array.from(sensesOf, ([key, senses], place) => ({
    key,
    senses: [...senses],
    preferred: place < preferredCount,
  })).filter(({ senses }) => senses.some((sense) => hierarchy.inside[sense]));
  if (words.length === 0) throw new InputError('the taxonomy holds no nouns or terms.', { file });
  const index = indexWords(words.map(({ key }) => key));
  const wordSenses = packLists(words.map((word) => word.senses));
  const own = packLists(words.map((word) => ownConcepts(description, layout, word.key, word.senses))).items;
  const below = packLists(layout.below);
  const packed = {
    name,
    kind,
    conceptCount: layout.conceptCount,
    checksum: checksumOf([index.hashes, wordSenses.starts, wordSenses.items, own, below.starts, below.items]),
    words: index,
    preferredWords: words.filter(({ preferred }) => preferred).length,
    wordSenses,
    ownConcepts: own,
    below,
  };
  const senses = packSenses(description, hierarchy);
  return new Taxonomy(packed, () => senses);
}
