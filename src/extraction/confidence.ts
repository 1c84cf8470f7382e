import { type ArchiveFormat, packArchive, unpackArchive } from '../core/archive.ts';
import type { Statement } from './open/statements.ts';
import type { Clause } from './syntax/clauses.ts';
import { hasSubject } from './syntax/phrases.ts';
import { isNominal, isTensed, isVerb, type Node } from './syntax/tree.ts';

const FORMAT: ArchiveFormat = { kind: 'confidence model', version: 1 };

/** A weight for each named trait. The confidence is the logistic function of their sum. */
export type Weights = Readonly<Record<string, number>>;

export interface ConfidenceWeights {
  /** For how closely the best reading of a clause agrees with what people extracted. */
  readonly clause: Weights;
  /** The same for one row, where a row that only repeats part of another earns nothing. */
  readonly statement: Weights;
}

export function packConfidence(weights: ConfidenceWeights): Uint8Array {
  return packArchive(FORMAT, weights);
}

export function unpackConfidence(bytes: Uint8Array): ConfidenceWeights {
  return unpackArchive<ConfidenceWeights>(FORMAT, bytes);
}

export function confidenceOf(traits: readonly string[], weights: Weights): number {
  let sum = 0;
  for (const trait of traits) sum += weights[trait] ?? 0;
  return 1 / (1 + Math.exp(-sum));
}

/** The name of the first bound that a count does not pass, from names made once. */
function scale(name: string, ...bounds: number[]): (count: number) => string {
  const names = [...bounds.map((bound) => `${name} <= ${bound}`), `${name} > ${bounds.at(-1)}`];
  return (count) => names.at(bounds.findIndex((bound) => count <= bound)) as string;
}

const sentenceLength = scale('sentence', 15, 25, 35);
const subjectDistance = scale('distance', -1, 3, 8);
const subjectLength = scale('subject', 3, 8);
const relationLength = scale('relation', 2, 4);
const objectLength = scale('object', 0, 2, 6, 14);

export function clauseTraits({
  origin,
  head,
  verb,
  auxiliaries,
  subject,
  joinedTo,
  passive,
}: Clause): string[] {
  const traits = ['bias', origin, sentenceLength(head.sentence.length)];
  if (!head.head) traits.push('root');
  if (joinedTo) traits.push('conjunct');
  if (passive) traits.push('passive');
  if (verb && verb !== head) traits.push('copula');
  if (verb && !isTensed(auxiliaries[0] ?? verb)) traits.push('untensed');
  if (verb && !hasSubject(head)) traits.push('unspoken subject');
  if (verb && subject) traits.push(subjectDistance(verb.index - subject.index));
  if (subject) traits.push(isNominal(subject) ? subject.upos : 'odd subject');
  return traits;
}

const hasComma = (words: readonly Node[]): boolean => words.some(({ form }) => form === ',');

export function statementTraits({
  clause,
  extent,
  subject,
  relation,
  object,
  turn,
  turns,
}: Statement): string[] {
  const traits = clauseTraits(clause);
  traits.push(
    extent,
    subjectLength(subject.length),
    relationLength(relation.length),
    objectLength(object.length),
  );
  if (turns > 1) traits.push(turn === 0 ? 'first conjunct' : 'later conjunct');
  if (hasComma(subject)) traits.push('comma in subject');
  if (hasComma(object)) traits.push('comma in object');
  if (subject.some(isVerb)) traits.push('verb in subject');
  if (object.some(isTensed)) traits.push('clause in object');
  return traits;
}
