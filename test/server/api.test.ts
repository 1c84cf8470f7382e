import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { SERVER_LIMITS } from '../../src/server/limits.ts';
import { ALL_OPERATIONS } from '../../src/server/operations/all.ts';
import { file, root, scratch, semlens } from '../sandbox.ts';
import { client } from './client.ts';

const VILLAGE = 'examples/village.tsv';
const village = readFileSync(join(root, VILLAGE), 'utf8');
const modelPath = join(scratch, 'village.model');
const TEXT =
  'Living things change. The mice ate a sandwich.\n\nDimitar lives in Ravda, a village by the sea.';
const DIMITAR = { subject: 'Dimitar', relation: 'lives_in', object: 'Ravda' };

const plain = client();
const withModel = client(() => {
  semlens(['learn', VILLAGE, '-o', modelPath, '--workers', '1']);
  return ['--model', modelPath];
});

const withoutIds = (rows) => rows.map(({ id: _id, file: _file, ...row }) => row);

test('every example in the OpenAPI document works, and its answer fits the documented schema', async () => {
  const { paths } = (await plain.call('GET', '/api/openapi.json')).body;
  const posts = Object.entries(paths).filter(([, methods]) => methods.post);
  expect(
    posts
      .map(([path]) => path.slice(5))
      .sort()
      .join(' '),
  ).toBe('check complete diversity extract graphs learn nouns predict rules timeline');
  for (const [path, { post }] of posts) {
    const { response } = ALL_OPERATIONS.find((operation) => operation.path === path);
    for (const { value } of Object.values(post.requestBody.content['application/json'].examples)) {
      const body = await plain.post(path, value);
      const result = path === '/api/learn' ? (await plain.follow(body)).result : body;
      // Parsing drops the fields that the schema does not name.
      expect(z.parse(response, result), path).toEqual(result);
      expect(result.rows?.length, path).not.toBe(0);
    }
  }
});

describe('the rows are the command line’s', () => {
  test.each([
    [
      'diversity',
      { by: 'sentence', explain: true, ignore: ['sea'] },
      ['--by', 'sentence', '--explain', '--ignore', 'sea'],
    ],
    ['nouns', { compounds: false, senses: 'speech' }, ['--no-compounds', '--senses', 'speech']],
    ['timeline', { window: 2, senses: 'context' }, ['--window', '2', '--senses', 'context']],
    [
      'extract',
      { types: true, aliases: { Dimitar: 'Mitko' } },
      ['--types', '--aliases', file('aliases.tsv', 'Dimitar\tMitko\n')],
    ],
    ['extract', { open: true }, ['--open']],
  ])('%s', async (name, options, flags) => {
    const expected = withoutIds(semlens([name, file('text.txt', TEXT), ...flags]).rows);
    expect(expected.length).toBeGreaterThan(1);
    expect(withoutIds((await plain.post(`/api/${name}`, { text: TEXT, ...options })).rows)).toMatchObject(
      expected,
    );
  });

  test('rules', async () => {
    const { rows } = await plain.post('/api/rules', { graph: village, maxLength: 2 });
    expect(rows).toEqual(semlens(['rules', VILLAGE, '--max-length', '2']).rows);
  });

  test('predict, check and complete, with the model of --model', async () => {
    const predicted = await withModel.post('/api/predict', { query: 'Dimitar lives_in ?' });
    expect(predicted.rows[0]).toMatchObject(DIMITAR);
    expect(predicted.rows).toEqual(
      semlens(['predict', modelPath, '--query', 'Dimitar', 'lives_in', '?']).rows,
    );
    const checked = await withModel.post('/api/check', { facts: [DIMITAR], explain: true });
    const facts = file('facts.tsv', 'Dimitar\tlives_in\tRavda\n');
    expect(checked.rows).toEqual(semlens(['check', modelPath, facts, '--explain']).rows);
    const completed = await withModel.post('/api/complete', { missingRate: 0.3 });
    expect(completed.rows).toEqual(
      semlens(['complete', VILLAGE, '--model', modelPath, '--missing-rate', '0.3']).rows,
    );
  });
});

test('a batch keeps its order and ids, and a thread scores as the event loop does', async () => {
  const single = await plain.post('/api/diversity', { text: TEXT });
  const { rows } = await plain.post('/api/diversity', {
    texts: [{ id: 'empty', text: '' }, ...Array(500).fill(TEXT)],
  });
  expect(rows[0]).toMatchObject({ id: 'empty', diversity: null, reason: expect.any(String) });
  expect(rows.slice(1)).toEqual(rows.slice(1).map((_, place) => ({ ...single, id: place + 1 })));
  expect((await plain.post('/api/diversity', { text: 'entity', lemmas: true })).diversity).toBeCloseTo(
    16.68003,
    5,
  );
});

test('extracted facts are a graph, and explanations quote their sentences', async () => {
  const { rows } = await plain.post('/api/extract', {
    text: 'Dimitar is married to Daniela. Daniela lives in Ravda.',
  });
  const rules = '0.9 lives_in(X, Y) <= married_to(X, A), lives_in(A, Y)';
  const [inferred] = (await plain.post('/api/complete', { graph: rows, rules })).rows;
  expect(inferred).toMatchObject({ ...DIMITAR, probability: 0.9 });
  expect(inferred.rules[0].facts[1].sources[0].sentence).toBe('Daniela lives in Ravda.');
});

test('a graph is stored, learned from as a job, asked, downloaded and deleted', async () => {
  const graph = await plain.post('/api/graphs', {
    graph: { base64: Buffer.from(`\uFEFF${village}`, 'utf16le').toString('base64') },
  });
  const started = await plain.call('POST', '/api/learn', { graph: graph.id });
  expect([started.status, started.headers.get('location')]).toEqual([202, `/api/jobs/${started.body.id}`]);
  const { model, facts } = (await plain.follow(started.body)).result;
  expect(facts).toBe(graph.facts);
  const query = ['Dimitar', 'lives_in', '?'];
  expect(await plain.post('/api/predict', { model, query })).toEqual(
    await withModel.post('/api/predict', { query }),
  );
  const download = await fetch(`${plain.url}/api/models/${model}/file`);
  expect(Buffer.from(await download.arrayBuffer()).equals(readFileSync(modelPath))).toBe(true);
  expect((await plain.call('DELETE', `/api/models/${model}`)).status).toBe(204);
  expect((await plain.call('POST', '/api/predict', { model, query })).status).toBe(404);
});

test('a job shows its progress while requests are answered, and can be cancelled', async () => {
  const graph = Array.from({ length: 40_000 }, (_, at) => [
    `e${at % 3001}`,
    `r${at % 7}`,
    `e${(at * at) % 2999}`,
  ]);
  const before = (await plain.call('GET', '/api/models')).body;
  const job = await plain.post('/api/learn', { graph });
  const running = await plain.follow(job, ({ progress }) => progress && progress.stage !== 'Starting');
  expect(running.status).toBe('running');
  expect((await plain.post('/api/diversity', { text: 'A dog.' })).nouns).toBe(1);
  expect((await plain.call('DELETE', `/api/jobs/${job.id}`)).body.status).toBe('cancelled');
  expect((await plain.follow(job)).status).toBe('cancelled');
  expect((await plain.call('GET', '/api/models')).body).toEqual(before);
});

test('a job that fails says why', async () => {
  const job = await plain.post('/api/learn', { graph: 'a\tb\tc\nd\te\n' });
  expect(await plain.follow(job)).toMatchObject({ status: 'failed', code: 'invalid_input', line: 2 });
});

test('storage is bounded, and never drops the model of --model', async () => {
  for (let more = 0; more <= SERVER_LIMITS.stored.count; more++)
    await withModel.post('/api/graphs', { graph: [DIMITAR] });
  expect((await withModel.call('GET', '/api/graphs')).body.rows).toHaveLength(SERVER_LIMITS.stored.count);
  expect((await withModel.call('GET', '/api/models')).body.rows).toMatchObject([{ id: 'default' }]);
});

test.each([
  ['text', 'Anna, a baker, lives in Ravda.\n', 'Anna lives_in Ravda'],
  ['notes.md', '# Notes\n\nAnna lives in **Ravda**.\n', 'Anna lives_in Ravda'],
  ['texts.jsonl', '{"text": "Anna lives in Ravda."}\n', 'Anna lives_in Ravda'],
  ['train.txt', 'Anna\tlives in\tRavda\r\n', 'Anna lives in Ravda'],
  ['text', 'Anna,lives in,Ravda\n', 'Anna lives in Ravda'],
  ['text', '"Anna","lives in","Ravda"\n', 'Anna lives in Ravda'],
  [
    'text',
    '@prefix : <http://example.org/> .\n:a\n  :b :c .\n',
    'http://example.org/a http://example.org/b http://example.org/c',
  ],
])('the workbench tells graphs from prose: %s %j', async (name, text, expected) => {
  const { id } = await plain.post('/api/workbench/open', { files: [{ name, text }] });
  const { facts } = await plain.post('/api/workbench/neighbourhood', { graph: id, around: [] });
  expect(facts.map(({ subject, relation, object }) => `${subject} ${relation} ${object}`)).toContain(
    expected,
  );
});
