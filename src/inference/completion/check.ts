import { breathe, type RunOptions } from '../../core/executor.ts';
import { unknownName } from '../../core/nearest.ts';
import { requireShare } from '../../core/options.ts';
import { forward, hasEdge } from '../../graph/adjacency.ts';
import type { Fact, Graph, Quote } from '../../graph/graph.ts';
import type { Triple } from '../../rules/ground.ts';
import { type Basis, DEFAULT_THRESHOLD } from '../calibration.ts';
import { type BindOptions, type BoundModel, bindModel } from '../model/bind.ts';
import type { Model } from '../model/model.ts';
import { requireFacts } from '../model/numbered.ts';
import type { ScoreParts } from '../model/scorer.ts';
import { Explainer, type FiredRule, type UnmetRule } from './explainer.ts';
import { scoreInTasks } from './score.ts';

/** The graph to judge facts against, the threshold, and whether to explain. */
export interface CheckOptions extends BindOptions, RunOptions {
  /** A fact is kept if its probability is at least this. */
  readonly threshold?: number;
  readonly explain?: boolean;
}

export type Evidence = Exclude<keyof ScoreParts, 'base'>;

export interface Explanation {
  /** The model's score, and the parts that add up to it. Null where the probability is no model's. */
  readonly score: number | null;
  readonly parts: ScoreParts | null;
  /** The evidence that did most for a kept fact, or most against a pruned one. Null if none did. */
  readonly decidedBy: Evidence | null;
  /** Rules that conclude the fact. They are its cause only as far as `parts` and `decidedBy` say. */
  readonly rules: readonly FiredRule[];
  /** Where no rule concludes it, those that come nearest. */
  readonly unmet: readonly UnmetRule[];
  /** The sentences that state a known fact. */
  readonly sources: readonly Quote[];
}

/** A fact with its probability and verdict. */
export interface CheckedFact extends Fact {
  /** 1 for a known fact. Null, like `basis`, where a name is unknown. */
  readonly probability: number | null;
  readonly verdict: 'known' | 'kept' | 'pruned' | 'unknown';
  readonly basis: Basis | null;
  /** Which name is unknown, and the nearest ones. */
  readonly error?: string;
  readonly explanation?: Explanation;
}

/** Finding the nearest names takes a pass over all of them, so only this many unknown ones get it. */
const MOST_SUGGESTED = 100;
const NEGLIGIBLE_PART = 0.1;

/** For each fact, the message about its first unknown name, if it has one. */
function unknownNames(facts: readonly Fact[], graph: Graph, model: Model): (string | undefined)[] {
  const messages = new Map<string, string>();
  const unknown = (what: 'entity' | 'relation', name: string): string | undefined => {
    const names = what === 'entity' ? graph.entities : model.graph.relations;
    if (names.id(name) >= 0) return undefined;
    const key = `${what} ${name}`;
    if (!messages.has(key))
      messages.set(key, unknownName(what, name, messages.size < MOST_SUGGESTED ? names.all : []));
    return messages.get(key);
  };
  return facts.map((fact) =>
    graph.has(fact)
      ? undefined
      : (unknown('entity', fact.subject) ??
        unknown('relation', fact.relation) ??
        unknown('entity', fact.object)),
  );
}

/** Judges each fact, in order. A fact with an unknown name gets a row that says so. */
export async function check(
  model: Model,
  given: Iterable<Fact>,
  options: CheckOptions = {},
): Promise<CheckedFact[]> {
  const threshold = requireShare('threshold', options.threshold ?? DEFAULT_THRESHOLD);
  const facts = requireFacts(given);
  const bound = bindModel(model, options).labelled;
  const { graph, estimator } = bound;
  const errors = unknownNames(facts, graph, model);
  const triples = facts.map(
    ({ subject, relation, object }): Triple => [
      graph.entities.id(subject),
      graph.relations.id(relation),
      graph.entities.id(object),
    ],
  );
  const isKnown = ([subject, relation, object]: Triple): boolean =>
    hasEdge(graph.adjacency, subject, forward(relation), object);
  const open = triples.filter((triple, at) => !errors[at] && !isKnown(triple));
  const scores = (await scoreInTasks(bound, Int32Array.from(open.flat()), options)).values();
  const explain = options.explain ? explaining(model, bound, threshold) : undefined;

  const rows: CheckedFact[] = [];
  for (const [at, { subject, relation, object }] of facts.entries()) {
    const fact = { subject, relation, object };
    if (errors[at]) {
      rows.push({ ...fact, probability: null, verdict: 'unknown', basis: null, error: errors[at] });
      continue;
    }
    const score = isKnown(triples[at]) ? undefined : scores.next().value;
    const { probability, basis } =
      score === undefined
        ? { probability: 1, basis: estimator.basis }
        : estimator.estimate(score, ...triples[at]);
    const verdict = score === undefined ? 'known' : probability >= threshold ? 'kept' : 'pruned';
    const row = { ...fact, probability, verdict, basis } as const;
    rows.push(explain ? { ...row, explanation: explain(row, triples[at], score) } : row);
    if (!explain) continue;
    options.signal?.throwIfAborted();
    options.onProgress?.({ stage: 'Explaining', done: at, total: facts.length });
    await breathe();
  }
  return rows;
}

/**
 * The part that pushes hardest towards the verdict. `structure` is the score that a fact has with no other
 * evidence, which is low for nearly any fact, so it is no reason against one.
 */
function decisive({ base: _, structure, ...others }: ScoreParts, isKept: boolean): Evidence | null {
  const pushes = isKept
    ? Object.entries({ ...others, structure })
    : Object.entries(others).map(([part, amount]) => [part, -amount] as const);
  const [[part, push]] = pushes.toSorted(([, a], [, b]) => b - a);
  return push > NEGLIGIBLE_PART ? (part as Evidence) : null;
}

const latest = new WeakMap<BoundModel, { threshold: number; explainer: Explainer }>();

/** An explainer remembers how each rule's conclusions fare, which takes longer to find than all the rest. */
function explainerOf(model: Model, bound: BoundModel, threshold: number): Explainer {
  const kept = latest.get(bound);
  if (kept?.threshold === threshold) return kept.explainer;
  const explainer = new Explainer(bound.graph, model, (fact) => {
    const [score] = bound.scorer.scoreFacts(Int32Array.from(fact));
    return bound.estimator.estimate(score, ...fact).probability >= threshold;
  });
  latest.set(bound, { threshold, explainer });
  return explainer;
}

function explaining(
  model: Model,
  bound: BoundModel,
  threshold: number,
): (row: CheckedFact, triple: Triple, score?: number) => Explanation {
  const { graph, scorer } = bound;
  const explainer = explainerOf(model, bound, threshold);
  return (row, triple, score) => {
    const rules = explainer.fired(triple);
    const unmet = rules.length === 0 && row.verdict !== 'known' ? explainer.unmet(triple) : [];
    const reasons = { rules, unmet, sources: graph.quotesOf(row) };
    if (score === undefined || row.basis === 'rule-confidence') {
      return {
        score: null,
        parts: null,
        decidedBy: score !== undefined && rules.length > 0 ? 'rules' : null,
        ...reasons,
      };
    }
    const parts = scorer.splitScore(...triple);
    return { score, parts, decidedBy: decisive(parts, row.verdict === 'kept'), ...reasons };
  };
}
