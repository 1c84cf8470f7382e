import { listAt } from '../taxonomy/lists.ts';
import type { Taxonomy } from '../taxonomy/taxonomy.ts';

export interface ConceptName {
  /** The sense's id. */
  readonly concept: string;
  /** Its first form, with spaces. */
  readonly name: string;
}

/** One of the senses that a noun can have. */
export interface NounSense extends ConceptName {
  readonly gloss: string | null;
  /** Of the noun in this sense. */
  readonly poolSize: number;
}

/** A sense and its place in the taxonomy. */
export interface ConceptDetails extends ConceptName {
  readonly forms: readonly string[];
  readonly gloss: string | null;
  /** From a root down to the sense itself, by first parents. */
  readonly path: readonly ConceptName[];
  /** How many concepts lie below it. */
  readonly hiddenCount: number;
  /** Some of them: the nearest, and among those the broadest. */
  readonly hidden: readonly ConceptName[];
}

const HIDDEN_SAMPLE = 24;

export function nameOf(taxonomy: Taxonomy, sense: number): ConceptName {
  const concept = taxonomy.idOf(sense);
  return { concept, name: taxonomy.formsOf(sense)[0]?.replaceAll('_', ' ') ?? concept };
}

/** The sense, its first parent, that one's first parent, and so on. */
export function ancestry(taxonomy: Taxonomy, sense: number): number[] {
  const { starts, items } = taxonomy.senses.parents;
  const path = [sense];
  for (let at = sense; starts[at] < starts[at + 1]; at = items[starts[at]]) path.push(items[starts[at]]);
  return path;
}

export function sensesOfWord(taxonomy: Taxonomy, word: number): NounSense[] {
  return Array.from(taxonomy.sensesOf(word), (sense, rank) => ({
    ...nameOf(taxonomy, sense),
    gloss: taxonomy.glossOf(sense),
    poolSize: taxonomy.pool(word, rank).size,
  }));
}

function sampleBelow(taxonomy: Taxonomy, top: number): number[] {
  const sample = new Set([top]);
  // Iteration reaches what is added meanwhile, so this goes breadth first.
  for (const sense of sample) {
    if (sample.size > HIDDEN_SAMPLE) break;
    const children = [...listAt(taxonomy.senses.children, sense)];
    for (const child of children.sort((a, b) => taxonomy.conceptsBelow(b) - taxonomy.conceptsBelow(a)))
      sample.add(child);
  }
  return [...sample].slice(1, HIDDEN_SAMPLE + 1);
}

export function detailsOf(taxonomy: Taxonomy, sense: number): ConceptDetails {
  return {
    ...nameOf(taxonomy, sense),
    forms: taxonomy.formsOf(sense),
    gloss: taxonomy.glossOf(sense),
    path: ancestry(taxonomy, sense)
      .reverse()
      .map((above) => nameOf(taxonomy, above)),
    hiddenCount: taxonomy.conceptsBelow(sense),
    hidden: sampleBelow(taxonomy, sense).map((below) => nameOf(taxonomy, below)),
  };
}
