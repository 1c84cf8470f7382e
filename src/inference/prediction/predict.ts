import { InputError, UsageError } from '../../core/errors.ts';
import type { Names } from '../../core/names.ts';
import { unknownName } from '../../core/nearest.ts';
import { requireCount } from '../../core/options.ts';
import { forward, hasEdge, reversed } from '../../graph/adjacency.ts';
import type { Fact } from '../../graph/graph.ts';
import { Best } from '../evidence/best.ts';
import { type BindOptions, type BoundModel, bindModel } from '../model/bind.ts';
import type { Estimate } from '../model/estimate.ts';
import type { Model } from '../model/model.ts';

/** Stands in a query for the part that is sought. */
export const SOUGHT = '?';
export const DEFAULT_TOP = 10;
/** Past this many, sorting all is quicker than keeping the best. */
const MOST_KEPT = 100;

/** How many answers `predict` gives, and on which graph. */
export interface PredictOptions extends BindOptions {
  /** The most answers. */
  readonly top?: number;
}

/** One answer to a query, as a whole fact. */
export interface Prediction extends Fact, Estimate {
  /** From 1. */
  readonly rank: number;
}

interface Answer {
  readonly subject: number;
  readonly relation: number;
  readonly object: number;
  readonly score: number;
}

/** The likeliest facts that fit a query with one `?`, best first. Facts that the graph holds are left out. */
export function predict(model: Model, query: Fact, options: PredictOptions = {}): Prediction[] {
  const top = requireCount('top', options.top ?? DEFAULT_TOP);
  const parts = [query?.subject, query?.relation, query?.object];
  if (
    parts.some((part) => typeof part !== 'string') ||
    parts.filter((part) => part === SOUGHT).length !== 1
  ) {
    throw new UsageError(
      `a query is a subject, a relation and an object, with ${SOUGHT} for exactly one of them.`,
    );
  }
  const bound = bindModel(model, options);
  const { graph } = bound;
  const subject = idOf('entity', query.subject, graph.entities);
  const relation = idOf('relation', query.relation, graph.relations);
  const object = idOf('entity', query.object, graph.entities);
  const answers =
    relation < 0
      ? relationsBetween(bound, subject, object)
      : entitiesFor(bound, subject, relation, object, top);
  const estimator = bound.estimator;
  return answers
    .map((answer) => ({
      answer,
      estimate: estimator.estimate(answer.score, answer.subject, answer.relation, answer.object),
    }))
    .sort((a, b) => b.estimate.probability - a.estimate.probability || b.answer.score - a.answer.score)
    .slice(0, top)
    .map(({ answer, estimate: { probability, basis } }, place) => ({
      rank: place + 1,
      subject: graph.entities.name(answer.subject),
      relation: graph.relations.name(answer.relation),
      object: graph.entities.name(answer.object),
      probability,
      basis,
    }));
}

/** -1 for the part that is sought. */
function idOf(what: string, name: string, names: Names): number {
  if (name === SOUGHT) return -1;
  if (names.id(name) < 0) throw new InputError(unknownName(what, name, names.all));
  return names.id(name);
}

function relationsBetween({ graph, scorer }: BoundModel, subject: number, object: number): Answer[] {
  const open = [...graph.relations.all.keys()].filter(
    (relation) => !hasEdge(graph.adjacency, subject, forward(relation), object),
  );
  const scores = scorer.scoreFacts(Int32Array.from(open.flatMap((relation) => [subject, relation, object])));
  return open.map((relation, place) => ({ subject, relation, object, score: scores[place] }));
}

function entitiesFor(
  bound: BoundModel,
  subject: number,
  relation: number,
  object: number,
  top: number,
): Answer[] {
  const [source, step] = object < 0 ? [subject, forward(relation)] : [object, reversed(forward(relation))];
  const isOpen = (entity: number): boolean => !hasEdge(bound.graph.adjacency, source, step, entity);
  const scores = bound.scorer.scoreAnswers(source, step);
  const byUntested = bound.estimator.untested?.scoreAnswers(source, step);
  const best = bestOf(scores, top, isOpen);
  const entities = byUntested ? [...new Set([...best, ...bestOf(byUntested, top, isOpen)])] : best;
  return entities.map((entity) => ({
    subject: subject < 0 ? entity : subject,
    relation,
    object: object < 0 ? entity : object,
    score: scores[entity],
  }));
}

function bestOf(scores: Float32Array, top: number, isOpen: (entity: number) => boolean): number[] {
  if (top > MOST_KEPT) {
    return [...scores.keys()]
      .filter(isOpen)
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, top);
  }
  const best = new Best(top);
  for (let entity = 0; entity < scores.length; entity++) {
    if (scores[entity] > best.floor && isOpen(entity)) best.offer(entity, scores[entity]);
  }
  return best.items;
}
