/*
 * Loads a server of its own over loopback, for about half a minute: `npx tsx tools/measure-server.ts [seconds]`.
 * Run it on a quiet machine, after `npm run build`.
 */
import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import autocannon from 'autocannon';
import { atLeast, atMost, shared, verify } from '../checks/harness.ts';
import { serve } from '../checks/served.ts';
import { quantile } from '../src/diversity/statistics.ts';

const SECONDS = Math.min(Number(process.argv[2] ?? 8), 60);
const CONNECTIONS = 16;
const PROBE_PAUSE_MS = 10;

const read = (...path: string[]): string => readFileSync(shared(...path), 'utf8');
const paragraphs = read('data/text/onestopenglish.jsonl')
  .trim()
  .split('\n')
  .flatMap((line): string[] => JSON.parse(line).text.split('\n'))
  .filter((paragraph) => paragraph.length >= 300 && paragraph.length <= 900)
  .slice(0, 1000);

const { url, stop } = await serve();

async function call(method: string, path: string, body?: string | Buffer): Promise<Response> {
  const response = await fetch(url + path, { method, body: body as BodyInit });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response;
}

async function throughput(duration: number): Promise<autocannon.Result> {
  const requests = paragraphs.map((text) => ({ method: 'POST' as const, body: JSON.stringify({ text }) }));
  return autocannon({ url: `${url}/api/diversity`, connections: CONNECTIONS, duration, requests });
}

/** Sends small requests one after another, and reports how long they took. */
async function probe(during: string): Promise<void> {
  const times: Record<string, number[]> = { '/api/diversity': [], '/api/extract': [] };
  for (let turn = 0, end = performance.now() + SECONDS * 1000; performance.now() < end; turn++) {
    for (const [path, taken] of Object.entries(times)) {
      const start = performance.now();
      await (await call('POST', path, JSON.stringify({ text: paragraphs[turn % paragraphs.length] }))).text();
      taken.push(performance.now() - start);
      await pause(PROBE_PAUSE_MS);
    }
  }
  for (const [path, taken] of Object.entries(times)) {
    const sorted = taken.toSorted((a, b) => a - b);
    const [median, high] = [0.5, 0.99].map((share) => quantile(sorted, share).toFixed(1));
    atMost(
      `${path} ${during} (median ${median}, 99th percentile ${high}), slowest ms`,
      Math.max(...taken),
      50,
    );
  }
}

await throughput(1);
const { requests, non2xx, errors, latency } = await throughput(SECONDS);
const characters = Math.round(paragraphs.join('').length / paragraphs.length);
atLeast(
  `requests a second (${characters} characters each, 99th percentile ${latency.p99} ms)`,
  requests.average,
  3000,
);
verify('every request succeeded', non2xx + errors === 0);

const graph = JSON.stringify({ graph: read('data/graphs/FB15k-237/train.txt') });
const job = await (await call('POST', '/api/learn', graph)).json();
await probe('while a model is learning');
const { status } = await (await call('GET', `/api/jobs/${job.id}`)).json();
verify('the model was learning all the while', status === 'running');
await call('DELETE', `/api/jobs/${job.id}`);

const novel = Buffer.from(JSON.stringify({ text: read('data/text/gutenberg/melville-moby_dick.txt') }));
let probing = true;
const scoring = (async (): Promise<void> => {
  while (probing) await (await call('POST', '/api/diversity', novel)).text();
})();
await probe('while a novel is being scored');
probing = false;
await scoring;
stop();
