import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { json, text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SERVER_LIMITS } from '../../src/server/limits.ts';
import { file, semlens } from '../sandbox.ts';
import { client } from './client.ts';

const api = client();
const PARAGRAPH = JSON.stringify({ text: 'A dog barked.' });

/** Node's own client, which lets a test set Host and leave a body unfinished. */
async function send(headers, write = (sent) => sent.end(PARAGRAPH)) {
  const sent = request(`${api.url}/api/diversity`, { method: 'POST', headers, agent: false });
  sent.on('error', () => {});
  write(sent);
  const [response] = await once(sent, 'response');
  const body = await json(response);
  sent.destroy();
  return { status: response.statusCode, body };
}

test('it listens on the loopback address, and says so when its port is taken', () => {
  expect(api.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const { port } = new URL(api.url);
  const second = semlens(['serve', '--port', port]);
  expect(second.status).toBe(1);
  expect(second.stderr).toBe(
    `semlens: port ${port} is already in use. Choose another with --port, or --port 0 for any free one.\n`,
  );
});

test('only its own Host and Origin are served', async () => {
  const { port } = new URL(api.url);
  for (const headers of [
    { host: `localhost:${port}` },
    { origin: api.url },
    { origin: `http://localhost:${port}` },
  ]) {
    expect((await send(headers)).status).toBe(200);
  }
  for (const headers of [
    { host: `example.test:${port}` },
    { host: `localhost.example.test:${port}` },
    { origin: 'http://example.test' },
    { origin: `http://example.test:${port}` },
    { origin: 'http://localhost:1' },
    { origin: 'null' },
  ]) {
    const { status, body } = await send(headers);
    expect([status, body.code]).toEqual([403, 'forbidden']);
    expect(body.error).toContain(Object.values(headers)[0]);
  }
});

test('a body declared over the limit is refused before any of it is sent', async () => {
  for (const more of [{}, { expect: '100-continue' }]) {
    const headers = { 'content-length': SERVER_LIMITS.bodyBytes + 1, ...more };
    const { status, body } = await send(headers, (sent) => sent.flushHeaders());
    expect([status, body.code]).toEqual([413, 'too_large']);
    expect(body.error).toContain('64 MB');
  }
});

test('a body found over the limit is refused before it ends', async () => {
  const headers = { connection: 'keep-alive' };
  const { status } = await send(headers, (sent) =>
    sent.write(Buffer.alloc(SERVER_LIMITS.bodyBytes + 1, ' ')),
  );
  expect(status).toBe(413);
});

test('a client that reads only when it has sent all still gets its 413', async () => {
  const length = SERVER_LIMITS.bodyBytes + 1;
  const socket = connect({ host: '127.0.0.1', port: new URL(api.url).port, allowHalfOpen: true });
  socket.write(
    `POST /api/nouns HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: ${length}\r\n\r\n`,
  );
  await once(socket.end(Buffer.alloc(length)), 'finish');
  expect(await text(socket)).toMatch(/^HTTP\/1.1 413 /);
});

test('bodies in chunks, and after 100-continue, are read whole', async () => {
  const pieces = ['{"text": "', 'A dog barked. '.repeat(1000), 'A cat slept. '.repeat(1000), '"}'];
  const { body } = await send({ expect: '100-continue' }, (sent) =>
    sent.on('continue', () => {
      for (const piece of pieces) sent.write(piece);
      sent.end();
    }),
  );
  expect(body.nouns).toBe(2000);
});

test('no field opens a file', async () => {
  const path = file('private.tsv', 'secret\tis\there\n');
  for (const [route, body] of [
    ['/api/graphs', { graph: path }],
    ['/api/graphs', { graph: { name: path } }],
    ['/api/predict', { model: path, query: 'secret is ?' }],
    ['/api/diversity', { text: 'A dog.', senses: path }],
    ['/api/diversity', { text: 'A dog.', taxonomy: path }],
    ['/api/extract', { text: 'A dog.', aliases: path }],
  ]) {
    expect([400, 404]).toContain((await api.call('POST', route, body)).status);
  }
  expect((await api.call('GET', '/..%2fcli.js')).status).toBe(404);
});

test.each([
  ['/api/diversity', '{"text": ', 400, /not JSON/],
  ['/api/diversity', '', 400, /it is empty/],
  ['/api/diversity', {}, 400, /give either "text" or/],
  ['/api/diversity', { text: 7 }, 400, /^text: expected string/],
  ['/api/diversity', { text: 'a', windw: 3 }, 400, /"windw"/],
  ['/api/diversity', { texts: ['a', { text: null }] }, 400, /^texts\[1\]\.text: expected string/],
  ['/api/diversity', { text: 'x'.repeat(20_000), window: 0 }, 400, /^window: /],
  ['/api/rules', {}, 400, /^graph: expected a list of facts/],
  ['/api/rules', { graph: [{ subject: 'a', relation: 'b' }] }, 400, /^graph\[0\]\.object: /],
  ['/api/rules', { graph: { name: 'g.tsv', text: 'a\tb\tc\nd\te\n' } }, 400, /^g\.tsv:2: /],
  ['/api/rules', { graph: { base64: 'YQliCWM=', encoding: 'klingon' } }, 400, /encoding/],
  ['/api/diversity', '{"id": 12345678901234567890, "text": "A dog."}', 400, /^id: .* as a string/],
  ['/api/rules', { graph: 'examples/village.tsv' }, 400, /opens no files/],
  ['/api/rules', { graph: { name: 'g.tsv', base64: '' } }, 400, /^g\.tsv: there are no facts/],
  [
    '/api/predict',
    { graph: [['a', 'r', 'b']], queries: ['a r ?', 'c r ?'] },
    400,
    /^queries\[1\]: unknown entity/,
  ],
  ['/api/rules', { graph: 'graph_0123' }, 404, /no graph "graph_0123"/],
  ['/api/predict', { query: 'a b ?' }, 400, /"model" or "graph"/],
  ['/api/nothing', {}, 404, /openapi\.json/],
  ['/api/openapi.json', {}, 405, /takes GET/],
])('errors are JSON that names the cause: %s %#', async (route, sent, status, message) => {
  const answer = await api.call('POST', route, sent);
  expect(answer.body.error).toMatch(message);
  expect(answer.status).toBe(status);
});

test('no JSON value is an internal error', async () => {
  const field = fc.constantFrom(
    'text',
    'texts',
    'senses',
    'ignore',
    'window',
    'graph',
    'query',
    'facts',
    'model',
  );
  const body = fc.oneof(fc.jsonValue(), fc.dictionary(field, fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 }));
  const route = fc.constantFrom('diversity', 'nouns', 'timeline', 'rules', 'predict', 'check', 'graphs');
  const answers = async (name, value) =>
    (await api.call('POST', `/api/${name}`, JSON.stringify(value))).status < 500;
  await fc.assert(fc.asyncProperty(route, body, answers), { numRuns: 150 });
});

test('pages come with a policy that allows no inline script and no other host', async () => {
  const policy = (await fetch(api.url)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'; script-src 'self';");
  expect(policy).not.toMatch(/unsafe|\*|https?:/);
});
