import type { Random } from '../../core/random.ts';
import { type Adjacency, forward, hasEdge } from '../../graph/adjacency.ts';

const MOST_DRAWS = 100;

/** For each fact a false one, with its subject or its object replaced at random. `truths` hold the true facts. */
export function corrupt(triples: Int32Array, truths: readonly Adjacency[], random: Random): Int32Array {
  const { entityCount } = truths[0];
  const negatives: number[] = [];
  for (let at = 0; at < triples.length; at += 3) {
    for (let draw = 0; draw < MOST_DRAWS; draw++) {
      const triple = triples.slice(at, at + 3);
      triple[2 * random.below(2)] = random.below(entityCount);
      const [subject, relation, object] = triple;
      if (subject === object || truths.some((graph) => hasEdge(graph, subject, forward(relation), object)))
        continue;
      negatives.push(...triple);
      break;
    }
  }
  return Int32Array.from(negatives);
}

/** The area under the precision-recall curve, by steps. Equal scores are taken together, so ties earn nothing. */
export function averagePrecision(positives: readonly number[], negatives: readonly number[]): number {
  const all = [
    ...positives.map((score) => ({ score, label: 1 })),
    ...negatives.map((score) => ({ score, label: 0 })),
  ].sort((a, b) => b.score - a.score || 0);
  let area = 0;
  let found = 0;
  let counted = 0;
  for (const [place, { score, label }] of all.entries()) {
    found += label;
    if (all[place + 1]?.score === score) continue;
    area += ((found - counted) * found) / (place + 1);
    counted = found;
  }
  return area / positives.length;
}
