/** Hides a tenth of a graph, completes the rest, and compares probabilities with the share of hidden facts. */
import { Random } from '../src/core/random.ts';
import { factKey } from '../src/graph/graph.ts';
import { complete, Graph, readGraph } from '../src/index.ts';
import { atLeast, atMost, shared } from './harness.ts';

const OFFERED_FROM = 0.1;
const BINS = 10;

const [split = 'WN18RR_v1', seed = '1'] = process.argv.slice(2);
// The whole split: its train file alone lacks a fifth of the facts already, and those would count as false.
const whole = await readGraph(
  ['train', 'valid', 'test'].map((part) => shared('data/graphs/inductive', split, `${part}.txt`)),
);
const facts = new Random(Number(seed)).shuffle([...whole.facts()]);
const hidden = new Set(facts.splice(0, Math.round(facts.length / 10)).map(factKey));
const { kept } = await complete(Graph.fromFacts(facts), { threshold: OFFERED_FROM });

const bins = Array.from({ length: BINS }, () => ({ offered: 0, expected: 0, found: 0 }));
let keptAtHalf = 0;
for (const fact of kept.facts()) {
  const isHidden = Number(hidden.has(factKey(fact)));
  const bin = bins[Math.min(BINS - 1, Math.floor(fact.probability * BINS))];
  bin.offered++;
  bin.expected += fact.probability;
  bin.found += isHidden;
  if (fact.probability >= 0.5) keptAtHalf += isHidden;
}
for (const { offered, expected, found } of bins.filter((bin) => bin.offered > 0)) {
  console.log(
    `     ${offered} offered at ${(expected / offered).toFixed(2)}: ${(found / offered).toFixed(2)} were hidden`,
  );
}
const error = bins.reduce((sum, { expected, found }) => sum + Math.abs(expected - found), 0) / kept.length;
atMost(`${split}: calibration error of facts offered at ${OFFERED_FROM} or more`, error, 0.1);
atLeast(`${split}: share of hidden facts kept at 0.5`, keptAtHalf / hidden.size, 0.35);
