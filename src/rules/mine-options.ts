import { UsageError } from '../core/errors.ts';
import type { RunOptions } from '../core/executor.ts';
import { LIMITS } from '../core/limits.ts';
import { requireCount, requireShare } from '../core/options.ts';
import { BINDINGS, type Bindings } from './rule.ts';
import type { Floors } from './search.ts';

interface Settings extends Floors {
  /** The most atoms in a body. */
  readonly maxLength: number;
  readonly bindings: Bindings;
  /** How many edges the search for bodies of length 3 and more may visit. Past that, it samples. */
  readonly work: number;
  readonly seed: number;
}

/** The floors that a rule must pass, and how far to search. */
export type MiningOptions = Partial<Settings> & RunOptions;

export const MINING_DEFAULTS: Settings = {
  maxLength: 3,
  minSupport: 2,
  minConfidence: 0.05,
  minPcaConfidence: 0,
  minHeadCoverage: 0,
  bindings: 'distinct',
  work: 3e9,
  seed: 1,
};

export function miningSettings(options: MiningOptions): Settings {
  const setting = <Name extends keyof Settings>(name: Name): Settings[Name] =>
    (options as Partial<Settings>)[name] ?? MINING_DEFAULTS[name];
  if (!BINDINGS.includes(setting('bindings')))
    throw new UsageError(`bindings must be ${BINDINGS.join(' or ')}.`);
  if (!(setting('work') > 0)) throw new UsageError('work must be a number above 0.');
  if (setting('maxLength') > LIMITS.ruleLength) {
    throw new UsageError(`a rule's body can have at most ${LIMITS.ruleLength} atoms. Lower \`maxLength\`.`);
  }
  return {
    maxLength: requireCount('maxLength', setting('maxLength')),
    minSupport: requireCount('minSupport', setting('minSupport')),
    minConfidence: requireShare('minConfidence', setting('minConfidence')),
    minPcaConfidence: requireShare('minPcaConfidence', setting('minPcaConfidence')),
    minHeadCoverage: requireShare('minHeadCoverage', setting('minHeadCoverage')),
    bindings: setting('bindings'),
    work: setting('work'),
    seed: requireCount('seed', setting('seed'), 0),
  };
}
