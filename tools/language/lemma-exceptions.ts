import type { ConlluDocument } from '../../src/language/conllu.ts';
import { exceptionKey, Lemmatiser } from '../../src/language/lemmatiser.ts';
import type { Lexicon } from '../../src/language/lexicon.ts';
import { plainText } from '../../src/language/spelling.ts';
import { TAGS, tagOf } from '../../src/language/tags.ts';
import { readExceptions, type WordClass } from '../wordnet-files.ts';

function tagsOfIrregular(form: string, wordClass: WordClass): number[] {
  if (wordClass === 'noun') return [tagOf('NOUN', 'NNS')];
  if (wordClass === 'adj') return [tagOf('ADJ', form.endsWith('st') ? 'JJS' : 'JJR')];
  if (form.endsWith('ing')) return [tagOf('VERB', 'VBG')];
  return form.endsWith('s') ? [tagOf('VERB', 'VBZ')] : [tagOf('VERB', 'VBD'), tagOf('VERB', 'VBN')];
}

/** The lemmas that the rules get wrong: WordNet's irregular forms, then the usual lemma of the treebank's words. */
export function findLemmaExceptions(documents: ConlluDocument[], lexicon: Lexicon): [string, string][] {
  const rules = new Lemmatiser(lexicon, []);
  const exceptions = new Map<string, string>();
  const note = (form: string, tag: number, lemma: string): void => {
    if (rules.lemma(form, tag) === lemma) exceptions.delete(exceptionKey(form, tag));
    else exceptions.set(exceptionKey(form, tag), lemma);
  };
  for (const wordClass of ['noun', 'verb', 'adj'] as const) {
    for (const [form, [lemma]] of readExceptions(wordClass)) {
      if (/^[a-z]+$/.test(form)) for (const tag of tagsOfIrregular(form, wordClass)) note(form, tag, lemma);
    }
  }
  const uses = new Map<string, { form: string; tag: number; lemma: string; count: number }>();
  for (const word of documents.flatMap(({ sentences }) => sentences.flatMap(({ words }) => words))) {
    const tag = tagOf(word.upos, word.xpos);
    const form = plainText(word.text).text.toLowerCase();
    if (TAGS[tag].upos === 'PROPN' || !/[a-z]/.test(form)) continue;
    const lemma = word.lemma === 'I' ? 'I' : word.lemma.toLowerCase();
    const key = `${exceptionKey(form, tag)} ${lemma}`;
    uses.set(key, { form, tag, lemma, count: (uses.get(key)?.count ?? 0) + 1 });
  }
  // The commonest comes last and wins. A lemma seen once is mostly that of a misspelling.
  for (const { form, tag, lemma, count } of [...uses.values()].sort(
    (one, other) => one.count - other.count,
  )) {
    if (count > 1) note(form, tag, lemma);
  }
  return [...exceptions];
}
