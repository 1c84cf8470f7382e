/** The W3C's suites for N-Triples and Turtle, csv-spectrum, and a Neo4j export, through the graph readers. */
import { readdirSync, readFileSync } from 'node:fs';
import { type Graph, InputError, readFacts, readGraph } from '../src/index.ts';
import { memorySource } from '../src/io/source.ts';
import { shared, verify } from './harness.ts';

const MANIFEST_ACTION = 'http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#action';
const MANIFEST_RESULT = 'http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#result';
const RDF_TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';

/** Blank nodes have no lasting names, so they are compared as one. */
function statementsOf(graph: Graph): string {
  const rows = [...graph.facts(), ...graph.features].map((row) =>
    JSON.stringify(Object.values(row).map((name) => (String(name).startsWith('_:') ? '_' : name))),
  );
  return [...new Set(rows)].sort().join('\n');
}

async function passes(suite: string, type: string, action: string, result?: string): Promise<boolean> {
  const path = (name: string): string => shared('data/formats/w3c', suite, name);
  // The suite resolves relative IRIs against its own address; without a base they stay as they are written.
  const base = result ? `@base <https://w3c.github.io/rdf-tests/rdf/rdf11/${suite}/${action}> .\n` : '';
  const source = memorySource(action, Buffer.concat([Buffer.from(base), readFileSync(path(action))]));
  const graph = await readGraph(source).catch((error) => error);
  if (type.includes('Negative')) return graph instanceof InputError;
  if (graph instanceof Error) return false;
  return !result || statementsOf(graph) === statementsOf(await readGraph(path(result)));
}

for (const suite of ['rdf-n-triples', 'rdf-turtle']) {
  const manifest = await readFacts(shared('data/formats/w3c', suite, 'manifest.ttl'));
  const valueIn = (test: string, property: string): string | undefined =>
    manifest.find(({ subject, relation }) => subject === test && relation === property)?.object;
  const tests = manifest.filter(({ relation }) => relation === MANIFEST_ACTION);
  const failed: string[] = [];
  for (const { subject, object } of tests) {
    if (!(await passes(suite, valueIn(subject, RDF_TYPE) ?? '', object, valueIn(subject, MANIFEST_RESULT))))
      failed.push(object);
  }
  verify(
    `${suite}: ${tests.length - failed.length} of ${tests.length} tests pass ${failed.join(' ')}`,
    tests.length > 0 && failed.length === 0,
  );
}

for (const name of readdirSync(shared('data/formats/csv-spectrum/csvs'))) {
  const json = readFileSync(shared('data/formats/csv-spectrum/json', name.replace('.csv', '.json')), 'utf8');
  const records: Record<string, string>[] = JSON.parse(json);
  const keys = Object.keys(records[0]);
  const columns = [keys[0], keys[keys.length >> 1], keys[keys.length - 1]];
  const expected = records.map((record) => columns.map((key) => record[key]));
  const read = await readFacts(shared('data/formats/csv-spectrum/csvs', name), { columns }).then(
    (facts) => JSON.stringify(facts.map(({ subject, relation, object }) => [subject, relation, object])),
    (error) => error.message,
  );
  if (expected.flat().includes(''))
    verify(`${name}: its empty name is refused`, /:\d+: the \w+ is empty/.test(read));
  else verify(`${name}: every name is read as it is`, read === JSON.stringify(expected));
}

const movies = shared('data/formats/neo4j-apoc-movies.csv');
const edges = readFileSync(movies, 'utf8').match(/^,+"\d+","\d+","[A-Z_]+"/gm)?.length;
for (const columns of [undefined, ['_start', '_type', '_end'], [8, 10, 9]]) {
  const { size } = await readGraph(movies, { columns });
  verify(`Neo4j export, columns ${columns ?? 'by their usual names'}: ${size} edges`, size === edges);
}
