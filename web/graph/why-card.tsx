import type { JSX } from 'preact';
import type { SupportingFact } from '../../src/inference/completion/explainer.ts';
import type { Rule } from '../../src/rules/rule.ts';
import { percent, whole } from '../format.ts';
import { Empty } from '../parts/states.tsx';
import type { Choice, Neighbourhood, Verdict } from './choice.ts';
import { Chance, RuleBody, RuleHead, ruleCounts, Statement } from './statement.tsx';

interface WhyCardProps {
  readonly choice: Choice;
  readonly verdict?: Verdict;
  readonly outdated: boolean;
  readonly drawn?: Neighbourhood;
  readonly threshold: number;
}

function Path({ facts }: { facts: readonly SupportingFact[] }): JSX.Element {
  return (
    <ul class="path">
      {facts.map((fact, index) => (
        <li key={index}>
          <Statement fact={fact} />
          <span>
            {fact.sources?.map(({ sentence, file }, place) => (
              <q key={place} title={file}>
                {sentence}
              </q>
            ))}
          </span>
        </li>
      ))}
    </ul>
  );
}

function RuleLine({ rule }: { rule: Rule }): JSX.Element {
  return (
    <p>
      <RuleHead rule={rule} /> <RuleBody rule={rule} /> <span class="count">holds in {ruleCounts(rule)}</span>
    </p>
  );
}

function ScoreParts({ parts }: { parts: Readonly<Record<string, number>> }): JSX.Element {
  const telling = Object.entries(parts).filter(
    ([name, amount]) => name !== 'base' && Math.abs(amount) >= 0.05,
  );
  return (
    <p class="shares aside">
      {telling.length > 0 && 'What moved the model’s score:'}
      {telling.map(([name, amount]) => (
        <span key={name}>
          {name} <b>{`${amount > 0 ? '+' : '−'}${Math.abs(amount).toFixed(1)}`}</b>
        </span>
      ))}
    </p>
  );
}

function Reasons({ verdict }: { verdict: Verdict }): JSX.Element | null {
  if (!verdict.explanation) return null;
  const { rules, unmet, parts, sources } = verdict.explanation;
  if (verdict.verdict === 'known') return <Path facts={[{ ...verdict, sources }]} />;
  return (
    <>
      {parts && <ScoreParts parts={parts} />}
      {rules.map((rule) => (
        <div key={rule.rule} class="reason">
          <RuleLine rule={rule} />
          <Path facts={rule.facts} />
        </div>
      ))}
      {rules.length === 0 && <p>No rule concludes this fact.</p>}
      {unmet.map((rule) => (
        <div key={rule.rule} class="reason">
          <RuleLine rule={rule} />
          <span class="aside">
            {rule.reaches.length > 0
              ? `It leads to ${rule.reaches.join(', ')} instead.`
              : 'It does not fire here.'}
          </span>
        </div>
      ))}
    </>
  );
}

function RuleMeaning({ rule }: { rule: Rule }): JSX.Element {
  const { support, bodySize, confidence, headCoverage, pcaConfidence, exact } = rule;
  return (
    <p>
      Its conditions are met by {exact ? '' : 'about '}
      {whole(bodySize ?? 0)} pairs (X, Y), and the graph confirms the conclusion for {whole(support ?? 0)} of
      them: a confidence of <b>{percent(confidence)}</b>.
      {pcaConfidence !== null &&
        ` Counting only entities for which some answer is known, it is ${percent(pcaConfidence)}.`}
      {headCoverage !== null && ` It accounts for ${percent(headCoverage)} of the facts of its relation.`}
    </p>
  );
}

function explained({
  choice,
  verdict,
  drawn,
  threshold,
}: WhyCardProps): [JSX.Element, JSX.Element | undefined] {
  const { proposal, rule, known, entity } = choice;
  if (proposal) {
    const outcome =
      verdict?.verdict === 'known' ? 'known' : proposal.probability >= threshold ? 'kept' : 'pruned';
    const heading = (
      <>
        <h2 class="fill">
          Why <Statement fact={proposal} />
        </h2>
        <span class={`chance ${outcome}`}>
          <span class="verdict">{outcome}</span> <Chance value={proposal.probability} threshold={threshold} />
        </span>
      </>
    );
    return [heading, verdict && <Reasons verdict={verdict} />];
  }
  if (rule) {
    const heading = (
      <h2>
        <RuleHead rule={rule} /> <RuleBody rule={rule} />
      </h2>
    );
    return [heading, <RuleMeaning key="rule" rule={rule} />];
  }
  const touching = drawn?.facts.filter(({ subject, object }) => subject === entity || object === entity);
  if (known || entity !== undefined) {
    return [
      <h2 key="known">{entity ?? 'A known fact'}</h2>,
      <Path key="path" facts={known ? [known] : (touching ?? [])} />,
    ];
  }
  return [
    <h2 key="why">Why</h2>,
    <Empty key="none" title="Nothing chosen">
      Choose an inferred fact to see the rules, the facts and the sentences behind it.
    </Empty>,
  ];
}

export function WhyCard(props: WhyCardProps): JSX.Element {
  const [heading, body] = explained(props);
  return (
    <section class="card why-card" aria-label="Explanation">
      <header>{heading}</header>
      <div class="card-body" aria-busy={props.outdated}>
        {body}
      </div>
    </section>
  );
}
