import {
  type Adjacency,
  degreeOf,
  firstEdge,
  hasEdge,
  hasStep,
  isBackward,
  relationOf,
  reversed,
} from '../graph/adjacency.ts';
import { type Body, reversedBody } from './rule.ts';

export type Triple = [subject: number, relation: number, object: number];

/** Edges that the search for one rule's facts may visit. */
const MOST_WORK = 1_000_000;

/** Distinct entities that lead from `source` to `target` by the steps, both ends included. */
function pathBetween(
  adjacency: Adjacency,
  steps: readonly number[],
  source: number,
  target: number,
): number[] | undefined {
  const path = [source];
  let work = 0;
  const extend = (entity: number, depth: number): boolean => {
    const step = steps[depth];
    if (depth === steps.length - 1) return hasEdge(adjacency, entity, step, target);
    const end = adjacency.offsets[entity + 1];
    for (
      let edge = firstEdge(adjacency, entity, step);
      edge < end && adjacency.steps[edge] === step;
      edge++
    ) {
      const next = adjacency.targets[edge];
      if (++work > MOST_WORK) return false;
      if (next === target || path.includes(next)) continue;
      path.push(next);
      if (extend(next, depth + 1)) return true;
      path.pop();
    }
    return false;
  };
  return extend(source, 0) ? [...path, target] : undefined;
}

export function tripleOf(from: number, step: number, to: number): Triple {
  return isBackward(step) ? [to, relationOf(step), from] : [from, relationOf(step), to];
}

/** Facts that satisfy a body for X and Y with distinct bindings, one for each atom; or undefined. */
export function groundBody(adjacency: Adjacency, body: Body, x: number, y: number): Triple[] | undefined {
  const { steps, parallel } = body;
  if (x === y) return undefined;
  if (parallel) {
    return steps.every((step) => hasEdge(adjacency, x, step, y))
      ? steps.map((step) => tripleOf(x, step, y))
      : undefined;
  }
  if (!hasStep(adjacency, x, steps[0]) || !hasStep(adjacency, y, reversed(steps[steps.length - 1])))
    return undefined;
  const path =
    degreeOf(adjacency, x) <= degreeOf(adjacency, y)
      ? pathBetween(adjacency, steps, x, y)
      : pathBetween(adjacency, reversedBody(body).steps, y, x)?.reverse();
  return path && steps.map((step, place) => tripleOf(path[place], step, path[place + 1]));
}
