import type { Job } from '../core/executor.ts';
import { doubled } from '../core/int-arrays.ts';
import { mix } from '../core/random.ts';
import { forward } from '../graph/adjacency.ts';
import { GroupFinder, groupHas, type StepIndex } from '../graph/step-index.ts';
import { BodyWalker } from './body-walker.ts';
import { PairTable } from './pair-table.ts';
import { bodyOf, type RuleSet } from './rule-set.ts';

export interface ProposalSetup {
  readonly index: StepIndex;
  readonly rules: RuleSet;
  readonly perSubject: number;
  /** The share of entities that are subjects, chosen by `seed`. */
  readonly share: number;
  readonly seed: number;
}

export interface ProposalTask {
  readonly relation: number;
  /** The strongest first. */
  readonly rules: readonly number[];
  /** No further rule is begun once this many edges have been visited. */
  readonly allowance: number;
}

export interface RelationProposals {
  /** [conclusions × 3]: subject, object, and the strongest rule that concludes it. */
  readonly found: Int32Array;
  /** Subjects that reached `perSubject` with more to come. */
  readonly capped: number;
  /** The rules that the allowance did not reach, or not to their end. */
  readonly unapplied: number;
}

/** A rule that has been begun may visit this many edges past the allowance. */
const OVERDRAFT = 2e9;

/** Applies one relation's rules, strongest first, so a subject that has its fill is never walked from again. */
const job: Job<ProposalSetup, ProposalTask, RelationProposals> = {
  name: 'rules/propose',
  prepare({ index, rules: set, perSubject, share, seed }) {
    const { firstGroups, sources, starts, entityCount } = index;
    const walker = new BodyWalker(index, true);
    const known = new GroupFinder(index);
    const unsampled = new Uint8Array(entityCount).map((_, entity) =>
      Number((mix(mix(seed) + entity) >>> 0) / 2 ** 32 >= share),
    );
    /** [entities]: the conclusions for each subject. All 0 between tasks. */
    const counts = new Int32Array(entityCount);

    return ({ relation, rules, allowance }) => {
      const concluded = new PairTable();
      let found = new Int32Array(3 * 64);
      const closed = unsampled.slice();
      let capped = 0;
      const conclude = (group: number, rule: number): void => {
        const subject = sources[group];
        const facts = known.groupOf(subject);
        // One more than fills the subject's places shows that it is capped, however large a hub lies on the way.
        const count = walker.walk(
          group,
          perSubject + 1 + (facts < 0 ? 0 : starts[facts + 1] - starts[facts]),
        );
        for (let at = 0; at < count; at++) {
          const object = walker.reached[at];
          if ((facts >= 0 && groupHas(index, facts, object)) || concluded.has(subject, object)) continue;
          if (counts[subject] === perSubject) {
            closed[subject] = 1;
            capped++;
            return;
          }
          counts[subject]++;
          const place = 3 * concluded.add(subject, object);
          if (place === found.length) found = doubled(found);
          found[place] = subject;
          found[place + 1] = object;
          found[place + 2] = rule;
        }
      };

      known.turnTo(forward(relation));
      walker.work = 0;
      walker.workLimit = allowance + OVERDRAFT;
      let applied = 0;
      for (const rule of rules) {
        if (walker.work >= allowance) break;
        const body = bodyOf(set, rule);
        walker.turnTo(body);
        for (let group = firstGroups[body.steps[0]]; group < firstGroups[body.steps[0] + 1]; group++) {
          if (!closed[sources[group]]) conclude(group, rule);
        }
        if (walker.work <= walker.workLimit) applied++;
      }
      for (let at = 0; at < concluded.size; at++) counts[concluded.left(at)] = 0;
      return { found: found.slice(0, 3 * concluded.size), capped, unapplied: rules.length - applied };
    };
  },
};

export default job;
