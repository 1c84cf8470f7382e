import { InputError } from '../../core/errors.ts';
import { inline } from '../../core/executor.ts';
import { forward, hasEdge } from '../../graph/adjacency.ts';
import type { Fact, Graph } from '../../graph/graph.ts';
import { requireGraph } from '../../graph/graph.ts';
import { withGivenRules, withHeadsOf } from '../../rules/given.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { describeByFeatures } from '../bias/descriptions.ts';
import { learnComparisons } from '../bias/learn-comparisons.ts';
import type { Basis } from '../calibration.ts';
import type { Quality } from '../evaluation/ranks.ts';
import { extendGraph } from '../model/bind.ts';
import type { Model, Summary } from '../model/model.ts';
import { filterTriples, numberFacts } from '../model/numbered.ts';
import type { Part } from '../model/scorer.ts';
import { calibrate } from './calibrate.ts';
import { Clock } from './clock.ts';
import { planFolds, singleFold } from './folds.ts';
import { type Learned, learnJudge } from './learn-judge.ts';
import { learnPaper, learnWitness } from './learn-network.ts';
import { learnFromLabels } from './learn-verdict.ts';
import { mineEvidence, pathTrees, statedRules } from './mine-evidence.ts';
import { type Context, type LearnOptions, learningSettings, type Settings } from './options.ts';

/** Below this, starting the threads takes longer than they save, unless a network is trained. */
const FEWEST_FACTS_FOR_THREADS = 1000;

/**
 * Learns to judge facts by hiding some of the graph's own and finding them again: it mines rules, learns a scorer
 * on folds of the graph, and calibrates the scores.
 */
export async function learn(given: Graph, options: LearnOptions = {}): Promise<Model> {
  requireGraph(given);
  const settings = learningSettings(options);
  const { method, features, seed, missingRate, onProgress } = settings;
  if (given.size === 0) throw new InputError('the graph has no facts to learn from.');
  const graph = withHeadsOf(extendGraph(given, [...given.features, ...features]), settings.rules);
  const notes: string[] = [];
  const sample = newFacts(graph, settings.valid, 'validation', notes);
  const negatives = newFacts(graph, settings.negatives, 'negative', notes);
  const clock = new Clock(settings.budget, settings.signal);
  const isQuick =
    graph.size < FEWEST_FACTS_FOR_THREADS && method === 'default' && !settings.parts.includes('network');
  const executor = isQuick ? inline : settings.executor;
  const context = { seed, executor, onProgress, clock };

  const mined = withGivenRules(await mineEvidence(graph.adjacency, context), settings.rules, graph);
  const rules = statedRules(mined);
  const learned = await learnScorer(graph, mined, sample, settings, context);
  const calibrated = learned && (await calibrate(learned.rehearsals, rules, missingRate, context));

  const { stoppedEarly } = clock;
  const summarise = (parts: readonly Part[], basis: Basis, heldOut: Quality | null): Summary => ({
    method,
    facts: graph.size,
    entities: graph.entities.size,
    relations: graph.relations.size,
    rules: rules.heads.length,
    parts,
    basis,
    heldOut,
    stoppedEarly,
    notes,
  });
  if (!learned || !calibrated) {
    const cause = stoppedEarly
      ? 'Learning stopped before it had a scorer'
      : 'The graph is too small or sparse to learn from';
    notes.push(`${cause}, so each probability is the confidence of a rule (basis: rule-confidence).`);
    return {
      method,
      graph,
      features,
      rules,
      calibrations: {},
      summary: summarise(['rules'], 'rule-confidence', null),
    };
  }

  const { rehearsals, ...scorer } = learned;
  const labelled =
    negatives.length > 0 ? await learnFromLabels(rehearsals[0], negatives, rules, seed) : undefined;
  if (negatives.length > 0 && !labelled)
    notes.push('The negative facts are too few to calibrate on, and were not used.');
  const parts = settings.parts.filter((part) => part !== 'embeddings' || scorer.embeddings);
  return {
    method,
    graph,
    features,
    rules,
    ...scorer,
    judge: scorer.judge && { ...scorer.judge, verdict: labelled?.verdict },
    calibrations: { heldOut: calibrated.calibration, labelled: labelled?.calibration },
    summary: summarise(parts, 'held-out', calibrated.quality),
  };
}

async function learnScorer(
  graph: Graph,
  mined: RuleSet,
  sample: Int32Array,
  { method, parts, features }: Settings,
  context: Context,
): Promise<Learned | undefined> {
  const { adjacency } = graph;
  const descriptions = describeByFeatures([...graph.features, ...features], graph.entities);
  if (method === 'paper') {
    return learnPaper(
      adjacency,
      singleFold(adjacency, sample, context.seed),
      { descriptions, parts },
      context,
    );
  }
  const bias = parts.includes('bias');
  const options = {
    trees: parts.includes('rules') ? pathTrees(mined, graph.relations.size) : undefined,
    bias,
    described:
      bias && descriptions.names.length > 0
        ? { descriptions, comparisons: learnComparisons(adjacency, descriptions) }
        : undefined,
    network: parts.includes('network') ? await learnWitness(adjacency, descriptions, context) : undefined,
    withEmbeddings: parts.includes('embeddings'),
  };
  return learnJudge(adjacency, planFolds(adjacency, sample, context.seed), options, context);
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
