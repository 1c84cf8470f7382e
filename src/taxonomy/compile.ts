import { InputError } from '../core/errors.ts';
import { type ConceptLayout, layOutConcepts } from './concept-layout.ts';
import type { TaxonomyDescription } from './description.ts';
import { type Hierarchy, linkSenses } from './hierarchy.ts';
import { packLists, packStrings } from './lists.ts';
import { indexStrings } from './string-index.ts';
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
    ids: indexStrings(senses.map(({ id }) => id)),
    forms: packStrings(senses.map(({ forms }) => forms.join(FORM_SEPARATOR))),
    glosses: packStrings(senses.map(({ gloss }) => gloss ?? '')),
    parents: packLists(parents),
    children: packLists(children),
    inside,
  };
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
  const senses = packSenses(description, hierarchy);
  return new Taxonomy(
    {
      name,
      kind,
      conceptCount: layout.conceptCount,
      words: indexWords(words.map(({ key }) => key)),
      preferredWords: words.filter(({ preferred }) => preferred).length,
      wordSenses: packLists(words.map((word) => word.senses)),
      ownConcepts: packLists(words.map((word) => ownConcepts(description, layout, word.key, word.senses)))
        .items,
      below: packLists(layout.below),
    },
    () => senses,
  );
}
