import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { post } from '../api.ts';
import { useAnswer } from '../parts/use-answer.ts';

interface AskFormProps {
  readonly graph?: string;
  readonly example?: string;
  onAsk(question: string): void;
}

export function AskForm({ graph, example = 'subject relation ?', onAsk }: AskFormProps): JSX.Element {
  const [typed, setTyped] = useState('');
  const partial = useMemo(() => (graph && typed ? { graph, typed } : undefined), [graph, typed]);
  const { value } = useAnswer(partial, (input) => post('/api/workbench/suggest', input));
  const submit = (event: Event): void => {
    event.preventDefault();
    const question = typed.trim() || example;
    setTyped(question);
    onAsk(question);
  };
  return (
    <form class="ask" onSubmit={submit}>
      <input
        class="field"
        aria-label="Ask a question, or name an entity"
        list="questions"
        autocomplete="off"
        spellcheck={false}
        placeholder={example}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <datalist id="questions">
        {value?.suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <button type="submit" class="button primary" disabled={!graph}>
        Ask
      </button>
    </form>
  );
}
