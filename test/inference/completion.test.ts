import { beforeAll, describe, expect, it } from 'vitest';
import {
  check,
  complete,
  Graph,
  learn,
  readFacts,
  readGraph,
  readRules,
  UsageError,
} from '../../src/index.ts';
import { packModel, unpackModel } from '../../src/inference/model/pack.ts';
import { memorySource } from '../../src/io/source.ts';
import { threads } from '../../src/io/worker-pool.ts';

const fact = (subject, relation, object) => ({ subject, relation, object });
const RAVDA = fact('Dimitar', 'lives_in', 'Ravda');
const SPOUSE_RULE = 'lives_in(X,Y) <= married_to(X,A), lives_in(A,Y)';
const QUOTE = { sentence: 'Daniela lives in Ravda.', file: 'notes.txt', start: 0, end: 23 };
const rulesIn = (text) => readRules(memorySource('rules', text));

let graph: Graph;
let model: Awaited<ReturnType<typeof learn>>;
beforeAll(async () => {
  const quoted = { ...fact('Daniela', 'lives_in', 'Ravda'), ...QUOTE };
  graph = Graph.fromFacts([...(await readFacts('examples/village.tsv')), quoted]);
  model = unpackModel(packModel(await learn(graph)));
}, 120_000);

describe('complete', () => {
  it('follows a rule written by hand from two facts, with its own confidence', async () => {
    const rules = await readRules('examples/dimitar.rules');
    const { kept, notes } = await complete(await readGraph('examples/dimitar.tsv'), { rules });
    expect(kept.slice()).toMatchObject([{ ...RAVDA, probability: 0.9, basis: 'rule-confidence' }]);
    expect(notes.join()).toMatch(/too small/);
  });

  it('keeps what a mined rule and the model agree on, and quotes its sources', async () => {
    const { kept, pruned } = await complete(graph, { model });
    const found = kept.slice().find(({ subject, object }) => subject === 'Dimitar' && object === 'Ravda');
    expect(found).toMatchObject({ ...RAVDA, basis: 'held-out' });
    expect(found.rules[0]).toMatchObject({
      rule: SPOUSE_RULE,
      support: 83,
      bodySize: 87,
      facts: [fact('Dimitar', 'married_to', 'Daniela'), { sources: [QUOTE] }],
    });
    const all = [...kept.facts(), ...pruned.facts()];
    expect(all.some((one) => graph.has(one))).toBe(false);
    expect(all.every(({ probability }, at) => probability <= (all[at - 1]?.probability ?? 1))).toBe(true);
    expect(all.filter(({ probability }) => probability >= 0.5).length).toBe(kept.length);
    expect(pruned.slice(-1)[0].rules[0].mostlyPruned).toBe(true);
  });

  it('scales probabilities by the odds that a fact is missing', async () => {
    const best = async (missingRate) =>
      (await complete(graph, { model, missingRate, threshold: 0 })).kept.slice(50, 51)[0].probability;
    expect((await best(0.1)) / (await best(0.01))).toBeCloseTo(0.1 / 0.9 / (0.01 / 0.99));
  });

  it('applies only the given rules, also for a relation that the model has never seen', async () => {
    const rules = await rulesIn('0.8 child_of(X,Y) <= parent_of(Y,X)\nr(X,Y) <= parnt_of(X,Y)');
    const { kept, pruned, notes } = await complete(graph, { model, rules });
    expect([kept.length, pruned.length]).toEqual([71, 0]);
    expect(kept.slice(0, 1)).toMatchObject([
      { relation: 'child_of', probability: 0.8, basis: 'rule-confidence' },
    ]);
    expect(notes[0]).toMatch(/unknown relation "parnt_of". Nearest: "parent_of"/);
  });

  it('says why when nothing follows', async () => {
    const { kept, notes } = await complete(await readGraph('examples/dimitar.tsv'));
    expect(kept.length).toBe(0);
    expect(notes.join()).toMatch(/no rules.*`rules`/);
  });

  it('refuses wrong options', async () => {
    await expect(complete(graph, { threshold: 2 })).rejects.toThrow(UsageError);
    await expect(complete([RAVDA])).rejects.toThrow(UsageError);
  });
});

describe('check', () => {
  const claims = [
    RAVDA,
    fact('Dimitr', 'lives_in', 'Ravda'),
    fact('Dimitar', 'lives_in', 'Balchik'),
    fact('Daniela', 'lives_in', 'Ravda'),
  ];

  it('gives each fact a row in order, an unknown name too', async () => {
    const rows = await check(model, claims);
    expect(rows.map(({ verdict }) => verdict)).toEqual(['kept', 'unknown', 'pruned', 'known']);
    expect(rows[1].error).toMatch(/Nearest: "Dimitar"/);
  });

  it("judges a rule's conclusions anew for another threshold", async () => {
    const doubtful = (await complete(graph, { model })).pruned.slice(-3);
    const prunedShare = async (threshold) => {
      const rows = await check(model, doubtful, { explain: true, threshold });
      return rows.filter(({ explanation }) => explanation.rules[0].mostlyPruned).length / rows.length;
    };
    expect([await prunedShare(0.5), await prunedShare(0), await prunedShare(0.5)]).toEqual([1, 0, 1]);
  });

  it('says why and why not', async () => {
    const [why, , whyNot, known] = (await check(model, claims, { explain: true })).map(
      (row) => row.explanation,
    );
    expect(why).toMatchObject({
      decidedBy: 'rules',
      rules: [{ rule: SPOUSE_RULE, mostlyPruned: false }, {}],
    });
    expect(Object.values(why.parts).reduce((sum, part) => sum + part)).toBeCloseTo(why.score, 3);
    expect(whyNot.rules).toEqual([]);
    expect(whyNot.unmet[0]).toMatchObject({ rule: SPOUSE_RULE, reaches: ['Ravda'] });
    expect(known.sources).toEqual([QUOTE]);
  });

  it('agrees with complete, and with itself on threads', async () => {
    const offered = [...(await complete(graph, { model, threshold: 0 })).kept.facts()];
    expect(await check(model, offered)).toMatchObject(offered);
    const relations = graph.relations.all;
    const many = graph.entities.all.flatMap((entity) =>
      relations.flatMap((relation) => [fact(entity, relation, 'Maria'), fact('Maria', relation, entity)]),
    );
    expect(await check(model, many, { executor: threads(2) })).toEqual(await check(model, many));
  });
});
