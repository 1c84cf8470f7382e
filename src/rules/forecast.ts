import { lowerBound } from '../core/int-arrays.ts';
import { Random } from '../core/random.ts';
import { degreeOf, factCount, relationOf } from '../graph/adjacency.ts';
import { relationSize } from '../graph/step-index.ts';
import { byEnding } from './candidates.ts';
import { BodyCounter, type Candidate } from './count-bodies.ts';
import { directWork } from './find-bodies.ts';
import { largestBody, limitWork, type Search, type Shape } from './search.ts';
import { TwoStepCloser } from './two-step-closer.ts';

/*
 * Exact counts have no budget, so their work is forecast from a small sample, and a search past the limit is
 * refused before it starts. Each forecast throws as soon as its running total is past the limit.
 */

const MOST_SAMPLED_FACTS = 100;
const FACTS_PER_SAMPLED = 100;
const MOST_SAMPLED_BODIES = 300;

/** The edges that finding the bodies of one shape, of length 1 or 2, would visit. */
export function forecastFinding(search: Search, { length, parallel }: Shape): number {
  return length === 1 || parallel ? forecastDirect(search, parallel) : forecastTwoSteps(search);
}

function forecastDirect({ linked }: Search, parallel: boolean): number {
  const { entityCount, offsets } = linked.adjacency;
  const { targets } = linked.byTarget;
  let work = 0;
  for (let entity = 0; entity < entityCount; entity++) {
    for (let first = offsets[entity]; first < offsets[entity + 1]; ) {
      const end = lowerBound(targets, first, offsets[entity + 1], targets[first] + 1);
      // Each fact is met from both its ends.
      work += ((end - first) / 2) * directWork(end - first, parallel);
      first = end;
    }
  }
  return limitWork(work);
}

/**
 * A fact costs at least the degree of its lesser end. What it costs beyond that is found by closing some
 * facts, drawn in proportion to that degree, since a few between hubs may take most of the work.
 */
function forecastTwoSteps(search: Search): number {
  const { adjacency, index } = search;
  const { entityCount, offsets, steps, targets } = adjacency;
  const leastWork = (entity: number, edge: number): number =>
    Math.min(degreeOf(adjacency, entity), degreeOf(adjacency, targets[edge])) / 2;
  /** [entities + 1]: the least work of the edges of all entities before each. */
  const before = new Float64Array(entityCount + 1);
  for (let entity = 0; entity < entityCount; entity++) {
    let sum = before[entity];
    for (let edge = offsets[entity]; edge < offsets[entity + 1]; edge++) sum += leastWork(entity, edge);
    before[entity + 1] = sum;
  }
  const total = limitWork(before[entityCount]);
  // A hub's edges are stored once for each of its steps.
  let work = index.sources.reduce((sum, source) => sum + degreeOf(adjacency, source), 0);

  const samples = Math.min(MOST_SAMPLED_FACTS, Math.ceil(factCount(adjacency) / FACTS_PER_SAMPLED));
  const closer = new TwoStepCloser(search, true);
  const random = new Random(samples);
  for (let sample = 0, entity = 0; sample < samples; sample++) {
    const place = ((sample + random.next()) * total) / samples;
    while (before[entity + 1] <= place) entity++;
    let edge = offsets[entity];
    for (let sum = before[entity] + leastWork(entity, edge); sum <= place; ) sum += leastWork(entity, ++edge);
    const ends = Int32Array.of(entity, targets[edge]).sort(
      (a, b) => degreeOf(adjacency, a) - degreeOf(adjacency, b),
    );
    closer.begin(largestBody(search, relationSize(index, relationOf(steps[edge]))));
    closer.turnTo(ends[1], ends, 1);
    closer.work = 0;
    closer.close(ends[0], true);
    work = limitWork(work + ((closer.work / degreeOf(adjacency, ends[0])) * total) / samples);
  }
  return work;
}

/** The edges that counting these bodies, of length 1 or 2, would visit. */
export function forecastCounting(search: Search, candidates: readonly Candidate[]): number {
  const samples = Math.min(MOST_SAMPLED_BODIES, candidates.length);
  const share = samples / candidates.length;
  const sampled = Array.from({ length: samples }, (_, sample) => candidates[Math.floor(sample / share)]);
  const counter = new BodyCounter(search);
  return sampled.sort(byEnding).reduce((work, body) => limitWork(work + counter.forecast(body) / share), 0);
}
