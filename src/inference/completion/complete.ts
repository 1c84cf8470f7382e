import { range } from '../../core/int-arrays.ts';
import { unknownName } from '../../core/nearest.ts';
import { requireCount, requireShare } from '../../core/options.ts';
import { type Graph, requireGraph } from '../../graph/graph.ts';
import { whyNoRules } from '../../rules/diagnose.ts';
import { type GivenRule, missingRelations, withHeadsOf } from '../../rules/given.ts';
import type { Triple } from '../../rules/ground.ts';
import {
  DEFAULT_PER_SUBJECT,
  findProposal,
  type Proposals,
  proposeFacts,
  proposingRules,
} from '../../rules/propose.ts';
import { DEFAULT_THRESHOLD, queryBudget } from '../calibration.ts';
import { Explainer } from './explainer.ts';
import { InferredFacts, type Namer } from './inferred-facts.ts';
import { chooseReasoning, type Judgements, type Reasoning, type ReasoningOptions } from './reasoning.ts';

const MOST_UNKNOWN_NAMED = 5;

/** What proposes facts, what judges them, and how many are kept. */
export interface CompleteOptions extends ReasoningOptions {
  /** A fact is kept if its probability is at least this. */
  readonly threshold?: number;
  /** The most conclusions for one subject and relation. */
  readonly perSubject?: number;
}

/** The proposed facts, on either side of the threshold. */
export interface Completion {
  readonly kept: InferredFacts;
  readonly pruned: InferredFacts;
  /** What the user should know, in sentences. */
  readonly notes: readonly string[];
}

/** The facts that follow from a graph and are not in it: rules propose, a model judges, a threshold prunes. */
export async function complete(given: Graph, options: CompleteOptions = {}): Promise<Completion> {
  requireGraph(given);
  const threshold = requireShare('threshold', options.threshold ?? DEFAULT_THRESHOLD);
  const perSubject = requireCount('perSubject', options.perSubject ?? DEFAULT_PER_SUBJECT);
  const withHeads = withHeadsOf(given, options.rules ?? []);
  const reasoning = await chooseReasoning(withHeads, options);
  const { graph, counted, judge } = reasoning;
  const { executor, onProgress, signal } = options;
  const queries = judge && queryBudget(graph.adjacency);
  const proposals = await proposeFacts(graph.adjacency, counted.rules, {
    executor,
    onProgress,
    signal,
    perSubject,
    queries,
  });
  const judgements: Judgements = {
    probabilities: Float64Array.from(proposals.rules, (rule) => counted.rules.confidence[rule]),
    scores: Float32Array.from(proposals.rules, (rule) => counted.rules.support[rule]),
    calibrated: new Uint8Array(proposals.rules.length),
  };
  await judge?.(proposals, judgements);

  const { probabilities, scores } = judgements;
  const order = range(probabilities.length).sort(
    (a, b) => probabilities[b] - probabilities[a] || scores[b] - scores[a] || a - b,
  );
  const keptCount = order.findLastIndex((candidate) => probabilities[candidate] >= threshold) + 1;
  const namer = namerOf(reasoning, proposals, judgements, threshold);
  const notes = [
    ...unknownRelationNotes(options.rules ?? [], withHeads),
    ...(order.length === 0
      ? [await whyNothingFollows(reasoning, options)]
      : [...reasoning.notes, ...omissionNotes(proposals, perSubject)]),
  ];
  return {
    kept: new InferredFacts(order.subarray(0, keptCount), namer),
    pruned: new InferredFacts(order.subarray(keptCount), namer),
    notes,
  };
}

function namerOf(
  { graph, counted }: Reasoning,
  proposals: Proposals,
  judgements: Judgements,
  threshold: number,
): Namer {
  const { triples, rules } = proposals;
  const { probabilities, calibrated } = judgements;
  const tripleAt = (at: number): Triple => [triples[3 * at], triples[3 * at + 1], triples[3 * at + 2]];
  const explainer = new Explainer(graph, counted, (fact) => {
    const candidate = findProposal(proposals, fact);
    return candidate < 0 ? undefined : probabilities[candidate] >= threshold;
  });
  return {
    fact: (candidate) => ({ ...graph.fact(...tripleAt(candidate)), probability: probabilities[candidate] }),
    explained: (candidate) => ({
      ...graph.fact(...tripleAt(candidate)),
      probability: probabilities[candidate],
      basis: calibrated[candidate] ? 'held-out' : 'rule-confidence',
      rules: explainer.fired(tripleAt(candidate), rules[candidate]),
    }),
  };
}

function unknownRelationNotes(rules: readonly GivenRule[], graph: Graph): string[] {
  const missing = missingRelations(rules, graph);
  const notes = missing
    .slice(0, MOST_UNKNOWN_NAMED)
    .map((name) => `Skipped the rules that need the ${unknownName('relation', name, graph.relations.all)}`);
  const more = missing.length - notes.length;
  return more > 0 ? [...notes, `The graph also lacks ${more} more of the rules' relations.`] : notes;
}

async function whyNothingFollows({ graph, counted }: Reasoning, options: CompleteOptions): Promise<string> {
  const hasRules = proposingRules(counted.rules, graph.relations.size).some((rules) => rules.length > 0);
  if (hasRules || options.rules) {
    return 'Nothing new follows: the rules either do not fire on this graph, or conclude only facts that it has.';
  }
  const advice = await whyNoRules(graph.adjacency, { signal: options.signal });
  return `Nothing follows, because there are no rules. Give some with \`rules\`, written by hand or mined with other floors.\n${advice}`;
}

function omissionNotes({ capped, unscored, unapplied }: Proposals, perSubject: number): string[] {
  const [subjects, conclusions, rules] = [capped, unscored, unapplied].map((count) =>
    count.toLocaleString('en'),
  );
  return [
    capped > 0 &&
      `Subjects with over ${perSubject} conclusions for one relation: ${subjects}. Raise \`perSubject\` to see the rest.`,
    unapplied > 0 &&
      `To bound the work, the weakest rules were not applied, or only in part: ${rules} of them.`,
    unscored > 0 &&
      `To bound the work, the conclusions of the weakest rules were not scored: ${conclusions} of them.`,
  ].filter((note) => note !== false);
}
