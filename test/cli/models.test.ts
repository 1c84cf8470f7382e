import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Fact } from '../../src/index.ts';
import { couples } from '../inference/generated-graphs.ts';
import { file, scratch, semlens } from '../sandbox.ts';

const MODEL = 'test/inference/couples-v1.model';
const lines = (facts: Iterable<Fact>) =>
  [...facts].map(({ subject, relation, object }) => `${subject}\t${relation}\t${object}\n`).join('');

test('learn writes a model and a summary, and says when there is too little to learn from', () => {
  const path = join(scratch, 'tiny.model');
  const learned = semlens(['learn', 'examples/dimitar.tsv', '--rules', 'examples/dimitar.rules', '-o', path]);
  expect(learned.rows).toMatchObject([{ basis: 'rule-confidence', heldOut: null }]);
  expect(learned.stderr).toMatch(/too small/);
  expect(semlens(['predict', path, '--query', 'Dimitar', '?', 'Ravda']).rows[0]).toMatchObject({
    query: 0,
    rank: 1,
    relation: 'lives_in',
  });
});

test('learn leaves no file after wrong usage', () => {
  const path = join(scratch, 'never.model');
  expect(semlens(['learn', 'examples/dimitar.tsv', '--without', 'luck', '-o', path]).status).toBe(2);
  expect(existsSync(path)).toBe(false);
});

test('learn does not write over its graph', () => {
  const path = file('graph.tsv', 'a\tb\tc\n');
  expect(semlens(['learn', path, '-o', path]).stderr).toMatch(/also an input/);
});

test('predict numbers queries by their line, and goes on past one that it cannot answer', () => {
  const queries = file('queries.tsv', 'a0\tlives_in\t?\r\n\r\nnobody\tlives_in\t?\r\n?\tmarried_to\tb3\r\n');
  const { rows, status, stderr } = semlens(['predict', MODEL, '--queries', queries, '--top', '2']);
  expect(rows.map(({ query, rank }) => `${query}.${rank}`)).toEqual(['0.1', '0.2', '3.1', '3.2']);
  expect(stderr).toMatch(/queries\.tsv:3: unknown entity "nobody"/);
  expect(status).toBe(1);
});

test('evaluate gives one row with its protocol and baselines, on another graph', () => {
  const { graph, missing } = couples('new-', 40, 3);
  const { rows } = semlens([
    'evaluate',
    MODEL,
    file('test.tsv', lines(missing)),
    '--graph',
    file('new.tsv', lines(graph.facts())),
  ]);
  expect(rows).toMatchObject([
    { protocol: 'filtered', facts: missing.length, baselines: { popularity: {}, rules: {} } },
  ]);
  expect(rows[0].mrr).toBeGreaterThan(0.9);
});
