import type { JSX } from 'preact';
import { counted } from '../../src/core/counted.ts';
import { percent, whole } from '../format.ts';
import { Button } from '../parts/button.tsx';
import { ChoiceList } from '../parts/choice-list.tsx';
import { Icon } from '../parts/icon.tsx';
import { Empty, Problem } from '../parts/states.tsx';
import type { Choice, Neighbourhood } from './choice.ts';
import { ExportRow } from './export-row.tsx';
import { Chance, RuleBody, RuleHead, ruleCounts, Statement } from './statement.tsx';
import { Threshold } from './threshold.tsx';
import type { Reply } from './use-choice.ts';
import type { Inference, Judge, Proposal, Study } from './use-study.ts';

const NO_RULES =
  'No pattern occurs twice in this graph, and a rule needs at least two cases. Add more facts.';

interface Choosing {
  readonly choice: Choice;
  onChoose(choice: Choice): void;
}

interface ProposalListProps extends Choosing {
  readonly label: string;
  readonly proposals: readonly Proposal[];
  readonly threshold: number;
}

function ProposalList({ label, proposals, threshold, choice, onChoose }: ProposalListProps): JSX.Element {
  return (
    <ChoiceList
      label={label}
      items={proposals}
      rowHeight={36}
      chosen={choice.proposal}
      onChoose={(proposal) => onChoose({ proposal })}
    >
      {(proposal) => {
        const verdict = proposal.probability >= threshold ? 'kept' : 'pruned';
        return (
          <div class={`fact-row ${verdict}`}>
            <span class="verdict" role="img" aria-label={verdict} title={verdict}>
              <Icon name={verdict === 'kept' ? 'kept' : 'close'} />
            </span>
            <Statement fact={proposal} />
            <Chance value={proposal.probability} threshold={threshold} />
          </div>
        );
      }}
    </ChoiceList>
  );
}

/** Stands in for a list that needs the inference. */
export function Awaited({ study, onInfer }: { study: Study; onInfer(judge: Judge): void }): JSX.Element {
  if (study.work) return <Empty title="Working…">Rules and what follows from them will appear here.</Empty>;
  if (!study.graph)
    return <Empty title="No graph yet">Drop a graph file or some text, or open the example.</Empty>;
  return (
    <Empty title="Nothing inferred yet">
      <Button label="Infer" onClick={() => onInfer(study.judge ?? 'rules')} />
    </Empty>
  );
}

interface InferredProps extends Choosing {
  readonly study: Study;
  readonly inference: Inference;
  readonly kept: readonly Proposal[];
  readonly threshold: number;
  onThreshold(threshold: number): void;
  onInfer(judge: Judge): void;
}

function basisNote({ inference, judge }: Study): string {
  if (inference?.basis !== 'rule-confidence')
    return 'Ranked by a learned model, calibrated on held-out facts.';
  return judge === 'rules'
    ? 'Ranked by the confidence of short rules.'
    : 'Ranked by rule confidence: the graph is too small to learn from.';
}

export function Inferred(props: InferredProps): JSX.Element {
  const { study, inference, kept, threshold, onThreshold, onInfer, ...choosing } = props;
  const { inferred, inferredCount, ruleCount } = inference;
  if (inferred.length === 0)
    return (
      <Empty title="Nothing new follows">
        {ruleCount === 0 ? NO_RULES : 'The rules conclude only facts that the graph has.'}
      </Empty>
    );
  return (
    <>
      <Threshold
        inferred={inferred}
        threshold={threshold}
        kept={kept.length}
        pruned={(kept.length < inferred.length ? inferredCount : inferred.length) - kept.length}
        onChange={onThreshold}
      />
      <div class="basis aside">
        <p>
          {kept.length === 0 && <b>None reaches the threshold; the best that were pruned are below. </b>}
          {basisNote(study)}
          {inferredCount > inferred.length && ` Only the best ${whole(inferred.length)} can be kept.`}
        </p>
        {study.judge === 'rules' && !study.work && (
          <Button label="Learn a model" onClick={() => onInfer('learned')} />
        )}
      </div>
      <ProposalList label="Inferred facts" proposals={inferred} threshold={threshold} {...choosing} />
      <ExportRow kept={kept} />
    </>
  );
}

export function Rules({ inference, choice, onChoose }: { inference: Inference } & Choosing): JSX.Element {
  const { rules, ruleCount } = inference;
  if (rules.length === 0) return <Empty title="No rules">{NO_RULES}</Empty>;
  return (
    <>
      <p class="basis aside">
        Counts are the cases confirmed, of all that meet the conditions.
        {ruleCount > rules.length && ` The surest ${whole(rules.length)} are listed.`}
      </p>
      <ChoiceList
        label="Rules"
        items={rules}
        rowHeight={56}
        chosen={choice.rule}
        onChoose={(rule) => onChoose({ rule })}
      >
        {(rule) => (
          <div class="rule-row">
            <RuleHead rule={rule} />
            <span class="aside">{ruleCounts(rule)}</span>
            <b>{percent(rule.confidence)}</b>
            <RuleBody rule={rule} />
          </div>
        )}
      </ChoiceList>
    </>
  );
}

export function Facts({ drawn, choice, onChoose }: { drawn?: Neighbourhood } & Choosing): JSX.Element {
  if (!drawn) return <Empty title="No graph yet" />;
  return (
    <>
      {!drawn.whole && <p class="basis aside">The {counted(drawn.facts.length, 'fact')} in the drawing.</p>}
      <ChoiceList
        label="Known facts"
        items={drawn.facts}
        rowHeight={36}
        chosen={choice.known}
        onChoose={(known) => onChoose({ known })}
      >
        {(fact) => (
          <div class="fact-row">
            <Statement fact={fact} />
          </div>
        )}
      </ChoiceList>
    </>
  );
}

export function Answers({ reply, ...list }: { reply: Reply; threshold: number } & Choosing): JSX.Element {
  const { answers, known = [] } = reply.value ?? {};
  if (reply.error) return <Problem message={reply.error} />;
  if (!answers) {
    return (
      <Empty title="Ask a question">
        Put ? for the subject, the relation or the object. A whole fact is judged, and an entity alone is
        drawn.
      </Empty>
    );
  }
  return (
    <>
      {known.length > 0 && <p class="basis aside">Already known: {known.join(', ')}.</p>}
      {answers.length === 0 ? (
        <Empty title="No new answer">Nothing in the graph points to one.</Empty>
      ) : (
        <ProposalList label="Answers" proposals={answers} {...list} />
      )}
    </>
  );
}
