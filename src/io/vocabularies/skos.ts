import type { Literal, Quad } from 'n3';
import { InputError } from '../../core/errors.ts';
import type { SenseDescription } from '../../taxonomy/description.ts';
import { Terms } from './terms.ts';

const SKOS = 'http://www.w3.org/2004/02/skos/core#';
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';
const DEPRECATED = 'http://www.w3.org/2002/07/owl#deprecated';
const NOT_CONCEPTS = ['ConceptScheme', 'Collection', 'OrderedCollection'].map((name) => SKOS + name);

/** Gathers SKOS concepts from statements in any order. Labels in other languages than English are synonyms. */
class SkosConcepts {
  private readonly terms = new Terms();
  private readonly foreignLabels: [id: string, label: string][] = [];

  add({ subject, predicate, object }: Quad): void {
    const id = subject.value;
    const term = this.terms.get(id);
    const english = /^(?:en(?:-|$)|$)/i.test((object as Literal).language ?? '');
    switch (predicate.value) {
      case `${SKOS}prefLabel`:
        if (english) this.terms.label(id, object.value);
        else this.foreignLabels.push([id, object.value]);
        if (term.label !== object.value) term.synonyms.push(object.value);
        break;
      case `${SKOS}altLabel`:
      case `${SKOS}hiddenLabel`:
        term.synonyms.push(object.value);
        break;
      case `${SKOS}definition`:
      case `${SKOS}scopeNote`:
        if (english) term.gloss ??= object.value;
        break;
      case `${SKOS}broader`:
        term.parents.push(object.value);
        break;
      case `${SKOS}narrower`:
        this.terms.get(object.value).parents.push(id);
        break;
      case DEPRECATED:
        term.obsolete ||= /^(?:true|1)$/i.test(object.value);
        break;
      case TYPE:
        term.obsolete ||= NOT_CONCEPTS.includes(object.value);
    }
  }

  describe(): SenseDescription[] {
    for (const [id, label] of this.foreignLabels) this.terms.label(id, label);
    return this.terms.describe();
  }
}

/** The concepts among the statements that `parse` finds. */
export async function readSkos(
  parse: (take: (quad: Quad) => void) => Promise<void>,
  file: string,
): Promise<SenseDescription[]> {
  const concepts = new SkosConcepts();
  await parse((quad) => concepts.add(quad));
  const senses = concepts.describe();
  if (senses.length > 0) return senses;
  throw new InputError(
    'it holds no concept with a skos:prefLabel. OWL classes and SKOS-XL labels are not read; convert them to SKOS or OBO.',
    { file },
  );
}
