import { describe, expect, it } from 'vitest';
import { factKey } from '../../src/graph/graph.ts';
import { check, complete, learn, predict, readFacts, readFeatures, readGraph } from '../../src/index.ts';
import { root } from '../sandbox.ts';
import { colouredBirds } from './generated-graphs.ts';

const example = (name: string) => `${root}/examples/${name}.tsv`;
const hasColour = (subject: string, object: string) => ({ subject, relation: 'has_colour', object });

it('falls back on rule confidence when the network is stopped before it has learned', async () => {
  const stop = new AbortController();
  const onProgress = ({ stage }: { stage: string }) => stage.includes('embeddings') && stop.abort();
  const graph = await readGraph(example('birds'));
  const { summary } = await learn(graph, { method: 'paper', signal: stop.signal, onProgress });
  expect(summary).toMatchObject({ basis: 'rule-confidence', stoppedEarly: true });
});

describe.each(['paper', 'default'] as const)('the %s method', (method) => {
  it("prunes the green swan, and keeps the same rule's true conclusions", async () => {
    const graph = await readGraph(example('birds'));
    const model = await learn(graph, { method, features: await readFeatures(example('birds-features')) });
    const { kept, pruned } = await complete(graph, { model });
    const [grey, green] = [hasColour('Swan', 'Grey'), hasColour('Swan', 'Green')];
    const bodiesFor = (facts: typeof kept, wanted: typeof grey) => {
      const place = [...facts.facts()].findIndex((fact) => factKey(fact) === factKey(wanted));
      expect(place).toBeGreaterThanOrEqual(0);
      return facts.slice(place, place + 1)[0].rules.map(({ body }) => body.map(({ relation }) => relation));
    };
    expect(bodiesFor(pruned, green)).toContainEqual(['type_of', 'has_colour']);
    expect(bodiesFor(kept, grey)).toContainEqual(['type_of', 'has_colour']);

    const missing = new Set((await readFacts(example('birds-missing'))).map(factKey));
    const found = [...kept.facts()].filter((fact) => missing.has(factKey(fact))).length;
    expect(found / missing.size).toBeGreaterThan(0.8);
    expect(found / kept.length).toBeGreaterThan(0.9);
    const [label] = predict(model, { subject: 'Kittiwake', relation: 'type_of', object: '?' });
    expect(label.object).toBe('Seabirds');
  });

  it('prefers a fitting colour that no bird has, by its features alone', async () => {
    const { graph, features, trials } = colouredBirds({ birds: 60, colours: 80 }, 1);
    const model = await learn(graph, { method, features });
    const [fits, misfits] = await Promise.all([
      check(
        model,
        trials.map(({ bird, fitting }) => hasColour(bird, fitting)),
      ),
      check(
        model,
        trials.map(({ bird, unfitting }) => hasColour(bird, unfitting)),
      ),
    ]);
    const right = fits.filter((fact, trial) => Number(fact.probability) > Number(misfits[trial].probability));
    expect(right.length / trials.length).toBeGreaterThanOrEqual(0.9);
  });
});
