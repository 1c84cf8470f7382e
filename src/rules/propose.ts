import { inline, type RunOptions, runJob } from '../core/executor.ts';
import { range, sortedBy } from '../core/int-arrays.ts';
import type { Adjacency } from '../graph/adjacency.ts';
import { stepIndexOf } from '../graph/step-index.ts';
import type { Triple } from './ground.ts';
import { PairTable } from './pair-table.ts';
import job, { type RelationProposals } from './propose.job.ts';
import { GIVEN, type RuleSet, rulesByHead, strength } from './rule-set.ts';
import { FEWEST_EDGES_FOR_THREADS } from './search.ts';

export const DEFAULT_PER_SUBJECT = 50;
/** A mined rule less confident than this is evidence for a model, but proposes nothing. */
export const LEAST_CONFIDENCE = 0.05;
/** Edges that applying all the rules may visit. */
const APPLYING_WORK = 4e9;

export interface ProposalOptions extends RunOptions {
  /** The most conclusions for one subject and relation. */
  readonly perSubject?: number;
  /**
   * The most queries (a subject and a relation) that the conclusions may answer, since scoring costs by the
   * query. Past it, the conclusions of the weakest rules are left out.
   */
  readonly queries?: number;
  /** Proposes for this share of the subjects only. */
  readonly share?: number;
  readonly seed?: number;
}

/** Facts that rules conclude and the graph lacks, by relation, subject and object. */
export interface Proposals {
  /** [facts × 3] */
  readonly triples: Int32Array;
  /** [facts]: the strongest rule that concludes each. */
  readonly rules: Int32Array;
  /** Pairs of a subject and a relation that had more conclusions than `perSubject`. */
  readonly capped: number;
  /** Conclusions left out to stay within `queries`. */
  readonly unscored: number;
  /** Rules left out to stay within the budget of work. */
  readonly unapplied: number;
}

/** Where the user gave rules, those alone propose. */
export function proposingRules(set: RuleSet, relationCount: number): number[][] {
  const hasGiven = set.flags.some((flags) => flags & GIVEN);
  const proposes = (rule: number): boolean =>
    hasGiven ? (set.flags[rule] & GIVEN) !== 0 : set.confidence[rule] >= LEAST_CONFIDENCE;
  return rulesByHead(set, relationCount).map((rules) => rules.filter(proposes));
}

export async function proposeFacts(
  adjacency: Adjacency,
  set: RuleSet,
  options: ProposalOptions = {},
): Promise<Proposals> {
  const {
    perSubject = DEFAULT_PER_SUBJECT,
    queries = Number.POSITIVE_INFINITY,
    share = 1,
    seed = 1,
  } = options;
  const heads = proposingRules(set, adjacency.relationCount)
    .map((rules, relation) => ({ relation, rules }))
    .filter(({ rules }) => rules.length > 0);
  const tasks = heads.map((head) => ({ ...head, allowance: (APPLYING_WORK * share) / heads.length }));
  const setup = { index: stepIndexOf(adjacency), rules: set, perSubject, share, seed };
  const executor = adjacency.steps.length < FEWEST_EDGES_FOR_THREADS ? inline : options.executor;
  const parts: RelationProposals[] = [];
  for await (const part of runJob(job, setup, tasks, executor)) {
    parts.push(part);
    options.signal?.throwIfAborted();
    options.onProgress?.({ stage: 'Applying rules', done: parts.length, total: tasks.length });
  }
  const sum = (count: (part: RelationProposals) => number): number =>
    parts.reduce((total, part) => total + count(part), 0);
  const found = new Int32Array(sum((part) => part.found.length));
  let length = 0;
  for (const part of parts) {
    found.set(part.found, length);
    length += part.found.length;
  }

  let order = strongestWithin(found, set, queries * share);
  order = sortedBy(order, (at) => found[at + 1], adjacency.entityCount);
  order = sortedBy(order, (at) => found[at], adjacency.entityCount);
  order = sortedBy(order, (at) => set.heads[found[at + 2]], adjacency.relationCount);
  const triples = new Int32Array(3 * order.length);
  for (let fact = 0; fact < order.length; fact++) {
    const at = order[fact];
    triples[3 * fact] = found[at];
    triples[3 * fact + 1] = set.heads[found[at + 2]];
    triples[3 * fact + 2] = found[at + 1];
  }
  return {
    triples,
    rules: order.map((at) => found[at + 2]),
    capped: sum((part) => part.capped),
    unscored: found.length / 3 - order.length,
    unapplied: sum((part) => part.unapplied),
  };
}

/** A fact's place among the proposals, or -1. */
export function findProposal({ triples }: Proposals, [subject, relation, object]: Triple): number {
  const order = (fact: number): number =>
    triples[3 * fact + 1] - relation || triples[3 * fact] - subject || triples[3 * fact + 2] - object;
  for (let low = 0, high = triples.length / 3; low < high; ) {
    const middle = (low + high) >>> 1;
    if (order(middle) === 0) return middle;
    if (order(middle) < 0) low = middle + 1;
    else high = middle;
  }
  return -1;
}

/** The places in `found` of the strongest conclusions that answer no more than `queries` queries. */
function strongestWithin(found: Int32Array, set: RuleSet, queries: number): Int32Array {
  const places = new Int32Array(found.length / 3).map((_, fact) => 3 * fact);
  if (places.length <= queries) return places;
  const ranks = new Int32Array(set.heads.length);
  const strongest = range(ranks.length).sort((a, b) => strength(set, b) - strength(set, a));
  for (const [rank, rule] of strongest.entries()) ranks[rule] = rank;
  const order = sortedBy(places, (at) => ranks[found[at + 2]], ranks.length);
  const asked = new PairTable();
  const end = order.findIndex((at) => {
    asked.add(found[at], set.heads[found[at + 2]]);
    return asked.size > queries;
  });
  return end < 0 ? order : order.subarray(0, end);
}
