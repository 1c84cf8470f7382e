import type { Adjacency } from '../../graph/adjacency.ts';
import { GIVEN, packRules, type RuleSet, ruleAt } from '../../rules/rule-set.ts';
import { type Basis, type Calibration, FEWEST_EXAMPLES, probabilityOf } from '../calibration.ts';
import { RuleScorer } from './rule-scorer.ts';

export interface Estimate {
  readonly probability: number;
  readonly basis: Basis;
}

/** Turns scores into probabilities. */
export class Estimator {
  /**
   * The user's rules that the learned graph could neither confirm nor refute, such as one that defines a new
   * relation. No model can have learned their worth, so their conclusions keep the confidence that the user gave.
   */
  readonly untested?: RuleScorer;
  private readonly calibration?: Calibration;

  /** Without a calibration, a score is a rule's confidence. */
  constructor(adjacency: Adjacency, rules: RuleSet, calibration: Calibration | undefined) {
    const untested = [...rules.flags.keys()]
      .filter((rule) => rules.flags[rule] & GIVEN && rules.pcaBodySize[rule] < FEWEST_EXAMPLES)
      .map((rule) => ruleAt(rules, rule));
    this.untested = untested.length > 0 ? new RuleScorer(adjacency, packRules(untested)) : undefined;
    this.calibration = calibration;
  }

  get basis(): Basis {
    return this.calibration?.basis ?? 'rule-confidence';
  }

  estimate(score: number, subject: number, relation: number, object: number): Estimate {
    const { calibration } = this;
    // Seven digits undo the rounding of a confidence to a 32-bit score.
    const probability = calibration
      ? probabilityOf(calibration, score, relation)
      : Number(score.toPrecision(7));
    const given = this.untested?.confidence(subject, relation, object) ?? 0;
    if (calibration && probability >= given) return { probability, basis: calibration.basis };
    return { probability: Math.max(given, probability), basis: 'rule-confidence' };
  }
}
