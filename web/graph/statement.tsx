import type { JSX } from 'preact';
import type { Fact } from '../../src/graph/graph.ts';
import type { Atom, Rule } from '../../src/rules/rule.ts';
import { percent, whole } from '../format.ts';
import { shortName } from './choice.ts';

/** A fact on one line. Each name is isolated, so that a right-to-left one cannot reorder the three. */
export function Statement({ fact: { subject, relation, object } }: { fact: Fact }): JSX.Element {
  return (
    <span class="statement" title={`${subject} ${relation} ${object}`}>
      <bdi>{shortName(subject)}</bdi> <bdi class="relation">{shortName(relation)}</bdi>{' '}
      <bdi>{shortName(object)}</bdi>
    </span>
  );
}

const asFact = ({ from, relation, to }: Atom): Fact => ({ subject: from, relation, object: to });

export function RuleHead({ rule }: { rule: Pick<Rule, 'head'> }): JSX.Element {
  return <Statement fact={{ subject: 'X', relation: rule.head, object: 'Y' }} />;
}

export function RuleBody({ rule }: { rule: Pick<Rule, 'body'> }): JSX.Element {
  return (
    <span class="rule-body">
      {rule.body.map((atom, index) => (
        <span key={index}>
          <i>{index === 0 ? 'if' : ' and'}</i> <Statement fact={asFact(atom)} />
        </span>
      ))}
    </span>
  );
}

/** `3 of 4`, or `about 300 of 400` for a sample. */
export function ruleCounts({ support, bodySize, confidence, exact }: Rule): string {
  if (support === null || bodySize === null) return percent(confidence);
  return `${exact ? '' : 'about '}${whole(support)} of ${whole(bodySize)}`;
}

/** A probability as a bar and a number. It is never rounded up to a threshold that it misses. */
export function Chance({ value, threshold }: { value: number; threshold: number }): JSX.Element {
  const shown = value < threshold ? Math.min(value, threshold - 0.01) : value;
  return (
    <span class="chance">
      <span class="bar">
        <span style={{ width: `${value * 100}%` }} />
      </span>
      {shown.toFixed(2)}
    </span>
  );
}
