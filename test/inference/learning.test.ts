import { beforeAll, describe, expect, test } from 'vitest';
import type { Executor } from '../../src/core/executor.ts';
import { check, evaluate, Graph, learn, type Model, predict, UsageError } from '../../src/index.ts';
import { bindModel } from '../../src/inference/model/bind.ts';
import { packModel } from '../../src/inference/model/pack.ts';
import { threads } from '../../src/io/worker-pool.ts';
import { colouredBirds, couples } from './generated-graphs.ts';

const fact = (subject: string, relation: string, object: string) => ({ subject, relation, object });
const { graph, missing } = couples('', 80, 1);
let model: Model;
beforeAll(async () => {
  model = await learn(graph);
});

describe('a learned model', () => {
  test('finds missing facts, in its own graph and among entities that it has never seen', async () => {
    const other = couples('new-', 60, 2);
    expect(model.summary).toMatchObject({ basis: 'held-out', stoppedEarly: false, notes: [] });
    expect((await evaluate(model, missing)).mrr).toBeGreaterThan(0.9);
    expect((await evaluate(model, other.missing, { graph: other.graph })).mrr).toBeGreaterThan(0.9);
  });

  test('does not take strangers of the same name for the entities that it knows', () => {
    const asked = (prefix: string) =>
      predict(model, fact(`${prefix}a0`, 'lives_in', '?'), { graph: couples(prefix, 60, 2).graph });
    expect(asked('').map(({ probability }) => probability)).toEqual(
      asked('new-').map(({ probability }) => probability),
    );
  });

  test('keeps its embeddings when its graph gains a few entities, and not among strangers', () => {
    const grown = Graph.fromFacts([...graph.facts(), fact('newcomer', 'visited', 'town1')]);
    expect(bindModel(model, { graph: grown }).setup.embeddings?.entityCount).toBe(grown.entities.size);
    expect(bindModel(model, { graph: couples('new-', 60, 2).graph }).setup.embeddings).toBeUndefined();
  });

  test('answers a query for any one part, best first, without the known facts', () => {
    const [sought] = missing;
    for (const part of ['subject', 'relation', 'object']) {
      const rows = predict(model, { ...sought, [part]: '?' }, { top: 1000 });
      const probabilities = rows.map(({ probability }) => probability);
      expect(rows.slice(0, 3)).toContainEqual(expect.objectContaining({ ...sought, basis: 'held-out' }));
      expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
      expect(rows.some((row) => graph.has(row))).toBe(false);
      expect(predict(model, { ...sought, [part]: '?' }, { top: 2 })).toEqual(rows.slice(0, 2));
    }
  });

  test('gives a fact the same probability in predict and in check', async () => {
    const [row] = predict(model, { ...missing[0], object: '?' });
    expect((await check(model, [row]))[0].probability).toBeCloseTo(row.probability, 4);
  });

  test('names the nearest names, and refuses a query without exactly one ?', () => {
    expect(() => predict(model, fact('twon1', 'lives_in', '?'))).toThrow(/unknown entity "twon1".*"town1"/);
    expect(() => predict(model, fact('a1', 'lives in', '?'))).toThrow(/Nearest: "lives_in"/);
    expect(() => predict(model, fact('?', 'lives_in', '?'))).toThrow(UsageError);
  });

  test('splits a score into parts that add up, and credits rules only where one fires', () => {
    const { scorer } = bindModel(model);
    const numbered = ({ subject, relation, object } = missing[0]) =>
      [graph.entities.id(subject), graph.relations.id(relation), graph.entities.id(object)] as const;
    const parts = scorer.splitScore(...numbered());
    const [score] = scorer.scoreFacts(Int32Array.from(numbered()));
    expect(Object.values(parts).reduce((sum, part) => sum + part)).toBeCloseTo(score, 3);
    expect(parts.rules).toBeGreaterThan(1);
    expect(scorer.splitScore(...numbered(fact('a1', 'lives_in', 'a2'))).rules).toBe(0);
  });
});

describe('learn', () => {
  test('gives the same bytes for the same seed on any number of workers', async () => {
    // Large enough to be shared out.
    const large = couples('', 270, 1).graph;
    const jobs = new Set<string>();
    const pool = threads(3);
    const executor: Executor = {
      workers: 3,
      start: (job, shared) => jobs.add(job.name) && pool.start(job, shared),
    };
    const shared = packModel(await learn(large, { executor }));
    expect([...jobs]).toEqual(
      expect.arrayContaining(
        ['embeddings/train', 'learning/lessons', 'learning/trial'].map((name) => `inference/${name}`),
      ),
    );
    expect(Buffer.from(shared).equals(packModel(await learn(large)))).toBe(true);
  });

  test('uses features where nothing in the graph tells', async () => {
    const birds = colouredBirds({ birds: 60, colours: 80 }, 1);
    const learned = await learn(birds.graph, { features: birds.features });
    const right = birds.trials.filter(({ bird, fitting, unfitting }) => {
      const order = predict(learned, fact(bird, 'has_colour', '?'), { top: 1000 }).map(
        ({ object }) => object,
      );
      return order.indexOf(fitting) < order.indexOf(unfitting);
    });
    expect(right.length / birds.trials.length).toBeGreaterThanOrEqual(0.9);
  });

  test('calibrates on labelled facts for check and evaluate, and not for predict', async () => {
    const negatives = missing.map(({ subject, relation }, index) => fact(subject, relation, `b${index}`));
    const labelled = await learn(graph, { valid: missing, negatives, without: ['embeddings'] });
    expect(labelled.summary.parts).toEqual(['rules', 'bias']);
    expect(await evaluate(labelled, missing, { negatives })).toMatchObject({
      basis: 'labelled',
      accuracy: 1,
    });
    expect(predict(labelled, { ...missing[0], object: '?' })[0].basis).toBe('held-out');
  });

  test('learns from many labels what sets plausible false facts apart', async () => {
    const many = couples('', 300, 4);
    // Only the partners who have visited no town yet turn out to visit one.
    const visits = (partner: string) =>
      Array.from({ length: 300 }, (_, couple) =>
        fact(`${partner}${couple}`, 'visited', `town${couple % 70}`),
      ).filter((visit) => !many.graph.has(visit));
    const [valid, negatives] = [visits('a'), visits('b')];
    const labelled = await learn(many.graph, {
      valid: valid.slice(50),
      negatives: negatives.slice(50),
      without: ['embeddings', 'bias', 'rules'],
    });
    expect(labelled.judge?.verdict).toBeDefined();
    const { accuracy } = await evaluate(labelled, valid.slice(0, 50), { negatives: negatives.slice(0, 50) });
    expect(accuracy).toBeGreaterThan(0.9);
    const [{ explanation }] = await check(labelled, valid.slice(0, 1), { explain: true });
    expect(Object.values(explanation?.parts ?? {}).reduce((sum, part) => sum + part)).toBeCloseTo(
      explanation?.score ?? 0,
      3,
    );
  });

  const atom = (relation: string, from: string, to: string) => ({ relation, from, to });
  const body = [atom('married_to', 'X', 'A'), atom('lives_in', 'A', 'Y')];

  test('on two facts, says so and uses the confidence of the rule given', async () => {
    const tiny = Graph.fromFacts([
      fact('Dimitar', 'married_to', 'Daniela'),
      fact('Daniela', 'lives_in', 'Ravda'),
    ]);
    const learned = await learn(tiny, { rules: [{ head: 'lives_in', body, confidence: 0.9 }] });
    expect(learned.summary.notes.join()).toMatch(/too small/);
    expect(predict(learned, fact('Dimitar', 'lives_in', '?'))[0]).toMatchObject({
      object: 'Ravda',
      probability: 0.9,
      basis: 'rule-confidence',
    });
  });

  test('lets a given rule that the graph cannot test keep its confidence', async () => {
    const rules = [{ head: 'votes_in', body, confidence: 0.8 }];
    const learned = await learn(graph, { rules, without: ['embeddings', 'bias'] });
    expect(predict(learned, fact('a0', 'votes_in', '?'))[0]).toMatchObject({
      object: missing[0].object,
      probability: 0.8,
      basis: 'rule-confidence',
    });
  });

  test.each([
    ['Mining', undefined, 'rule-confidence'],
    ['Learning the ranking', 0.3, 'held-out'],
  ])('keeps the best model so far when stopped at "%s"', async (stage, from, basis) => {
    const controller = new AbortController();
    const learned = await learn(graph, {
      signal: controller.signal,
      onProgress: (progress) =>
        (from === undefined || (progress.stage === stage && progress.done > from)) && controller.abort(),
    });
    expect(learned.summary).toMatchObject({ stoppedEarly: true, basis });
    expect((await evaluate(learned, missing)).mrr).toBeGreaterThan(0.8);
  });

  test.each([
    { method: 'best' },
    { without: ['trees'] },
    { budget: 0 },
    { missingRate: 1 },
    { seed: 0.5 },
    { valid: 'a.tsv' },
  ])('refuses %o', (options) => expect(learn(graph, options as never)).rejects.toThrow(UsageError));
});
