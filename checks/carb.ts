import { readFileSync } from 'node:fs';
import type { Triple } from '../src/extraction/extraction.ts';
import { shared } from './harness.ts';

export interface LabelledSentence {
  readonly text: string;
  readonly gold: readonly Triple[];
}

export interface Overlap {
  readonly precision: number;
  readonly recall: number;
}

export type Prediction = Triple & { readonly confidence: number };

/** CaRB's development sentences. The last third is never trained or tuned on. */
export function readCarb(): { tuning: LabelledSentence[]; heldOut: LabelledSentence[] } {
  const labels = new Map<string, Triple[]>();
  for (const line of readFileSync(shared('data/extraction/carb-dev-gold.tsv'), 'utf8').split('\n')) {
    const [text, relation, ...rest] = line.split('\t').map((cell) => cell.trim());
    const [subject, ...others] = rest.filter((argument) => argument !== '' && !argument.includes('C: '));
    if (subject)
      labels.set(text, [...(labels.get(text) ?? []), { subject, relation, object: others.join(' ') }]);
  }
  const sentences = [...labels].map(([text, gold]) => ({ text, gold }));
  const cut = Math.round((sentences.length * 2) / 3);
  return { tuning: sentences.slice(0, cut), heldOut: sentences.slice(cut) };
}

const wordsOf = (text: string): string[] => text.split(' ').filter(Boolean);
const FORMS_OF_BE = ['be', 'is', 'am', 'are', 'was', 'were', 'been', 'being'];
const NOTHING: Overlap = { precision: 0, recall: 0 };

/** The predicted words that the gold words do not account for. */
function leftOver(predicted: string, gold: string): string[] {
  const unused = wordsOf(gold);
  return wordsOf(predicted).filter(
    (word) => !unused.includes(word) || !unused.splice(unused.indexOf(word), 1),
  );
}

function overlapInOrder(predicted: Triple, gold: Triple): Overlap {
  const strayInRelation = leftOver(predicted.relation, gold.relation);
  const beMatches =
    strayInRelation.includes('be') && wordsOf(gold.relation).some((word) => FORMS_OF_BE.includes(word));
  const strayCount = strayInRelation.length - Number(beMatches);
  if (strayCount === wordsOf(predicted.relation).length || (gold.object && !predicted.object)) return NOTHING;
  const size = ({ subject, relation, object }: Triple): number =>
    wordsOf(`${subject} ${relation} ${object}`).length;
  const matched =
    size(predicted) -
    strayCount -
    leftOver(predicted.subject, gold.subject).length -
    leftOver(predicted.object, gold.object).length;
  return { precision: matched / size(predicted), recall: matched / size(gold) };
}

export function overlap(predicted: Triple, gold: Triple): Overlap {
  const straight = overlapInOrder(predicted, gold);
  if (!/said|told|added|adds|says/.test(gold.relation)) return straight;
  const swapped = overlapInOrder(
    { ...predicted, subject: predicted.object, object: predicted.subject },
    gold,
  );
  return (swapped.precision - straight.precision || swapped.recall - straight.recall) > 0
    ? swapped
    : straight;
}

/** Pairs rows with columns one to one, highest score first, and returns each row's score. */
export function matchGreedily(scores: readonly (readonly number[])[]): number[] {
  const pairs = scores.flatMap((row, prediction) =>
    row.map((score, label) => ({ score, prediction, label })),
  );
  const matched = new Map<number, number>();
  const taken = new Set<number>();
  for (const { score, prediction, label } of pairs.sort((left, right) => right.score - left.score)) {
    if (matched.has(prediction) || taken.has(label)) continue;
    matched.set(prediction, score);
    taken.add(label);
  }
  return scores.map((_, prediction) => matched.get(prediction) ?? 0);
}

export function harmonicMean({ precision, recall }: Overlap): number {
  return precision + recall === 0 ? 0 : (2 * precision * recall) / (precision + recall);
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Precision and recall at the confidence threshold, in steps of 0.01, that gives the best F1. */
export function scoreCarb(
  sentences: readonly LabelledSentence[],
  extract: (text: string) => readonly Prediction[],
): Overlap & { f1: number; threshold: number } {
  const tables = sentences.map(({ text, gold }) =>
    extract(text).map((row) => ({
      confidence: row.confidence,
      overlaps: gold.map((label) => overlap(row, label)),
    })),
  );
  const labels = sum(sentences.map(({ gold }) => gold.length));
  const results = Array.from({ length: 100 }, (_, step) => {
    const threshold = step / 100;
    const kept = tables.map((rows) =>
      rows.filter(({ confidence }) => confidence >= threshold).map(({ overlaps }) => overlaps),
    );
    const precisions = kept.flatMap((rows) =>
      matchGreedily(rows.map((row) => row.map(({ precision }) => precision))),
    );
    const recalls = kept.flatMap(
      (rows) => rows[0]?.map((_, label) => Math.max(...rows.map((row) => row[label].recall))) ?? [],
    );
    const result = {
      precision: sum(precisions) / Math.max(1, precisions.length),
      recall: sum(recalls) / labels,
    };
    return { ...result, f1: harmonicMean(result), threshold };
  });
  return results.reduce((best, result) => (result.f1 > best.f1 ? result : best));
}
