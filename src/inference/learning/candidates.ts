import type { Random } from '../../core/random.ts';
import { forward, hasEdge } from '../../graph/adjacency.ts';
import type { Proposals } from '../../rules/propose.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { asked, askingSteps } from '../model/query-scorer.ts';
import type { Fold } from './folds.ts';

/** The facts that rules propose in answer to one query of a fold. */
export interface Candidates {
  readonly source: number;
  readonly step: number;
  readonly targets: number[];
  /** How many of them are hidden facts. */
  hidden: number;
  /** Of the strongest rule among them. */
  confidence: number;
  /** Whether the query has a visible answer too. */
  readonly isAnswered: boolean;
  /** How many queries this one stands for. */
  weight: number;
}

/** About how many queries without a hidden answer are drawn for each like query that has one. */
const CONTROLS = 4;
/** Added to the hidden answers of each kind of query, so that none is ruled out for having shown none. */
const PRIOR_HITS = 0.25;
/** Every query has at least its share of this many draws, so a small graph loses none. */
const EVEN_DRAWS = 1500;
const CONFIDENCE_BANDS = 6;

export function candidatesByQuery(fold: Fold, proposals: Proposals, rules: RuleSet): Candidates[] {
  const { visible, hidden } = fold;
  const { triples } = proposals;
  const asking = askingSteps(visible);
  const byQuery = new Map<number, Candidates>();
  for (const [fact, rule] of proposals.rules.entries()) {
    const [subject, relation, object] = [triples[3 * fact], triples[3 * fact + 1], triples[3 * fact + 2]];
    const { source, step, target } = asked(asking, subject, relation, object);
    const key = step * visible.entityCount + source;
    let own = byQuery.get(key);
    if (!own) {
      const isAnswered = visible.steps
        .subarray(visible.offsets[source], visible.offsets[source + 1])
        .includes(step);
      own = { source, step, targets: [], hidden: 0, confidence: 0, isAnswered, weight: 1 };
      byQuery.set(key, own);
    }
    own.targets.push(target);
    own.hidden += Number(hasEdge(hidden, subject, forward(relation), object));
    own.confidence = Math.max(own.confidence, rules.confidence[rule]);
  }
  return [...byQuery.values()];
}

/**
 * Scoring costs by the query, and nearly all queries have only plainly false candidates. So this keeps, of each
 * fold's, those with a hidden answer, and draws the others in proportion to how often their kind has one, as in
 * local case-control sampling (Fithian and Hastie). The weights undo the draw.
 */
export function sampleCandidates(byFold: readonly Candidates[][], random: Random): Candidates[][] {
  const all = byFold.flat();
  const kinds = new Map<number, { queries: number; hits: number }>();
  for (const query of all) {
    const kind = kinds.get(kindOf(query)) ?? { queries: 0, hits: PRIOR_HITS };
    kind.queries++;
    kind.hits += Math.min(1, query.hidden);
    kinds.set(kindOf(query), kind);
  }
  const chances = new Map(
    Array.from(kinds, ([kind, { queries, hits }]) => [
      kind,
      Math.min(1, Math.max(EVEN_DRAWS / all.length, (CONTROLS * hits) / queries)),
    ]),
  );
  return byFold.map((queries) =>
    queries.flatMap((query) => {
      const chance = query.hidden > 0 ? 1 : (chances.get(kindOf(query)) as number);
      return random.next() < chance ? { ...query, weight: 1 / chance } : [];
    }),
  );
}

function kindOf({ step, isAnswered, confidence }: Candidates): number {
  const band = Math.min(CONFIDENCE_BANDS - 1, Math.floor(CONFIDENCE_BANDS * Math.sqrt(confidence)));
  return (2 * step + Number(isAnswered)) * CONFIDENCE_BANDS + band;
}
