import { type Adjacency, forward, reversed } from '../../graph/adjacency.ts';

/** A fact as the answer to a query. */
export interface Asked {
  readonly source: number;
  readonly step: number;
  readonly target: number;
}

/**
 * [relations]: the step by which each relation's facts are judged. It is the one with fewer answers to a
 * query: one asks for a person's country, not for a country's people.
 */
export function askingSteps({ entityCount, relationCount, offsets, steps }: Adjacency): Int32Array {
  const holders = new Int32Array(2 * relationCount);
  for (let entity = 0; entity < entityCount; entity++) {
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) {
      if (edge === offsets[entity] || steps[edge] !== steps[edge - 1]) holders[steps[edge]]++;
    }
  }
  return new Int32Array(relationCount).map((_, relation) => {
    const step = forward(relation);
    return holders[reversed(step)] > 1.5 * holders[step] ? reversed(step) : step;
  });
}

export function asked(asking: Int32Array, subject: number, relation: number, object: number): Asked {
  const step = asking[relation];
  return step === forward(relation)
    ? { source: subject, step, target: object }
    : { source: object, step, target: subject };
}

/** Scores `triples`, [facts × 3], with one call of `scoreTargets` for each query that they answer. */
export function scoreByQuery(
  triples: Int32Array,
  asking: Int32Array,
  scoreTargets: (source: number, step: number, targets: number[]) => ArrayLike<number>,
): Float32Array {
  const scores = new Float32Array(triples.length / 3);
  const facts = Array.from(scores, (_, index) => ({
    index,
    ...asked(asking, triples[3 * index], triples[3 * index + 1], triples[3 * index + 2]),
  })).sort((a, b) => a.step - b.step || a.source - b.source);
  for (let start = 0, end = 0; start < facts.length; start = end) {
    const { source, step } = facts[start];
    while (end < facts.length && facts[end].source === source && facts[end].step === step) end++;
    const group = facts.slice(start, end);
    const answers = scoreTargets(
      source,
      step,
      group.map(({ target }) => target),
    );
    for (const [place, { index }] of group.entries()) scores[index] = answers[place];
  }
  return scores;
}
