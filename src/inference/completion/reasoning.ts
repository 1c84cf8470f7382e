import type { RunOptions } from '../../core/executor.ts';
import type { Feature, Graph } from '../../graph/graph.ts';
import { type GivenRule, withGivenRules } from '../../rules/given.ts';
import { mineRuleSet } from '../../rules/mine.ts';
import type { Proposals } from '../../rules/propose.ts';
import { packRules } from '../../rules/rule-set.ts';
import { requireMissingRate } from '../calibration.ts';
import { learn } from '../learning/learn.ts';
import { bindModel } from '../model/bind.ts';
import { Estimator } from '../model/estimate.ts';
import type { Model } from '../model/model.ts';
import { filterTriples } from '../model/numbered.ts';
import type { CountedRules } from './explainer.ts';
import { scoreInTasks } from './score.ts';

export interface ReasoningOptions extends RunOptions {
  /** Without one, a model is learned from the graph first. */
  readonly model?: Model;
  /** False takes each rule's confidence as the probability, rather than learn a model. */
  readonly learn?: boolean;
  /** These alone then propose facts. */
  readonly rules?: readonly GivenRule[];
  readonly features?: readonly Feature[];
  /** The share of the true facts that the graph is supposed to lack. By default the model's, or 0.1. */
  readonly missingRate?: number;
  readonly seed?: number;
}

/** An entry for each proposed fact. */
export interface Judgements {
  readonly probabilities: Float64Array;
  /** Orders facts of equal probability. */
  readonly scores: Float32Array;
  /** 1 where the probability is a model's, 0 where it is a rule's confidence. */
  readonly calibrated: Uint8Array;
}

/** What proposes facts for a graph, and what judges them. */
export interface Reasoning {
  /** Its relations are numbered as those of `counted`. */
  readonly graph: Graph;
  readonly counted: CountedRules;
  /** Replaces the rules' confidence in `judgements` wherever a model knows better. */
  readonly judge?: (proposals: Proposals, judgements: Judgements) => Promise<void>;
  readonly notes: readonly string[];
}

function givenRules(rules: readonly GivenRule[], graph: Graph): CountedRules {
  return { rules: withGivenRules(packRules([]), rules, graph), graph };
}

export async function chooseReasoning(graph: Graph, options: ReasoningOptions): Promise<Reasoning> {
  const { model, rules, features, missingRate, seed, executor, onProgress, signal } = options;
  const run = { seed, executor, onProgress, signal };
  if (model) return reasonByModel(model, graph, options);
  if (options.learn === false || graph.size === 0) {
    return {
      graph,
      counted: rules ? givenRules(rules, graph) : { rules: await mineRuleSet(graph.adjacency, run), graph },
      notes: [],
    };
  }
  const learned = await learn(graph, { ...run, rules, features, missingRate });
  return { ...reasonByModel(learned, learned.graph, { ...run, rules }), notes: learned.summary.notes };
}

function reasonByModel(model: Model, given: Graph, options: ReasoningOptions): Reasoning {
  const bound = bindModel(model, { graph: given, features: options.features });
  const { graph } = bound;
  const counted = options.rules ? givenRules(options.rules, graph) : model;
  const { heldOut } = model.calibrations;
  if (heldOut?.basis !== 'held-out') {
    return {
      graph,
      counted,
      notes: ["The model has no scorer, so each probability is a rule's confidence."],
    };
  }
  const missingRate = requireMissingRate(options.missingRate ?? heldOut.missingRate);
  const estimator = new Estimator(graph.adjacency, counted.rules, { ...heldOut, missingRate });

  const judge = async ({ triples }: Proposals, judgements: Judgements): Promise<void> => {
    // Proposals go by relation, and relations that the model has never seen come last.
    const familiar = filterTriples(triples, (_, relation) => relation < model.graph.relations.size);
    const scores = await scoreInTasks(bound, familiar, options);
    judgements.scores.set(scores);
    for (const [fact, score] of scores.entries()) {
      const { probability, basis } = estimator.estimate(
        score,
        triples[3 * fact],
        triples[3 * fact + 1],
        triples[3 * fact + 2],
      );
      judgements.probabilities[fact] = probability;
      judgements.calibrated[fact] = Number(basis === 'held-out');
    }
  };
  return { graph, counted, judge, notes: [] };
}
