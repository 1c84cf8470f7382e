import type { Triple } from '../extraction.ts';
import { before } from '../syntax/tree.ts';
import type { ClauseFact } from './facts.ts';
import { TYPE_OF } from './relations.ts';

/** The names of the concepts directly above a noun. None if the taxonomy lacks it. */
export type Hypernyms = (lemma: string) => readonly string[];

/**
 * What the common nouns of a fact are: `two fishing boats type_of fishing boat`, `fishing boat type_of boat`.
 * `typed` holds the names that the document has been given types for already.
 */
export function typeFacts(
  { subject, object }: ClauseFact,
  hypernyms: Hypernyms,
  typed: Set<string>,
): Triple[] {
  const facts: Triple[] = [];
  for (const { name, node } of [subject, object]) {
    if (node.upos !== 'NOUN' || typed.has(name)) continue;
    const compound = `${before(node)?.form} ${node.lemma}`;
    const isCompound = before(node)?.head === node && hypernyms(compound).length > 0;
    const term = isCompound ? compound : node.lemma;
    const above = hypernyms(term);
    if (above.length === 0) continue;
    if (name !== term) facts.push({ subject: name, relation: TYPE_OF, object: term });
    if (!typed.has(term))
      facts.push(...above.map((type) => ({ subject: term, relation: TYPE_OF, object: type })));
    typed.add(name).add(term);
  }
  return facts;
}
