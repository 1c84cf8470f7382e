import { senseVector } from '../../src/diversity/senses/evidence.ts';
import type { SenseKernel } from '../../src/diversity/senses/kernel.ts';
import { DIMENSIONS, LONGEST_SIGNATURE } from '../../src/diversity/senses/layout.ts';
import { type Knowledge, VECTOR_STEP, type Vocabulary } from '../../src/diversity/senses/sense-model.ts';
import { packLists } from '../../src/taxonomy/lists.ts';
import { findString, NOT_FOUND } from '../../src/taxonomy/string-index.ts';
import type { Taxonomy } from '../../src/taxonomy/taxonomy.ts';
import { wordKey } from '../../src/taxonomy/word-index.ts';
import type { Glossary, GlossaryEntry } from './glossary.ts';
import { addScaled, centre, dot, normalise } from './vectors.ts';

/** What is known of a word in a sense before any sense-tagged text is read. */
export type Standing = (word: number, sense: number) => number[];

/** Stems in the signature of a name, or of a sense that only rare words have. */
const SHORT_SIGNATURE = 12;
/** A synset with more links than this is too general to pass on its neighbours' words. */
const HUB_LINKS = 60;

function eachStem(
  { forms, definition, examples }: GlossaryEntry,
  visit: (stem: number, weight: number) => void,
): void {
  for (const stem of forms) visit(stem, 1.5);
  for (const stem of definition) visit(stem, 1);
  for (const stem of examples) visit(stem, 0.7);
}

/** A vector for every synset: its own words', twice blended with those of the synsets that it links to. */
function synsetVectors({ entries }: Glossary, { vectors, weights }: Vocabulary): Float32Array {
  const own = new Float32Array(entries.length * DIMENSIONS);
  entries.forEach((entry, place) => {
    eachStem(entry, (stem, weight) => addScaled(own, place, weight * weights[stem], vectors, stem));
  });
  normalise(own);
  const blend = (neighbours: Float32Array): Float32Array => {
    const blended = own.slice();
    entries.forEach(({ links }, place) => {
      for (const link of links) addScaled(blended, place, (links.length + 1) ** -0.7, neighbours, link);
    });
    return normalise(blended);
  };
  return centre(blend(blend(own)));
}

/** For each synset, those whose definitions use it. A definition's word is taken in the sense nearest to it. */
function findMentions(glossary: Glossary, vocabulary: Vocabulary): number[][] {
  const { entries, stems } = glossary;
  const vectors = synsetVectors(glossary, vocabulary);
  const synsetsOf = stems.map((): number[] => []);
  entries.forEach(({ synset }, place) => {
    for (const form of synset.forms) synsetsOf[findString(vocabulary.stems, form.toLowerCase())]?.push(place);
  });
  const mentions = entries.map((): number[] => []);
  entries.forEach(({ forms, definition, links }, place) => {
    const fit = (other: number): number =>
      links.includes(other)
        ? Infinity
        : dot(vectors, place, vectors, other) + 0.05 * Math.log1p(entries[other].links.length);
    for (const stem of new Set(definition)) {
      const fits = forms.includes(stem) ? [] : synsetsOf[stem].map(fit);
      if (fits.length > 0) mentions[synsetsOf[stem][fits.indexOf(Math.max(...fits))]].push(place);
    }
  });
  return mentions;
}

/** The stems of the sense, of synsets up to two links away and of those that mention it, the most telling first. */
function signatureOf(
  { entries, spread, proseCounts }: Glossary,
  mentions: number[][],
  sense: number,
): number[] {
  const weightOf = new Map<number, number>();
  const add = (place: number, factor: number): void =>
    eachStem(entries[place], (stem, weight) =>
      weightOf.set(stem, (weightOf.get(stem) ?? 0) + factor * weight),
    );
  add(sense, 1);
  const { links } = entries[sense];
  for (const link of links) {
    const factor = 0.7 * links.length ** -0.35;
    const further = entries[link].links;
    add(link, factor);
    for (const place of further.length < HUB_LINKS ? further : []) {
      if (place !== sense) add(place, (0.3 * factor) / Math.sqrt(further.length));
    }
  }
  for (const place of mentions[sense]) add(place, 0.3 * mentions[sense].length ** -0.3);
  // Rare in WordNet, so that it points to this sense, yet not so rare that no text would have it.
  const value = (stem: number, weight: number): number =>
    Math.sqrt(weight) *
    Math.min(Math.log(entries.length / (spread[stem] + 20)), 6.5) *
    (proseCounts[stem] + 1) ** 0.08;
  return Array.from(weightOf, ([stem, weight]) => ({ stem, value: value(stem, weight) }))
    .sort((a, b) => b.value - a.value)
    .map(({ stem }) => stem);
}

export function gatherKnowledge(
  glossary: Glossary,
  vocabulary: Vocabulary,
  taxonomy: Taxonomy,
  kernel: SenseKernel,
): { knowledge: Knowledge; standing: Standing } {
  const mentions = findMentions(glossary, vocabulary);
  const nouns = glossary.entries.slice(0, taxonomy.senseCount);
  const stemOfWord = (word: number): number => findString(vocabulary.stems, taxonomy.lemmaOf(word));
  const lengths = nouns.map(({ synset }) => {
    const words = synset.forms.map((form) => taxonomy.findWord(wordKey(form)));
    const ambiguous = words.filter((word) => word !== NOT_FOUND && taxonomy.isAmbiguous(word));
    if (ambiguous.length === 0) return 0;
    const isName = synset.links.some(({ symbol }) => symbol === '@i');
    return !isName && ambiguous.some((word) => stemOfWord(word) !== NOT_FOUND)
      ? LONGEST_SIGNATURE
      : SHORT_SIGNATURE;
  });
  const signatures = packLists(
    lengths.map((length, sense) =>
      length > 0 ? signatureOf(glossary, mentions, sense).slice(0, length) : [],
    ),
  );
  const { parents } = taxonomy.senses;
  const knowledge = {
    signatureStarts: signatures.starts,
    signatures: Uint16Array.from(signatures.items),
    categories: Uint8Array.from(nouns, ({ synset }) => synset.category),
    families: Uint16Array.from(lengths, (length, sense) => length && parents.items[parents.starts[sense]]),
  };
  const standing: Standing = (word, sense) => {
    const { synset, links, examples } = nouns[sense];
    const stem = stemOfWord(word);
    const place = synset.forms.map(wordKey).indexOf(taxonomy.lemmaOf(word));
    const vector = senseVector(kernel, knowledge, sense);
    return [
      // A word's vector leans towards the sense in which the glosses mostly use it.
      stem === NOT_FOUND ? 0 : 2 * VECTOR_STEP * dot(vector, 0, vocabulary.vectors, stem),
      Math.log1p(links.length) / 2,
      Math.log1p(mentions[sense].length) / 2,
      Math.log1p(examples.length) / 2,
      Math.log(synset.forms.length),
      Number(place === 0),
      Number(/[A-Z]/.test(synset.forms[place])),
    ];
  };
  return { knowledge, standing };
}
