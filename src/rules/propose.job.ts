import type { Job } from '../core/executor.ts';
import { mix } from '../core/random.ts';
import { forward } from '../graph/adjacency.ts';
import { GroupFinder, groupHas, type StepIndex } from '../graph/step-index.ts';
import { BodyWalker } from './body-walker.ts';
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
  /** The rules that the allowance did not reach. */
  readonly unapplied: number;
}

/** Applies one relation's rules, strongest first, so a subject that has its fill is never walked from again. */
const job: Job<ProposalSetup, ProposalTask, RelationProposals> = {
  name: 'rules/propose',
  prepare({ index, rules: set, perSubject, share, seed }) {
    const { firstGroups, sources, entityCount } = index;
    const walker = new BodyWalker(index, true);
    const known = new GroupFinder(index);
    const unsampled = new Uint8Array(entityCount).map((_, entity) =>
      Number((mix(mix(seed) + entity) >>> 0) / 2 ** 32 >= share),
    );
    return ({ relation, rules, allowance }) => {
      const found: number[] = [];
      const objectsOf = new Map<number, Set<number>>();
      const closed = unsampled.slice();
      let capped = 0;
      const conclude = (subject: number, count: number, rule: number): void => {
        const facts = known.groupOf(subject);
        const objects = objectsOf.get(subject) ?? new Set();
        objectsOf.set(subject, objects);
        for (let at = 0; at < count; at++) {
          const object = walker.reached[at];
          if (objects.has(object) || (facts >= 0 && groupHas(index, facts, object))) continue;
          if (objects.size === perSubject) {
            closed[subject] = 1;
            capped++;
            return;
          }
          objects.add(object);
          found.push(subject, object, rule);
        }
      };

      known.turnTo(forward(relation));
      walker.work = 0;
      let applied = 0;
      for (; applied < rules.length && walker.work < allowance; applied++) {
        const body = bodyOf(set, rules[applied]);
        walker.turnTo(body);
        for (let group = firstGroups[body.steps[0]]; group < firstGroups[body.steps[0] + 1]; group++) {
          const count = closed[sources[group]] ? 0 : walker.walk(group);
          if (count > 0) conclude(sources[group], count, rules[applied]);
        }
      }
      return { found: Int32Array.from(found), capped, unapplied: rules.length - applied };
    };
  },
};

export default job;
