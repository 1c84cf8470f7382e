import { InputError } from '../core/errors.ts';
import type { Names } from '../core/names.ts';
import type { Fact, Graph } from '../graph/graph.ts';
import { SOUGHT } from '../inference/prediction/predict.ts';

export const LONGEST_QUESTION = 2000;
const MOST_WORDS = 40;
const SUGGESTIONS = 8;

const knows = (names: Names, name: string): boolean => name === SOUGHT || names.id(name) >= 0;

/**
 * Splits `Anna Petrova lives in ?` into its three names. Names may hold spaces, so the split is the one in
 * which the graph knows the most; whoever looks up a name that is left unknown suggests the nearest.
 */
export function readQuestion(question: string, { entities, relations }: Graph): Fact {
  const line = question
    .trim()
    .replace(/(?<=\S)\?$/, (mark) => (endsInName(question.trim(), entities) ? mark : ` ${mark}`));
  const gaps = [...line.matchAll(/\s+/g)].slice(0, MOST_WORDS);
  let best: { fact: Fact; known: number } | undefined;
  for (const [index, first] of gaps.entries()) {
    for (const second of gaps.slice(index + 1)) {
      const subject = line.slice(0, first.index);
      const relation = line.slice(first.index + first[0].length, second.index);
      const object = line.slice(second.index + second[0].length);
      const known =
        1.5 * Number(knows(relations, relation)) +
        Number(knows(entities, subject)) +
        Number(knows(entities, object));
      if (!best || known > best.known) best = { fact: { subject, relation, object }, known };
    }
  }
  if (best) return best.fact;
  throw new InputError(
    'a question is a subject, a relation and an object, with ? for one: Dimitar lives_in ?',
  );
}

function endsInName(line: string, entities: Names): boolean {
  return [...line.matchAll(/\s+/g)].some((gap) => entities.id(line.slice(gap.index + gap[0].length)) >= 0);
}

function containing(names: readonly string[], typed: string): string[] {
  const wanted = typed.trim().toLowerCase();
  const found: string[] = [];
  for (const name of names) {
    if (name.toLowerCase().includes(wanted) && found.push(name) === SUGGESTIONS) break;
  }
  return found;
}

/** Ways to go on from what has been typed of a question: an entity first, then a relation. */
export function suggestQuestions(typed: string, { entities, relations }: Graph): string[] {
  const gap = [...typed.matchAll(/\s/g)].findLast(({ index }) => entities.id(typed.slice(0, index)) >= 0);
  const names = containing(entities.all, typed).filter((name) => name !== typed.trim());
  if (!gap) return names;
  const subject = typed.slice(0, gap.index);
  const questions = containing(relations.all, typed.slice(gap.index)).map(
    (relation) => `${subject} ${relation} ${SOUGHT}`,
  );
  return [...questions, ...names].slice(0, SUGGESTIONS);
}
