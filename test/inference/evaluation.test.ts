import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { evaluate, Graph, InputError, learn, predict } from '../../src/index.ts';
import { averagePrecision } from '../../src/inference/evaluation/grail.ts';
import { unpackModel } from '../../src/inference/model/pack.ts';
import { couples } from './generated-graphs.ts';

const fact = (subject: string, relation: string, object: string) => ({ subject, relation, object });
const model = unpackModel(readFileSync(new URL('couples-v1.model', import.meta.url)));
const { graph, missing } = couples('new-', 40, 3);
/** Facts that nothing in the graph points to, so that their ranks are spread out. */
const surprises = [0, 1, 2, 3, 4, 5].map((couple) =>
  fact(`new-a${couple >> 1}`, 'visited', `new-town${couple}`),
);

/** The filtered mean reciprocal rank, from what `predict` lists. It is told of no test or known fact. */
function referenceMrr(sought: typeof missing, known: typeof missing) {
  const truths = Graph.fromFacts([...sought, ...known]);
  const ranks = sought.flatMap((one) =>
    (['subject', 'object'] as const).map((part) => {
      const rows = predict(model, { ...one, [part]: '?' }, { graph, top: 1000 });
      const own = rows.find((row) => row[part] === one[part])?.probability ?? 0;
      const rivals = rows.filter((row) => !truths.has(row)).map(({ probability }) => probability);
      return (
        1 + rivals.filter((rival) => rival > own).length + rivals.filter((rival) => rival === own).length / 2
      );
    }),
  );
  return ranks.reduce((sum, rank) => sum + 1 / rank, 0) / ranks.length;
}

describe('evaluate', () => {
  test('changes no score with the contents of the test or of the known facts', async () => {
    const whole = await evaluate(model, surprises, { graph, known: missing });
    expect(whole.mrr).toBeCloseTo(referenceMrr(surprises, missing), 6);
    let sum = 0;
    for (const one of surprises)
      sum += (await evaluate(model, [one], { graph, known: [...missing, ...surprises] })).mrr ?? 0;
    expect(sum / surprises.length).toBeCloseTo(whole.mrr ?? 0, 12);
    expect((await evaluate(model, surprises.slice(0, 1), { graph })).mrr).toBeCloseTo(
      referenceMrr(surprises.slice(0, 1), []),
      6,
    );
  });

  test('gives a constant scorer the middle rank', async () => {
    const pairs = Graph.fromFacts(Array.from({ length: 10 }, (_, pair) => fact(`s${pair}`, 'r', `o${pair}`)));
    const constant = await learn(pairs);
    // Of 20 entities, one is a known answer: the true one ties with 18 others.
    expect(await evaluate(constant, [fact('s0', 'r', 'o1')])).toMatchObject({
      mrr: 0.1,
      hits3: 0,
      hits10: 1,
    });
    expect((await evaluate(constant, [fact('s0', 'r', 'o1')], { protocol: 'grail' })).aucPr).toBe(0.5);
  });

  test('counts a fact with an unknown name as not found, and a repeated one once', async () => {
    const { mrr = 0 } = await evaluate(model, [missing[0]], { graph });
    const more = await evaluate(model, [missing[0], missing[0], fact('nobody', 'lives_in', 'new-town1')], {
      graph,
    });
    expect(more).toMatchObject({ mrr: mrr / 2, facts: 2, unknown: 1, queries: 4 });
    await expect(evaluate(model, missing)).rejects.toThrow(InputError);
  });

  test('puts the model beside popularity and rules alone, under both protocols', async () => {
    const ranked = await evaluate(model, missing, { graph });
    expect(ranked.baselines.rules.mrr).toBeGreaterThan(0.9);
    expect(ranked.baselines.popularity.mrr).toBeLessThan(0.4);
    expect((await evaluate(model, missing, { graph, protocol: 'grail' })).aucPr).toBeGreaterThan(0.95);
  });

  test('reports the test facts that the graph gives away', async () => {
    const facts = Array.from({ length: 40 }, (_, pair) => [
      fact(`p${pair}`, 'parent_of', `c${pair}`),
      fact(`c${pair}`, 'child_of', `p${pair}`),
      fact(`x${pair}`, 'likes', `y${pair}`),
      fact(`x${pair}`, 'enjoys', `y${pair}`),
    ]).flat();
    const [inverse, duplicate, known] = [facts[0], facts[2], facts[5]];
    const rest = Graph.fromFacts(facts.filter((one) => one !== inverse && one !== duplicate));
    const { leaks } = await evaluate(await learn(rest, { without: ['embeddings', 'bias'] }), [
      inverse,
      duplicate,
      known,
      fact('p1', 'likes', 'c2'),
    ]);
    expect(leaks).toEqual({ known: 1, inverse: 1, duplicate: 1 });
  });
});

test("average precision agrees with the example in scikit-learn's manual", () => {
  expect(averagePrecision([0.35, 0.8], [0.1, 0.4])).toBeCloseTo(5 / 6);
});
