import { sharedArray } from '../core/executor.ts';
import type { Body } from './rule.ts';

/** The body is two steps that each lead from X to Y. */
export const PARALLEL = 1;
/** The counts are estimates. */
export const SAMPLED = 2;
/** The rule came from the user, with a confidence of its own. */
export const GIVEN = 4;

/** Rules over numbered relations, a column for each field: plain data that workers share and models store. */
export interface RuleSet {
  /** [rules]: the relation that each rule concludes, from X to Y. */
  readonly heads: Int32Array;
  /** [rules + 1]: rule r's body is steps[bodyStarts[r]] up to steps[bodyStarts[r + 1]]. */
  readonly bodyStarts: Int32Array;
  readonly steps: Int32Array;
  /** [rules]: PARALLEL | SAMPLED | GIVEN */
  readonly flags: Uint8Array;
  readonly support: Float64Array;
  readonly bodySize: Float64Array;
  /** The body's pairs whose more functional side has some fact of the head relation. */
  readonly pcaBodySize: Float64Array;
  readonly confidence: Float64Array;
}

/** One row of a `RuleSet`. */
export interface NumberedRule {
  readonly head: number;
  readonly steps: readonly number[];
  readonly flags: number;
  readonly support: number;
  readonly bodySize: number;
  readonly pcaBodySize: number;
  readonly confidence: number;
}

export function packRules(rules: readonly NumberedRule[]): RuleSet {
  const stepCount = rules.reduce((count, { steps }) => count + steps.length, 0);
  const set = {
    heads: sharedArray(Int32Array, rules.length),
    bodyStarts: sharedArray(Int32Array, rules.length + 1),
    steps: sharedArray(Int32Array, stepCount),
    flags: sharedArray(Uint8Array, rules.length),
    support: sharedArray(Float64Array, rules.length),
    bodySize: sharedArray(Float64Array, rules.length),
    pcaBodySize: sharedArray(Float64Array, rules.length),
    confidence: sharedArray(Float64Array, rules.length),
  };
  for (const [index, rule] of rules.entries()) {
    set.heads[index] = rule.head;
    set.steps.set(rule.steps, set.bodyStarts[index]);
    set.bodyStarts[index + 1] = set.bodyStarts[index] + rule.steps.length;
    set.flags[index] = rule.flags;
    set.support[index] = rule.support;
    set.bodySize[index] = rule.bodySize;
    set.pcaBodySize[index] = rule.pcaBodySize;
    set.confidence[index] = rule.confidence;
  }
  return set;
}

export function bodyOf({ bodyStarts, steps, flags }: RuleSet, rule: number): Body {
  const body: number[] = [];
  for (let at = bodyStarts[rule]; at < bodyStarts[rule + 1]; at++) body.push(steps[at]);
  return { steps: body, parallel: (flags[rule] & PARALLEL) !== 0 };
}

export function ruleAt(set: RuleSet, rule: number): NumberedRule {
  return {
    head: set.heads[rule],
    steps: bodyOf(set, rule).steps,
    flags: set.flags[rule],
    support: set.support[rule],
    bodySize: set.bodySize[rule],
    pcaBodySize: set.pcaBodySize[rule],
    confidence: set.confidence[rule],
  };
}

/** The most confident first, then the best supported, then the shortest. No two rules tie. */
export function byConfidence(a: NumberedRule, b: NumberedRule): number {
  const order =
    b.confidence - a.confidence ||
    b.support - a.support ||
    a.steps.length - b.steps.length ||
    a.head - b.head;
  if (order !== 0) return order;
  const place = a.steps.findIndex((step, at) => step !== b.steps[at]);
  return place < 0 ? a.flags - b.flags : a.steps[place] - b.steps[place];
}

/** Misses that a mined rule is taken to have had, so that two lucky pairs do not outrank a thousand. */
const CAUTION = 2;

/** The order in which rules are applied and shown: confidence, discounted where it rests on few pairs. */
export function strength({ flags, support, bodySize, confidence }: RuleSet, rule: number): number {
  return flags[rule] & GIVEN ? confidence[rule] : support[rule] / (bodySize[rule] + CAUTION);
}

/** For each relation, the rules that conclude it, the strongest first. */
export function rulesByHead(set: RuleSet, relationCount: number): number[][] {
  const byHead = Array.from({ length: relationCount }, (): number[] => []);
  for (const [rule, head] of set.heads.entries()) byHead[head].push(rule);
  for (const rules of byHead) rules.sort((a, b) => strength(set, b) - strength(set, a));
  return byHead;
}
