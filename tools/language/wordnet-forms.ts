import { tagOf } from '../../src/language/tags.ts';
import { readExceptions, readLemmas, readSynsets, WORD_CLASSES, type WordClass } from '../wordnet-files.ts';

/** What WordNet says of a written form, in numbers of senses. */
export interface FormSenses {
  /** Per tag, the senses that are no names. */
  readonly tags: Map<number, number>;
  names: number;
  /** Per word class's first sense: its lexicographer file, with the senses that vouch for it. */
  category: { file: number; senses: number };
}

const NOUN = tagOf('NOUN');
const ADJECTIVE = tagOf('ADJ');
const verb = (xpos: string): number => tagOf('VERB', xpos);

function withEnding(lemma: string, ending: 's' | 'ed' | 'ing' | 'er' | 'est'): string {
  if (ending === 'ing') return `${lemma.replace(/(?<=[^eoy])e$/, '')}ing`;
  const stem = lemma.replace(/(?<=[^aeiou])y$/, 'ie');
  if (ending === 's') return /(?:[sxz]|[cs]h)$/.test(stem) ? `${stem}es` : `${stem}s`;
  return stem.replace(/e$/, '') + ending;
}

/** The forms of a lemma, each with a tag and the share of the lemma's senses that it gets. */
function inflect(
  lemma: string,
  wordClass: WordClass,
  irregular: string[],
): [form: string, tag: number, share: number][] {
  const formsLike = (pattern: RegExp, regular: string): string[] => {
    const listed = irregular.filter((form) => pattern.test(form));
    return listed.length > 0 ? listed : [regular];
  };
  const each = (forms: string[], ...readings: [tag: number, share: number][]): [string, number, number][] =>
    forms.flatMap((form) => readings.map(([tag, share]): [string, number, number] => [form, tag, share]));
  switch (wordClass) {
    case 'noun':
      return [
        ...each([lemma], [NOUN, 1]),
        ...each(
          [
            withEnding(lemma, 's'),
            ...irregular,
            ...(lemma.endsWith('man') ? [`${lemma.slice(0, -2)}en`] : []),
          ],
          [tagOf('NOUN', 'NNS'), 1],
        ),
      ];
    case 'verb':
      return [
        ...each([lemma], [verb('VB'), 0.4], [verb('VBP'), 0.15]),
        ...each(formsLike(/[^s]s$/, withEnding(lemma, 's')), [verb('VBZ'), 0.3]),
        ...each(
          formsLike(/ing$/, withEnding(lemma, 'ing')),
          [verb('VBG'), 1],
          [NOUN, 0.1],
          [ADJECTIVE, 0.04],
        ),
        ...each(
          [withEnding(lemma, 'ed'), ...irregular.filter((form) => !/(ing|s)$/.test(form))],
          [verb('VBN'), 0.6],
          [verb('VBD'), 0.4],
          [ADJECTIVE, 0.04],
        ),
      ];
    case 'adj': {
      const isShort = lemma.length <= 6;
      return [
        ...each([lemma], [ADJECTIVE, 1]),
        ...each(formsLike(/r$/, isShort ? withEnding(lemma, 'er') : ''), [tagOf('ADJ', 'JJR'), 0.3]),
        ...each(formsLike(/st$/, isShort ? withEnding(lemma, 'est') : ''), [tagOf('ADJ', 'JJS'), 0.3]),
      ];
    }
    case 'adv':
      return each([lemma], [tagOf('ADV'), 1]);
  }
}

/** Every single word of WordNet with its inflections, the words of its names, and their pairs (`white house`). */
export function readWordNetForms(): Map<string, FormSenses> {
  const forms = new Map<string, FormSenses>();
  const sensesOf = (form: string): FormSenses => {
    if (!forms.has(form)) forms.set(form, { tags: new Map(), names: 0, category: { file: -1, senses: 0 } });
    return forms.get(form) as FormSenses;
  };
  for (const wordClass of WORD_CLASSES) {
    const synsets = new Map(readSynsets(wordClass).map((synset) => [synset.id, synset]));
    const irregular = new Map<string, string[]>();
    for (const [form, lemmas] of readExceptions(wordClass)) {
      for (const lemma of lemmas) irregular.set(lemma, [...(irregular.get(lemma) ?? []), form]);
    }
    for (const [lemma, ids] of readLemmas(wordClass)) {
      const senses = ids.flatMap((id) => synsets.get(id) ?? []);
      const spellings = senses.map(({ forms }) =>
        forms.includes(lemma) ? lemma : (forms.find((form) => form.toLowerCase() === lemma) ?? lemma),
      );
      // An acronym such as DNA is as often a common noun as a name.
      const names =
        wordClass === 'noun'
          ? spellings.reduce((sum, form) => sum + (form === lemma ? 0 : /[a-z]/.test(form) ? 1 : 0.5), 0)
          : 0;
      if (lemma.includes('_')) {
        if (names < senses.length) continue;
        const words = spellings[0].split('_');
        words.forEach((word, index) => {
          if (!/^[A-Z]/.test(word)) return;
          if (/^[A-Z]/.test(words[index + 1] ?? ''))
            sensesOf(`${word} ${words[index + 1]}`.toLowerCase()).names = 1;
          if (index > 0 || senses[0].links.some(({ symbol }) => symbol === '@i'))
            sensesOf(word.toLowerCase()).names ||= 0.1;
        });
        continue;
      }
      for (const [form, tag, share] of inflect(lemma, wordClass, irregular.get(lemma) ?? [])) {
        if (form === '' || /\d/.test(form)) continue;
        const entry = sensesOf(form);
        const weight = share * (senses.length - names);
        if (weight > 0) entry.tags.set(tag, (entry.tags.get(tag) ?? 0) + weight);
        entry.names += form === lemma ? names : names / 4;
        if (share * senses.length > entry.category.senses)
          entry.category = { file: senses[0].category, senses: share * senses.length };
      }
    }
  }
  return forms;
}
