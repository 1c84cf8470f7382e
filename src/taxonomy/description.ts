import type { Place } from '../core/errors.ts';

/** A synset of a wordnet, or a term of any other vocabulary. */
export interface SenseDescription {
  readonly id: string;
  /** A synset's word forms in their own letter case, or a term's preferred label followed by its synonyms. */
  readonly forms: readonly string[];
  readonly gloss?: string;
  /** Ids of the senses directly above. Ids that the description does not hold are passed over. */
  readonly parents: readonly string[];
  /** One thing rather than a kind, as the Earth is a planet. It lies outside the taxonomy, with all below it. */
  readonly instance?: boolean;
  /** The line on which the file declares it, for messages. */
  readonly line?: number;
  /** How often texts use it. The pools of common senses are laid out to be read fastest; no result depends on it. */
  readonly frequency?: number;
}

/** An is-a hierarchy with its words, whatever format it came in. */
export interface TaxonomyDescription extends Pick<Place, 'file'> {
  /** What results call it. */
  readonly name: string;
  /** In a `wordnet`, a concept is a distinct word form. Among `terms`, it is a sense, and its forms only find it. */
  readonly kind: 'wordnet' | 'terms';
  readonly senses: readonly SenseDescription[];
  /** A wordnet's words, each with the ids of its senses, the first sense first. By default, the order of `senses`. */
  readonly words?: Iterable<readonly [word: string, senses: readonly string[]]>;
}
