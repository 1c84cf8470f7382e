import { stemOf } from '../../src/diversity/senses/sense-model.ts';
import type { Inflection } from '../../src/taxonomy/inflection.ts';
import { readSynsets, type Synset, WORD_CLASSES } from '../wordnet-files.ts';

/** A synset's words as numbers of stems, and its links as places in `Glossary.entries`. */
export interface GlossaryEntry {
  readonly synset: Synset;
  readonly forms: number[];
  readonly definition: number[];
  readonly examples: number[];
  readonly links: number[];
}

/** All of WordNet, and some running text, over one list of stems. */
export interface Glossary {
  /** The commonest first. */
  readonly stems: string[];
  /** The nouns come first, numbered as the taxonomy numbers its senses. */
  readonly entries: GlossaryEntry[];
  readonly prose: number[];
  /** [stems]: how many synsets and texts use each, and how often it occurs in the prose. */
  readonly spread: number[];
  readonly proseCounts: number[];
}

const FUNCTION_WORDS = new Set(
  `the of or and in to that an for with by as is on from who which are be at it was its his her he she they their
  not has have had having but this these those been being were you your we our my me him them into than so can will
  would do does did such any some one used especially usually etc very also more most other when where what there
  about up out all no if`.split(/\s+/),
);

/** A rarer word has too little to learn a vector from. */
const LEAST_SPREAD = 5;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z]{2,}/g) ?? [];

export function readGlossary(texts: readonly string[], inflection: Inflection): Glossary {
  const synsets = WORD_CLASSES.flatMap(readSynsets);
  const lemmas = new Set(synsets.flatMap(({ forms }) => forms.map((form) => form.toLowerCase())));
  const stemOfWord = new Map<string, string>();
  const stemsIn = (text: string): string[] =>
    wordsOf(text)
      .filter((word) => !FUNCTION_WORDS.has(word))
      .map((word) => {
        const stem = stemOfWord.get(word) ?? stemOf(word, inflection, (form) => lemmas.has(form)) ?? word;
        stemOfWord.set(word, stem);
        return stem;
      })
      .filter((stem) => !FUNCTION_WORDS.has(stem));

  const parts = synsets.map(({ forms, gloss }) => {
    const examplesAt = gloss.includes('"') ? gloss.indexOf('"') : gloss.length;
    return [
      [...new Set(stemsIn(forms.join(' ')))],
      stemsIn(gloss.slice(0, examplesAt)),
      stemsIn(gloss.slice(examplesAt)),
    ];
  });
  const proseTexts = texts.map(stemsIn);
  const spreadOf = new Map<string, number>();
  for (const document of [...parts.map((lists) => lists.flat()), ...proseTexts]) {
    for (const stem of new Set(document)) spreadOf.set(stem, (spreadOf.get(stem) ?? 0) + 1);
  }
  const kept = [...spreadOf].filter(([, spread]) => spread >= LEAST_SPREAD).sort((a, b) => b[1] - a[1]);
  const numberOfStem = new Map(kept.map(([stem], number) => [stem, number]));
  const numbered = (stems: string[]): number[] => stems.flatMap((stem) => numberOfStem.get(stem) ?? []);

  const placeOf = new Map(synsets.map(({ id }, place) => [id, place]));
  const entries = synsets.map((synset, place) => {
    const [forms, definition, examples] = parts[place].map(numbered);
    const links = [...new Set(synset.links.map(({ target }) => placeOf.get(target) as number))];
    return { synset, forms, definition, examples, links };
  });
  const prose = proseTexts.flatMap(numbered);
  const proseCounts = kept.map(() => 0);
  for (const stem of prose) proseCounts[stem]++;
  return {
    stems: kept.map(([stem]) => stem),
    entries,
    prose,
    spread: kept.map(([, spread]) => spread),
    proseCounts,
  };
}
