import { readFileSync } from 'node:fs';
import { type MiningOptions, mineRules, type Rule, readGraph, readRules } from '../src/index.ts';
import { shared, verify } from './harness.ts';

/** AMIE's defaults. It also drops rules that do not improve on a shorter one, which we list. */
const AMIE_DEFAULTS = { minSupport: 1, minPcaConfidence: 0.1, minHeadCoverage: 0.01 };
const PRINTED_PRECISION = 1e-6;

/** Two atoms over the same pair may stand in either order. */
const keyOf = ({ head, body }: Rule): string =>
  JSON.stringify([head, body.map(({ relation, from, to }) => `${relation} ${from} ${to}`).sort()]);

function agrees(ours: Rule | undefined, theirs: Rule, functionalVariable: string): boolean {
  const close = (a: number | null, b: number | null): boolean =>
    Math.abs((a ?? -1) - (b ?? -1)) < PRINTED_PRECISION;
  return (
    ours !== undefined &&
    ours.support === theirs.support &&
    (theirs.bodySize === null || ours.bodySize === theirs.bodySize) &&
    close(ours.pcaConfidence, theirs.pcaConfidence) &&
    close(ours.headCoverage, theirs.headCoverage) &&
    ours.pcaSide === (functionalVariable === '-1' ? 'X' : 'Y')
  );
}

async function compare(name: string, run: string, floors: MiningOptions): Promise<Rule[]> {
  const path = shared('reference', `amie-${name}-${run}.tsv`);
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const theirs = await readRules(path);
  const graph = await readGraph(shared('data/graphs', name, 'train.txt'));
  const mined = await mineRules(graph, { maxLength: 2, bindings: 'any', minConfidence: 0, ...floors });
  const ours = new Map(mined.map((rule) => [keyOf(rule), rule]));
  const wrong = theirs.filter((rule, at) => !agrees(ours.get(keyOf(rule)), rule, lines[at].split('\t')[7]));
  verify(`${name}: all ${lines.length} of AMIE's rules are read`, theirs.length === lines.length);
  verify(`${name}: each is mined with the same counts (${wrong.length} differ)`, wrong.length === 0);
  for (const rule of wrong.slice(0, 3)) console.log(rule, ours.get(keyOf(rule)));
  const known = new Set(theirs.map(keyOf));
  return mined.filter((rule) => !known.has(keyOf(rule)));
}

await compare('WN18RR', 'default', AMIE_DEFAULTS);
await compare('FB15k-237', 'default', AMIE_DEFAULTS);
const extra = await compare('umls', 'all', { minSupport: 2 });
const isPath = ({ body }: Rule): boolean =>
  body.length === 1 || body.some(({ from, to }) => from === 'A' || to === 'A');
verify(`umls: no path rule is mined that AMIE lacks (${extra.filter(isPath).length})`, !extra.some(isPath));
