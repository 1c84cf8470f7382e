import type { Clause } from './clauses.ts';
import { before, childOf, firstWord, isTensed, lastWord, type Node, wordSet } from './tree.ts';

export type Tense = 'present' | 'past';

const EARLIER = wordSet('once previously originally earlier then later');
const DURATIONS = wordSet('year month week day decade century while long');

/** Whether the clause speaks of now or of the past. One without a tense of its own takes its parent's. */
export function tenseOf(clause: Clause): Tense {
  const { verb, auxiliaries, parent, joinedTo } = clause;
  if (!isTensed(auxiliaries[0] ?? verb ?? clause.head) && lookedBackOn(clause.head)) return 'past';
  if (!verb) return 'present';
  const first = auxiliaries[0] ?? verb;
  if (first.xpos === 'VBD') return 'past';
  if (first !== verb && first.lemma === 'have') return stillHolds(clause) ? 'present' : 'past';
  if (clause.origin === 'controlled' && parent) return tenseOf(parent);
  if (isTensed(first) || clause.passive) return 'present';
  if (childOf(clause.head, 'mark')?.form === 'after') return 'past';
  const above = joinedTo ?? parent;
  return above ? tenseOf(above) : 'present';
}

/** `Kiril, once a sailor,`, `previously married to Radka`, `mayor until 2010` */
function lookedBackOn(head: Node): boolean {
  const first = firstWord(head);
  const phrase = head.sentence.slice((before(first) ?? first).index, lastWord(head).index + 1);
  return phrase.some(({ form, index }) => (index < head.index ? EARLIER.has(form) : form === 'until'));
}

/** `has lived in Ravda since 2010`, `for ten years`, `has been living`; but not `has lived in Ravda`. */
function stillHolds({ verb, head, auxiliaries }: Clause): boolean {
  if (!isTensed(auxiliaries[0])) return false;
  return (
    verb?.xpos === 'VBG' ||
    head.sentence.some(
      (word) =>
        word.form === 'since' ||
        (word.form === 'always' && word.head === head) ||
        (word.form === 'for' && DURATIONS.has(word.head?.lemma ?? '')),
    )
  );
}
