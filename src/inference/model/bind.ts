import { InputError, UsageError } from '../../core/errors.ts';
import { Names } from '../../core/names.ts';
import { unknownName } from '../../core/nearest.ts';
import { forward, hasEdge, triplesOf } from '../../graph/adjacency.ts';
import { type Feature, Graph, requireGraph } from '../../graph/graph.ts';
import { describeByFeatures } from '../bias/descriptions.ts';
import type { Calibration } from '../calibration.ts';
import { embeddingsFor } from '../embeddings/transfer.ts';
import { Estimator } from './estimate.ts';
import type { Model } from './model.ts';
import { openScorer, type ScorerSetup } from './open-scorer.ts';
import type { Scorer } from './scorer.ts';

/** With more of its entities new than this, a graph is judged without embeddings, since theirs are only guessed. */
const MOST_NEW_SHARE = 0.1;

export interface BindOptions {
  /** Replaces the graph that the model learned from. Its entities may all be new. */
  readonly graph?: Graph;
  /** For each entity that they name, these replace the features that the model learned from. */
  readonly features?: readonly Feature[];
}

/** A model applied to one graph. */
export class BoundModel {
  /** Its relations are numbered as the model's, and any others follow them. */
  readonly graph: Graph;
  readonly setup: ScorerSetup;
  private readonly model: Model;
  private readonly calibration?: Calibration;
  private readonly opened: { scorer?: Scorer; estimator?: Estimator; labelled?: BoundModel } = {};

  constructor(model: Model, graph: Graph, setup: ScorerSetup, calibration: Calibration | undefined) {
    this.model = model;
    this.graph = graph;
    this.setup = setup;
    this.calibration = calibration;
  }

  get scorer(): Scorer {
    this.opened.scorer ??= openScorer(this.setup);
    return this.opened.scorer;
  }

  get estimator(): Estimator {
    this.opened.estimator ??= new Estimator(this.graph.adjacency, this.model.rules, this.calibration);
    return this.opened.estimator;
  }

  /** The same, with what the model learned from labelled facts, if anything. For judging given facts only. */
  get labelled(): BoundModel {
    const { model, graph, setup } = this;
    if (!model.calibrations.labelled) return this;
    this.opened.labelled ??= new BoundModel(
      model,
      graph,
      { ...setup, judge: model.judge },
      model.calibrations.labelled,
    );
    return this.opened.labelled;
  }
}

function bind(model: Model, given: Graph, features: readonly Feature[]): BoundModel {
  const { judge, network, rules, comparisons, embeddings } = model;
  const fresh = given === model.graph ? features : [...given.features, ...features];
  const graph = extendGraph(given, comparisons ? fresh : [], model.graph.relations);
  const learnedIds = Int32Array.from(graph.entities.all, (name) => model.graph.entities.id(name));
  const isRelated = given === model.graph || holdsMostOf(graph, model.graph);
  const renewed = new Set(fresh.map(({ entity }) => entity));
  const kept = [...model.graph.features, ...model.features].filter(({ entity }) => !renewed.has(entity));
  const newEntities = learnedIds.filter((id) => id < 0).length;
  const isEmbedded = embeddings && isRelated && newEntities <= MOST_NEW_SHARE * learnedIds.length;
  const setup = {
    adjacency: graph.adjacency,
    rules,
    judge: judge && { ...judge, verdict: undefined },
    network,
    learned: isRelated ? undefined : model.graph.adjacency,
    described: comparisons && {
      comparisons,
      descriptions: describeByFeatures([...kept, ...fresh], graph.entities),
    },
    embeddings: isEmbedded ? embeddingsFor(graph.adjacency, embeddings, learnedIds) : undefined,
  };
  return new BoundModel(model, graph, setup, model.calibrations.heldOut);
}

const latest = new WeakMap<Model, BindOptions & { bound: BoundModel }>();

/** Binding takes a pass over the graph, so a model's latest binding is kept. */
export function bindModel(model: Model, { graph, features }: BindOptions = {}): BoundModel {
  requireModel(model);
  if (graph !== undefined) requireGraph(graph);
  const kept = latest.get(model);
  if (kept && kept.graph === graph && kept.features === features) return kept.bound;
  if (graph && !graph.relations.all.some((name) => model.graph.relations.id(name) >= 0)) {
    const example =
      graph.size > 0 ? ` ${unknownName('relation', graph.relations.name(0), model.graph.relations.all)}` : '';
    throw new InputError(`the model knows none of the graph's relations.${example}`);
  }
  const bound = bind(model, graph ?? model.graph, features ?? []);
  latest.set(model, { graph, features, bound });
  return bound;
}

export function requireModel(model: Model): void {
  if (!(model?.graph instanceof Graph)) throw new UsageError('the model must come from learn or loadModel.');
}

/** The graph with the entities that only `features` name, and with `first` as its first relations. */
export function extendGraph(
  graph: Graph,
  features: readonly Feature[],
  first: Names = graph.relations,
): Graph {
  if (first === graph.relations && features.every(({ entity }) => graph.entities.id(entity) >= 0))
    return graph;
  const entities = new Names([...graph.entities.all, ...features.map(({ entity }) => entity)]);
  const relations = new Names(first.all);
  const ids = graph.relations.all.map((name) => relations.add(name));
  const triples = triplesOf(graph.adjacency).map((id, at) => (at % 3 === 1 ? ids[id] : id));
  return new Graph(entities, relations, triples, graph);
}

/** Equal names alone prove nothing: two unrelated graphs may both number their entities from 0. */
function holdsMostOf(graph: Graph, learned: Graph): boolean {
  const ids = Int32Array.from(learned.entities.all, (name) => graph.entities.id(name));
  const triples = triplesOf(learned.adjacency);
  let held = 0;
  for (let at = 0; at < triples.length; at += 3) {
    const subject = ids[triples[at]];
    if (subject >= 0 && hasEdge(graph.adjacency, subject, forward(triples[at + 1]), ids[triples[at + 2]]))
      held++;
  }
  return held > learned.size / 2;
}
