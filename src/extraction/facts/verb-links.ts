import type { Clause, Complement } from '../syntax/clauses.ts';
import { conjunctsOf, formsOf, markerOf } from '../syntax/phrases.ts';
import { tenseOf } from '../syntax/tense.ts';
import { after, type Node } from '../syntax/tree.ts';
import { nameBeside, roleName } from './names.ts';
import type { Link, Participants } from './participants.ts';
import { activeForm, agentTense, isLasting, passiveForm, relationName } from './relations.ts';

/** What a clause with a full verb says: a link for its object, and one for each prepositional phrase. */
export function verbLinks(clause: Clause, participants: Participants): Link[] {
  const { head: verb, complements, passive } = clause;
  const find = (role: Complement['role']): Node | undefined =>
    complements.find((complement) => complement.role === role)?.head;
  const [object, predicate, recipient] = [find('object'), find('predicate'), find('recipient')];
  // `considers him a fool` is not about the subject and the object alone, and `sings, dances` has no object.
  if (object && (predicate || (object.index > verb.index && after(verb)?.form === ','))) return [];

  const tense = tenseOf(clause);
  const stem = passive ? passiveForm(verb, tense) : activeForm(verb, tense);
  const direct = object ?? predicate ?? recipient;
  const objects = direct ? participants.argument(direct, clause) : [];
  const links: Link[] = direct ? [{ relation: relationName(stem, formsOf(markerOf(direct))), objects }] : [];
  // A further phrase holds only with the object: `bought_house_in`. A name stays out of the relation.
  const noun = direct && objects.length > 0 && direct !== clause.antecedent ? commonNoun(direct) : undefined;

  for (const { path, objects: reached } of participants.circumstances(clause, direct)) {
    if (passive && path === 'by' && reached.every(({ node }) => node.upos !== 'NUM')) {
      links.push({
        subjects: reached,
        relation: activeForm(verb, agentTense(clause)),
        objects: participants.subjects(clause),
      });
    } else if (!direct || noun) {
      links.push({ relation: relationName(stem, noun ?? '', path), objects: reached });
    } else if (object && !passive && tense === 'past' && isLasting(verb)) {
      // `founded Zentrix in 1998` gives `Zentrix founded_in 1998`.
      links.push({
        subjects: objects,
        relation: relationName(passiveForm(verb, tense), path),
        objects: reached,
      });
    }
  }
  if (recipient && object && noun) {
    links.push({
      relation: relationName(stem, noun, 'to'),
      objects: participants.argument(recipient, clause),
    });
  }
  return links;
}

function commonNoun(head: Node): string | undefined {
  if (head.upos !== 'NOUN' || nameBeside(head) || conjunctsOf(head).length > 1) return undefined;
  return roleName(head);
}
