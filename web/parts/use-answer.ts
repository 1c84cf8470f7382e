import { useEffect, useRef, useState } from 'preact/hooks';

export interface Answer<Question, Value> {
  /** The latest value, which stays while a newer question is being answered. */
  readonly value?: Value;
  /** What `value` answers. */
  readonly question?: Question;
  readonly error?: string;
  readonly busy: boolean;
}

/**
 * Keeps an answer up to date with a question, compared by identity. One request runs at a time, and the newest
 * question follows it, so typing never builds a queue however slow the answers are.
 */
export function useAnswer<Question, Value>(
  question: Question | undefined,
  ask: (question: Question) => Promise<Value>,
): Answer<Question, Value> {
  const [answer, setAnswer] = useState<Omit<Answer<Question, Value>, 'busy'>>({});
  const asking = useRef(false);
  const busy = question !== undefined && question !== answer.question;

  useEffect(() => {
    if (question === undefined && answer.question !== undefined) setAnswer({});
    if (!busy || asking.current) return;
    asking.current = true;
    ask(question)
      .then(
        (value) => ({ question, value }),
        (error: Error) => ({ question, error: error.message }),
      )
      .then((settled) => {
        asking.current = false;
        setAnswer(settled);
      });
  });
  return question === undefined ? { busy } : { ...answer, error: busy ? undefined : answer.error, busy };
}
