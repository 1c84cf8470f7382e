import { InputError } from '../core/errors.ts';
import { mix } from '../core/random.ts';
import { type ConceptLayout, layOutConcepts } from './concept-layout.ts';
import type { TaxonomyDescription } from './description.ts';
import { type Hierarchy, linkSenses } from './hierarchy.ts';
import { packLists, packStrings } from './lists.ts';
import { FORM_SEPARATOR, type PackedSenses, Taxonomy } from './taxonomy.ts';
import { indexWords, unhyphenated, wordKey } from './word-index.ts';

/** Each word's senses in order, by its key. A sense may be there twice. */
type SensesOf = Map<string, number[]>;

interface Words {
  readonly sensesOf: SensesOf;
  /** The words after these are only synonyms. */
  readonly preferredCount: number;
}

function addSense(sensesOf: SensesOf, key: string, sense: number): void {
  const senses = sensesOf.get(key);
  if (senses) senses.push(sense);
  else if (key !== '') sensesOf.set(key, [sense]);
}

function wordsOfWordnet({ senses, words = [] }: TaxonomyDescription, hierarchy: Hierarchy): Words {
  const sensesOf: SensesOf = new Map();
  senses.forEach(({ forms }, sense) => {
    for (const form of forms) addSense(sensesOf, wordKey(form), sense);
  });
  const ordered: SensesOf = new Map();
  for (const [word, ids] of words) {
    const key = wordKey(word);
    for (const sense of ids.flatMap((id) => hierarchy.senseOfId.get(id) ?? [])) {
      if (sensesOf.get(key)?.includes(sense)) addSense(ordered, key, sense);
    }
  }
  for (const [key, first] of ordered) sensesOf.set(key, first.concat(sensesOf.get(key) ?? []));
  return { sensesOf, preferredCount: sensesOf.size };
}

function wordsOfTerms({ senses }: TaxonomyDescription): Words {
  const sensesOf: SensesOf = new Map();
  const hyphenated = new Map<string, string>();
  const addLabel = (label: string, sense: number): void => {
    const key = wordKey(label);
    const plain = unhyphenated(key);
    // The first spelling of a word stands for those that differ in their hyphens.
    const spelling = sensesOf.has(plain) ? plain : (hyphenated.get(plain) ?? key);
    if (spelling !== plain) hyphenated.set(plain, spelling);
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
    senses: senses.length > 1 ? [...new Set(senses)] : senses,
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
