import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { factKey } from '../../src/graph/graph.ts';
import { type Input, type Output, post } from '../api.ts';
import { type Answer, useAnswer } from '../parts/use-answer.ts';
import type { Choice } from './choice.ts';
import type { Study } from './use-study.ts';

/** An object, so that asking the same words again counts as a new question. */
interface Asked {
  readonly graph: string;
  readonly question: string;
}

export type Reply = Answer<Input<'/api/workbench/ask'> & { asked: Asked }, Output<'/api/workbench/ask'>>;

interface Choosing {
  readonly choice: Choice;
  readonly reply: Reply;
  choose(choice: Choice): void;
  ask(question: string): void;
}

/** What is chosen: by the user, else the best answer to their question, else the likeliest inferred fact. */
export function useChoice({ graph, model, inference }: Study): Choosing {
  const [picked, choose] = useState<Choice>();
  const [asked, setAsked] = useState<Asked>();
  const question = useMemo(
    () => (asked && asked.graph === graph?.id ? { ...asked, model, asked } : undefined),
    [asked, graph, model],
  );
  const reply = useAnswer(question, ({ asked: _, ...input }) => post('/api/workbench/ask', input));

  useLayoutEffect(() => choose(undefined), [graph]);
  useLayoutEffect(() => {
    // A new model keeps the chosen fact chosen, with its new probability.
    choose((before) => {
      if (!before?.proposal) return before?.rule ? undefined : before;
      const key = factKey(before.proposal);
      const proposal = inference?.inferred.find((each) => factKey(each) === key);
      return proposal && { proposal };
    });
  }, [inference]);
  useLayoutEffect(() => {
    if (reply.value) choose({ entity: reply.value.entity, proposal: reply.value.answers?.[0] });
  }, [reply.value]);

  const choice = useMemo(() => picked ?? { proposal: inference?.inferred[0] }, [picked, inference]);
  return { choice, choose, reply, ask: (text) => graph && setAsked({ graph: graph.id, question: text }) };
}
