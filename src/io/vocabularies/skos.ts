import type { Literal, Quad } from 'n3';
import { InputError } from '../../core/errors.ts';
import type { SenseDescription } from '../../taxonomy/description.ts';
import { Terms } from './terms.ts';

const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const DEPRECATED = 'http://www.w3.org/2002/07/owl#deprecated';
const NOT_CONCEPTS = ['ConceptScheme', 'Collection', 'OrderedCollection'].map((name) => SKOS + name);

/** The SKOS concepts among the statements that `parse` finds. Labels in other languages than English are synonyms. */
export async function readSkos(
  parse: (take: (quad: Quad) => void) => Promise<void>,
  file: string,
): Promise<SenseDescription[]> {
  const terms = new Terms(file);
  const foreignLabels: [id: string, label: string][] = [];
  await parse(({ subject: { value: id }, predicate, object }) => {
    const { value, language = '' } = object as Literal;
    const english = /^(?:en(?:-|$)|$)/i.test(language);
    switch (predicate.value) {
      case `${SKOS}prefLabel`:
        if (english) terms.label(id, value);
        else foreignLabels.push([id, value]);
        if (terms.get(id).label !== value) terms.get(id).synonyms.push(value);
        break;
      case `${SKOS}altLabel`:
      case `${SKOS}hiddenLabel`:
        terms.get(id).synonyms.push(value);
        break;
      case `${SKOS}definition`:
      case `${SKOS}scopeNote`:
        if (english) terms.get(id).gloss ??= value;
        break;
      case `${SKOS}broader`:
        terms.get(id).parents.push(value);
        break;
      case `${SKOS}narrower`:
        terms.get(value).parents.push(id);
        break;
      case DEPRECATED:
        if (/^(?:true|1)$/i.test(value)) terms.get(id).obsolete = true;
        break;
      case TYPE:
        if (NOT_CONCEPTS.includes(value)) terms.get(id).obsolete = true;
    }
  });
  for (const [id, label] of foreignLabels) terms.label(id, label);
  const senses = terms.describe();
  if (senses.length > 0) return senses;
  throw new InputError(
    'it holds no concept with a skos:prefLabel. OWL classes and SKOS-XL labels are not read; convert them to SKOS or OBO.',
    { file },
  );
}
