import { InputError } from '../../core/errors.ts';
import { forward, hasEdge } from '../../graph/adjacency.ts';
import type { Fact, Graph } from '../../graph/graph.ts';
import { withGivenRules, withHeadsOf } from '../../rules/given.ts';
import { describeByFeatures } from '../bias/descriptions.ts';
import { learnComparisons } from '../bias/learn-comparisons.ts';
import type { Described } from '../evidence/traits.ts';
import { extendGraph, requireGraph } from '../model/bind.ts';
import type { Model } from '../model/model.ts';
import { filterTriples, numberFacts } from '../model/numbered.ts';
import { PARTS, type Part } from '../model/scorer.ts';
import { calibrate, calibrateOnLabels } from './calibrate.ts';
import { Clock } from './clock.ts';
import { planFolds } from './folds.ts';
import { learnJudge } from './learn-judge.ts';
import { mineEvidence, pathTrees, statedRules } from './mine-evidence.ts';
import { type LearnOptions, learningSettings, type Settings } from './options.ts';

/** Learns to judge facts by hiding some of the graph's own and finding them again. */
export async function learn(given: Graph, options: LearnOptions = {}): Promise<Model> {
  requireGraph(given);
  const settings = learningSettings(options);
  const { method, features, seed, missingRate, executor, onProgress } = settings;
  if (given.size === 0) throw new InputError('the graph has no facts to learn from.');
  const uses = (part: Part): boolean => !settings.without.includes(part);
  const graph = withHeadsOf(extendGraph(given, [...given.features, ...features]), settings.rules);
  const { adjacency } = graph;
  const notes: string[] = [];
  const sample = newFacts(graph, settings.valid, 'validation', notes);
  const negatives = newFacts(graph, settings.negatives, 'negative', notes);
  const run = { seed, executor, onProgress, clock: new Clock(settings.budget, settings.signal) };

  const mined = await mineEvidence(adjacency, run);
  const rules = withGivenRules(statedRules(mined), settings.rules, graph);
  const described = uses('bias') ? describe(graph, settings) : undefined;
  const folds = planFolds(adjacency, sample, seed);
  const learned = await learnJudge(adjacency, folds, {
    ...run,
    trees: uses('rules')
      ? pathTrees(withGivenRules(mined, settings.rules, graph), graph.relations.size)
      : undefined,
    bias: uses('bias'),
    described,
    embeddings: uses('embeddings'),
  });

  const calibration = { ...run, rules, negatives, missingRate };
  const tried = learned && (await calibrate(learned.rehearsals, calibration));
  const labelled =
    learned && negatives.length > 0 ? calibrateOnLabels(learned.rehearsals[0], calibration) : undefined;
  if (!learned) notes.push(nothingLearned(run.clock.stoppedEarly));
  else if (negatives.length > 0 && !labelled)
    notes.push('The negative facts are too few to calibrate on, and were not used.');
  return {
    method,
    graph,
    features,
    rules,
    judge: learned?.judge,
    comparisons: learned && described?.comparisons,
    embeddings: learned?.embeddings,
    calibrations: { ...tried?.calibrations, labelled },
    summary: {
      method,
      facts: graph.size,
      entities: graph.entities.size,
      relations: graph.relations.size,
      rules: rules.heads.length,
      parts: learned ? PARTS.filter((part) => uses(part) && part !== 'network') : ['rules'],
      basis: learned ? 'held-out' : 'rule-confidence',
      heldOut: tried?.heldOut ?? null,
      stoppedEarly: run.clock.stoppedEarly,
      notes,
    },
  };
}

/** The facts that the graph could hold and does not. The others get a note. */
function newFacts(
  graph: Graph,
  facts: Iterable<Fact> | undefined,
  kind: string,
  notes: string[],
): Int32Array {
  const { triples, unknown } = numberFacts(graph, facts ?? []);
  const fresh = filterTriples(
    triples,
    (subject, relation, object) => !hasEdge(graph.adjacency, subject, forward(relation), object),
  );
  const held = (triples.length - fresh.length) / 3;
  if (unknown > 0) notes.push(`Left out ${unknown} of the ${kind} facts, for names that the graph lacks.`);
  if (held > 0) notes.push(`Left out ${held} of the ${kind} facts, which the graph holds.`);
  return fresh;
}

function describe(graph: Graph, { features }: Settings): Described | undefined {
  if (graph.features.length + features.length === 0) return undefined;
  const descriptions = describeByFeatures([...graph.features, ...features], graph.entities);
  return { descriptions, comparisons: learnComparisons(graph.adjacency, descriptions) };
}

function nothingLearned(stoppedEarly: boolean): string {
  const cause = stoppedEarly
    ? 'Learning stopped before it had a scorer'
    : 'The graph is too small or sparse to learn from';
  return `${cause}, so each probability is the confidence of a rule (basis: rule-confidence).`;
}
