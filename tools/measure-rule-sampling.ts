/** How far the sampled counts of FB15k-237's length-3 rules lie from exact ones, and how many another seed misses. */
import { shared } from '../checks/harness.ts';
import { quantile } from '../src/diversity/statistics.ts';
import { mineRules, type Rule, readGraph } from '../src/index.ts';
import { numberRules } from '../src/rules/given.ts';
import { SAMPLED } from '../src/rules/rule-set.ts';

const RECOUNTED = 300;

const graph = await readGraph(shared('data/graphs/FB15k-237/train.txt'));
const longRules = async (seed: number): Promise<Rule[]> =>
  (await mineRules(graph, { seed })).filter(({ body }) => body.length === 3);
const rules = await longRules(1);
const sampled = rules.filter(({ exact }) => !exact);
console.log(`${rules.length} rules of length 3, ${sampled.length} with sampled counts`);

const chosen = Array.from(
  { length: RECOUNTED },
  (_, at) => sampled[Math.floor((at * sampled.length) / RECOUNTED)],
);
const errors = numberRules(chosen, graph).flatMap(({ flags, support, bodySize, confidence }) =>
  flags & SAMPLED ? [] : Math.abs(confidence - support / bodySize),
);
errors.sort((a, b) => a - b);
const [median, tail] = [0.5, 0.95].map((share) => quantile(errors, share).toFixed(3));
console.log(
  `error of confidence, over ${errors.length} recounted: median ${median}, 95th percentile ${tail}`,
);

const found = new Set(rules.map(({ rule }) => rule));
const others = await longRules(2);
for (const floor of [2, 10, 100]) {
  const strong = others.filter(({ support, confidence }) => (support ?? 0) >= floor && confidence >= 0.1);
  const share = strong.filter(({ rule }) => found.has(rule)).length / strong.length;
  console.log(
    `of seed 2's ${strong.length} rules with support ${floor} and confidence 0.1, seed 1 has ${share.toFixed(3)}`,
  );
}
