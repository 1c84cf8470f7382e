import { UsageError } from '../core/errors.ts';
import { LIMITS } from '../core/limits.ts';
import { Names } from '../core/names.ts';
import { requireList, requireShare } from '../core/options.ts';
import { forward, isBackward, triplesOf } from '../graph/adjacency.ts';
import { Graph } from '../graph/graph.ts';
import { functionalStep } from '../graph/step-index.ts';
import { BodyCounter } from './count-bodies.ts';
import { type Body, linksOf, type Rule, reversedBody } from './rule.ts';
import {
  byConfidence,
  GIVEN,
  type NumberedRule,
  PARALLEL,
  packRules,
  type RuleSet,
  ruleAt,
  SAMPLED,
} from './rule-set.ts';
import { prepareSearch } from './search.ts';

/** All that a user has to say of a rule. */
export type GivenRule = Pick<Rule, 'head' | 'body' | 'confidence'>;

const NO_FLOORS = { minSupport: 0, minConfidence: 0, minPcaConfidence: 0, minHeadCoverage: 0 };
/** Edges that counting all the given rules may visit, and the fewest for each. */
const COUNTING_WORK = 1e9;
const LEAST_WORK = 20_000;

export function requireRules<Given extends GivenRule>(rules: Iterable<Given>): Given[] {
  const list = [...requireList('rules', rules)];
  if (list.every((rule) => typeof rule?.head === 'string' && Array.isArray(rule.body))) return list;
  throw new UsageError('each rule needs a head and a body, as those of readRules and mineRules have.');
}

/** AMIE prints an IRI in angle brackets, which are no part of its name here unless the graph's file had them too. */
function relationName(written: string, { relations }: Graph): string {
  return relations.id(written) < 0 ? written.replace(/^<(.+)>$/, '$1') : written;
}

/** The relations that rules' bodies need and the graph lacks. */
export function missingRelations(rules: readonly GivenRule[], graph: Graph): string[] {
  const needed = new Set(
    rules.flatMap(({ body }) => body.map(({ relation }) => relationName(relation, graph))),
  );
  return [...needed].filter((name) => graph.relations.id(name) < 0);
}

/** The graph, knowing also the relations that only the rules conclude. Existing numbers stay. */
export function withHeadsOf(graph: Graph, rules: readonly GivenRule[]): Graph {
  const relations = new Names([
    ...graph.relations.all,
    ...requireRules(rules).map(({ head }) => relationName(head, graph)),
  ]);
  if (relations.size === graph.relations.size) return graph;
  return new Graph(graph.entities, relations, triplesOf(graph.adjacency), graph);
}

/** Undefined if the graph lacks one of its relations. */
function numberedBody({ head, body }: GivenRule, graph: Graph): Body | undefined {
  const path = linksOf(body);
  if (!path || body.length > LIMITS.ruleLength) {
    throw new UsageError(
      `the body of a rule for ${head} is no path of up to ${LIMITS.ruleLength} atoms from X to Y.`,
    );
  }
  const steps = path.links.map(
    ({ relation, backward }) => forward(graph.relations.id(relationName(relation, graph))) + Number(backward),
  );
  if (steps.some((step) => step < 0)) return undefined;
  return { steps: path.parallel ? steps.sort((a, b) => a - b) : steps, parallel: path.parallel };
}

/** The user's rules, with their own confidence and this graph's counts. Those with an unknown relation are left out. */
export function numberRules(rules: readonly GivenRule[], graph: Graph): NumberedRule[] {
  const search = prepareSearch(graph.adjacency, NO_FLOORS, true, 1);
  const counter = new BodyCounter(search);
  const allowance = Math.max(LEAST_WORK, COUNTING_WORK / rules.length);
  return rules.flatMap((rule) => {
    const confidence = requireShare("a rule's confidence", rule.confidence);
    const head = graph.relations.id(relationName(rule.head, graph));
    const body = numberedBody(rule, graph);
    if (head < 0 || !body) return [];
    const fromFunctionalSide = isBackward(functionalStep(search.index, head)) ? reversedBody(body) : body;
    const candidate = {
      ...fromFunctionalSide,
      heads: [head],
      support: [0],
      largest: Number.POSITIVE_INFINITY,
    };
    const { counts, finished } = counter.sample(candidate, allowance);
    const flags = GIVEN | (body.parallel ? PARALLEL : 0) | (finished ? 0 : SAMPLED);
    return { head, steps: body.steps, flags, ...counts[0], confidence };
  });
}

/** Adds the user's rules to a set. Where one is there already, the user's takes its place. */
export function withGivenRules(set: RuleSet, rules: readonly GivenRule[], graph: Graph): RuleSet {
  if (rules.length === 0) return set;
  const mined = Array.from(set.heads, (_, rule) => ruleAt(set, rule));
  const given = numberRules(rules, graph).sort(byConfidence).reverse();
  const distinct = new Map(
    [...mined, ...given].map((rule) => [`${rule.head} ${rule.flags & PARALLEL} ${rule.steps}`, rule]),
  );
  return packRules([...distinct.values()].sort(byConfidence));
}
