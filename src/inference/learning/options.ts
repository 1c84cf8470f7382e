import { UsageError } from '../../core/errors.ts';
import type { RunOptions } from '../../core/executor.ts';
import { requireCount } from '../../core/options.ts';
import type { Fact, Feature } from '../../graph/graph.ts';
import type { GivenRule } from '../../rules/given.ts';
import { DEFAULT_MISSING_RATE, requireMissingRate } from '../calibration.ts';
import { METHODS, type Method } from '../model/model.ts';
import { PARTS, type Part } from '../model/scorer.ts';
import type { Clock } from './clock.ts';

/** What `learn` is given beside the graph, and how it is to learn. */
export interface LearnOptions extends RunOptions {
  /** True facts that the graph lacks: a sample of those to be predicted. They do not join the graph. */
  readonly valid?: Iterable<Fact>;
  /** False facts, for a second calibration that `check` and `evaluate` use. */
  readonly negatives?: Iterable<Fact>;
  readonly features?: readonly Feature[];
  /** The user's own rules. They alone then propose facts; mined ones are still evidence. */
  readonly rules?: readonly GivenRule[];
  readonly method?: Method;
  /** Evidence to leave out. */
  readonly without?: readonly Part[];
  /** Evidence to add: the default method leaves the network out, as it costs much and adds little. */
  readonly with?: readonly Part[];
  /** About how many seconds to take at most. The model then depends on the machine's speed. */
  readonly budget?: number;
  /** The share of the true facts that the graph is supposed to lack. */
  readonly missingRate?: number;
  readonly seed?: number;
  /** When it is aborted, `learn` soon returns the best model so far. */
  readonly signal?: AbortSignal;
}

export interface Settings extends LearnOptions {
  readonly features: readonly Feature[];
  readonly rules: readonly GivenRule[];
  readonly method: Method;
  readonly parts: readonly Part[];
  readonly missingRate: number;
  readonly seed: number;
}

/** What every stage of one run of `learn` shares. The clock stands in for the signal. */
export interface Context extends Omit<RunOptions, 'signal'> {
  readonly seed: number;
  readonly clock: Clock;
}

const USUAL_PARTS: Record<Method, readonly Part[]> = {
  default: ['rules', 'bias', 'embeddings'],
  paper: ['network', 'bias', 'embeddings'],
};

export function learningSettings(options: LearnOptions): Settings {
  const { features = [], rules = [], method = 'default', without = [], with: added = [], budget } = options;
  if (!METHODS.includes(method)) throw new UsageError(`the method must be ${METHODS.join(' or ')}.`);
  for (const [name, parts] of Object.entries({ without, with: added })) {
    if (!Array.isArray(parts) || parts.some((part) => !PARTS.includes(part))) {
      throw new UsageError(`\`${name}\` takes a list of ${PARTS.join(', ')}, not ${JSON.stringify(parts)}.`);
    }
  }
  if (method === 'paper' && added.includes('rules')) {
    throw new UsageError("in the paper's method rules only propose facts, and cannot be added to its score.");
  }
  if (!Array.isArray(features)) throw new UsageError('features must be a list, such as readFeatures gives.');
  if (!Array.isArray(rules)) throw new UsageError('rules must be a list, such as readRules gives.');
  if (budget !== undefined && !(budget > 0))
    throw new UsageError('the budget must be a number of seconds above 0.');
  return {
    ...options,
    features,
    rules,
    method,
    parts: PARTS.filter(
      (part) => [...USUAL_PARTS[method], ...added].includes(part) && !without.includes(part),
    ),
    missingRate: requireMissingRate(options.missingRate ?? DEFAULT_MISSING_RATE),
    seed: requireCount('seed', options.seed ?? 1, 0),
  };
}
