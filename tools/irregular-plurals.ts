import { readExceptions } from './wordnet-files.ts';

/**
 * Nouns that WordNet lists and that look like the plural of another that it lists, but are not. A plural with a
 * meaning of its own (`arms`, `glasses`, `customs`) is still a plural, and is not here. Model-labelled.
 */
const INVARIANTS = `
  acoustics aesthetics aids alms ambages antipodes anus aquatics bellows biceps bitters callas ceramics corps cos
  crossroads dermatoglyphics dialectics dolmen dynamics esthetics ethics gas gens genus glassworks graphics grits
  gps indris innings ironworks isometrics lens limen logos maths means mechanics metalworks metrics mews mores
  omen optics os pants pes pharmaceutics physics pliers pragmatics propaedeutics pus pyrites pyrotechnics res
  riches scissors series shambles shorts species statics statistics sunglasses therapeutics thrips vas yaws
  cineraria cola crying data dive ephemera graffiti hypochondria lei pekingese pubes roma signore stamina trivia`;

/** Where WordNet's exceptions or the first regular rule would give a rare word in place of the usual one. */
const CORRECTIONS = `
  annexes:annex arses:arse aunties:auntie auspices:auspices axes:axis bacteria:bacterium bunches:bunch busses:bus comics:comic
  crosses:cross ellipses:ellipse fesses:fess lenses:lens lures:lure marches:march ottomans:ottoman pinches:pinch
  soles:sole synapses:synapse syringes:syringe fortes:forte phalanges:phalanx saxes:sax`;

/** Each noun whose singular the regular rules get wrong, with the right one. */
export function irregularPlurals(isNoun: (lemma: string) => boolean): Map<string, string> {
  const singularOf = new Map<string, string>();
  for (const [plural, singulars] of readExceptions('noun')) {
    const singular = singulars.find(isNoun);
    if (singular) singularOf.set(plural, singular);
  }
  for (const word of INVARIANTS.trim().split(/\s+/)) singularOf.set(word, word);
  for (const pair of CORRECTIONS.trim().split(/\s+/)) {
    const [plural, singular] = pair.split(':');
    singularOf.set(plural, singular);
  }
  return singularOf;
}
