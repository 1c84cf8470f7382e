import fc from 'fast-check';
import { expect, test } from 'vitest';
import { thinned } from '../../src/diversity/thinning.ts';
import { Graph } from '../../src/graph/graph.ts';
import { loadAnalyzer } from '../../src/io/load-analyzer.ts';
import { Jobs } from '../../src/server/jobs.ts';
import { SERVER_LIMITS } from '../../src/server/limits.ts';
import { readQuestion, suggestQuestions } from '../../src/server/question.ts';
import { Shelf } from '../../src/server/shelf.ts';
import { neighbourhood } from '../../src/server/workbench/neighbourhood.ts';
import { tilesOf } from '../../src/server/workbench/tiles.ts';

const fact = (subject, relation, object) => ({ subject, relation, object });
const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

test('a shelf keeps the longest run of recently used items that fits', () => {
  const capacity = { count: 3, bytes: 20 };
  const step = fc.tuple(fc.constantFrom('a', 'b', 'c', 'd', 'e'), fc.option(fc.nat(25)));
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const shelf = new Shelf(capacity, (size) => size);
      let expected = [];
      for (const [id, size] of steps) {
        const others = expected.filter(([other]) => other !== id);
        if (size === null) shelf.use(id);
        else shelf.put(id, size);
        expected = [
          ...others,
          ...(size === null ? expected.filter(([other]) => other === id) : [[id, size]]),
        ];
        const isOver = () =>
          expected.length > capacity.count || total(expected.map(([, each]) => each)) > capacity.bytes;
        while (expected.length > 1 && isOver()) expected.shift();
        expect([...shelf.all]).toEqual(expected);
      }
    }),
  );
});

test('jobs are bounded, and cancelling one aborts it and frees its place', () => {
  const jobs = new Jobs();
  const signals = [];
  const start = () => jobs.start(({ signal }) => new Promise(() => signals.push(signal))).state.id;
  const ids = Array.from({ length: SERVER_LIMITS.unfinishedJobs }, start);
  expect(start).toThrow(/8 jobs are unfinished/);
  expect(jobs.cancel(ids[0]).state.status).toBe('cancelled');
  expect(signals.map(({ aborted }) => aborted)).toEqual(ids.map((_, index) => index === 0));
  for (let more = 0; more < SERVER_LIMITS.finishedJobs.count; more++) jobs.cancel(start());
  expect(() => jobs.get(ids[0])).toThrow(/no job/);
});

const people = Graph.fromFacts([
  fact('Anna Petrova', 'lives in', 'Sunny Beach'),
  fact('Anna', 'sang', 'Who Are You?'),
]);

test.each([
  ['Anna Petrova lives in ?', fact('Anna Petrova', 'lives in', '?')],
  ['  Anna Petrova lives in?', fact('Anna Petrova', 'lives in', '?')],
  ['? lives in Sunny Beach', fact('?', 'lives in', 'Sunny Beach')],
  ['Anna Petrova ? Sunny Beach', fact('Anna Petrova', '?', 'Sunny Beach')],
  ['Anna sang Who Are You?', fact('Anna', 'sang', 'Who Are You?')],
  ['Ana Petrova lives in ?', fact('Ana Petrova', 'lives in', '?')],
])('the question %j is split by the names that the graph knows', (question, expected) => {
  expect(readQuestion(question, people)).toEqual(expected);
});

test('any line is a question or gets a message', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom('Anna', ' ', '\t', '?', 'sang', '"', 'é') }), (line) => {
      try {
        expect(Object.values(readQuestion(line, people))).not.toContain('');
      } catch (error) {
        expect(error.name).toBe('InputError');
      }
    }),
  );
});

test('suggestions go from entities to relations', () => {
  expect(suggestQuestions('petr', people)).toEqual(['Anna Petrova']);
  expect(suggestQuestions('Anna Petrova li', people)).toEqual(['Anna Petrova lives in ?']);
});

test('a neighbourhood is small, true, and shared between a hub and its neighbour', () => {
  const graph = Graph.fromFacts([
    ...Array.from({ length: 5000 }, (_, index) => fact(`fan ${index}`, 'likes', 'hub')),
    fact('hub', 'born_in', 'Ravda'),
    fact('loner', 'owns', 'boat'),
  ]);
  const { facts, whole } = neighbourhood(graph, ['hub', 'loner']);
  expect(whole).toBe(false);
  expect(facts.length).toBeLessThan(70);
  expect(facts.every((each) => graph.has(each))).toBe(true);
  expect(facts).toEqual(
    expect.arrayContaining([fact('hub', 'born_in', 'Ravda'), fact('loner', 'owns', 'boat')]),
  );
  expect(neighbourhood(people, [])).toEqual({ facts: [...people.facts()], whole: true });
});

test('thinning keeps a timeline’s end and its extremes', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(16), { minLength: 1, maxLength: 2000, size: 'max' }), (scores) => {
      const points = thinned({ windowed: scores, cumulative: [...scores.keys()] }, 240);
      expect(points.length).toBe(Math.min(scores.length, 240));
      expect(points.at(-1).cumulative).toBe(scores.length - 1);
      expect(Math.min(...points.map(({ lowest }) => lowest))).toBe(Math.min(...scores));
      expect(Math.max(...points.map(({ highest }) => highest))).toBe(Math.max(...scores));
    }),
    { numRuns: 25 },
  );
});

test('a treemap’s tiles hold all the mass', async () => {
  const analyzer = await loadAnalyzer();
  for (const text of ['entity', 'lounger', 'dog cat organism idea boat']) {
    const tiles = tilesOf(analyzer.massByBranch(text, { lemmas: true }));
    expect(total(tiles.map(({ share }) => share))).toBeCloseTo(1, 8);
  }
});
