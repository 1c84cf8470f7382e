import type { Fact } from '../../src/graph/graph.ts';
import type { Rule } from '../../src/rules/rule.ts';
import type { Output } from '../api.ts';
import type { Proposal } from './use-study.ts';

export type Neighbourhood = Output<'/api/workbench/neighbourhood'>;
type KnownFact = Neighbourhood['facts'][number];
export type Verdict = Output<'/api/check'>['rows'][number];

/** What the user has picked from a list or the drawing. At most one field is set. */
export interface Choice {
  readonly proposal?: Proposal;
  readonly rule?: Rule;
  readonly known?: KnownFact;
  readonly entity?: string;
}

/** The facts that fired the rules behind a verdict. */
export function supportOf({ explanation }: Verdict): Fact[] {
  return explanation?.rules.flatMap(({ facts }) => facts) ?? [];
}

export function entitiesOf(facts: readonly Fact[]): string[] {
  return [...new Set(facts.flatMap(({ subject, object }) => [subject, object]))];
}

/** An IRI's last part, where room is short. Other names stay whole. */
export function shortName(name: string): string {
  return /^(?:https?:\/\/|\/)\S*[/#]([^\s/#]+)$/.exec(name)?.[1] ?? name;
}
