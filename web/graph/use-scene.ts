import { useMemo, useRef } from 'preact/hooks';
import type { Fact } from '../../src/graph/graph.ts';
import { post } from '../api.ts';
import { useAnswer } from '../parts/use-answer.ts';
import { type Choice, entitiesOf, type Neighbourhood, supportOf, type Verdict } from './choice.ts';
import type { Scene } from './drawing.ts';
import type { Proposal, Study } from './use-study.ts';

interface Shown {
  readonly scene?: Scene;
  readonly drawn?: Neighbourhood;
  /** The reasons for the chosen fact. */
  readonly verdict?: Verdict;
  /** Whether `verdict` is still that of the fact chosen before. */
  readonly outdated: boolean;
  readonly error?: string;
}

const MOST_INFERRED_EDGES = 40;

function litBy({ known, rule }: Choice, facts: readonly Fact[]): readonly Fact[] {
  if (known) return [known];
  return facts.filter(({ relation }) => rule?.body.some((atom) => atom.relation === relation));
}

/** Fetches the reasons for the chosen fact and the facts around it, and puts them together for drawing. */
export function useScene({ graph, model }: Study, choice: Choice, kept: readonly Proposal[]): Shown {
  const { proposal, entity } = choice;
  const checked = useMemo(() => (model && proposal ? { model, proposal } : undefined), [model, proposal]);
  const why = useAnswer(checked, async ({ model, proposal: { subject, relation, object } }) => {
    const { rows } = await post('/api/check', {
      model,
      facts: [{ subject, relation, object }],
      explain: true,
    });
    return rows[0];
  });
  const verdict = why.value;

  // The drawing moves to a chosen fact or entity. A rule or a known fact is shown where the drawing is.
  const place = useRef<{ graph: string; around: string[] } | undefined>(undefined);
  place.current = useMemo(() => {
    if (!graph) return undefined;
    const around = verdict
      ? entitiesOf([verdict, ...supportOf(verdict)])
      : entity === undefined
        ? []
        : [entity];
    return around.length === 0 && place.current?.graph === graph.id
      ? place.current
      : { graph: graph.id, around };
  }, [graph, verdict, entity]);
  const neighbourhood = useAnswer(place.current, (input) => post('/api/workbench/neighbourhood', input));
  const drawn = neighbourhood.value;

  const shown = useRef<Scene | undefined>(undefined);
  shown.current = useMemo(() => {
    if (!drawn || neighbourhood.busy || why.busy) return shown.current;
    const names = new Set(entitiesOf(drawn.facts));
    const inferred = kept.filter(({ subject, object }) => names.has(subject) && names.has(object));
    const lit = verdict ? supportOf(verdict) : litBy(choice, drawn.facts);
    return {
      known: drawn.facts,
      inferred: inferred.slice(0, MOST_INFERRED_EDGES),
      lit,
      conclusion: verdict,
      entity,
    };
  }, [drawn, neighbourhood.busy, why.busy, kept, verdict, choice, entity]);

  return {
    scene: shown.current,
    drawn,
    verdict,
    outdated: why.busy,
    error: why.error ?? neighbourhood.error,
  };
}
