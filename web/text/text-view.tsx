import type { JSX } from 'preact';
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { post, uploadsOf } from '../api.ts';
import { whole } from '../format.ts';
import { Button, OpenButton } from '../parts/button.tsx';
import { DropView } from '../parts/drop-view.tsx';
import { Busy, Problem } from '../parts/states.tsx';
import { useAnswer } from '../parts/use-answer.ts';
import { EXAMPLE_CARET, EXAMPLE_TEXT } from './example.ts';
import { NounCard } from './noun-card.tsx';
import { markAt, SHADE_STEPS, shadeClass } from './reading.ts';
import { Scores } from './scores.tsx';
import { outlineNoun, shadeNouns } from './shading.ts';
import { Timeline } from './timeline.tsx';
import { Treemap } from './treemap.tsx';
import { useEditor } from './use-editor.ts';

const EXAMPLE_TITLE = 'Example: a salt marsh';

function ShadeKey(): JSX.Element {
  return (
    <footer>
      Concepts that a noun covers
      <span class="shade-key">
        {SHADE_STEPS.map((step) => (
          <span key={step} class={shadeClass(step)}>
            {whole(step)}+
          </span>
        ))}
      </span>
      <span class="noun uncounted">not in WordNet</span>
    </footer>
  );
}

export function TextView({ hidden }: { hidden: boolean }): JSX.Element {
  const [title, setTitle] = useState(EXAMPLE_TITLE);
  const [senses, setSenses] = useState<ReadonlyMap<string, string>>(new Map());
  const [opening, setOpening] = useState<{ busy?: boolean; error?: string }>({});
  const editor = useEditor(EXAMPLE_TEXT, EXAMPLE_CARET, (by) => choose(chosen + by));
  const { view, text, caret } = editor;
  const asked = useMemo(() => ({ text, senses }), [text, senses]);
  const answer = useAnswer(asked, (question) =>
    post('/api/workbench/text', {
      text: question.text.toString(),
      senses: Object.fromEntries(question.senses),
    }),
  );
  const reading = answer.value;
  const current = answer.question?.text === text ? reading : undefined;
  const chosen = reading ? markAt(reading, caret) : -1;
  const kind = reading?.kinds[reading.marks.kinds[chosen]];
  const latestOpening = useRef(0);

  useLayoutEffect(() => {
    if (current) view.dispatch({ effects: shadeNouns(current) });
  }, [view, current]);
  useLayoutEffect(() => {
    if (current) view.dispatch({ effects: outlineNoun(current, chosen) });
  }, [view, current, chosen]);

  function choose(mark: number): void {
    const start = reading?.marks.starts[mark];
    if (start !== undefined) editor.moveTo(start);
  }

  /** Each call goes on to the lemma's next occurrence. */
  function chooseLemma(lemma: string): void {
    if (!reading) return;
    const { kinds } = reading.marks;
    const matches = (mark: number): boolean => reading.kinds[kinds[mark]].lemma === lemma;
    const next = kinds.findIndex((_, mark) => mark > chosen && matches(mark));
    choose(next >= 0 ? next : kinds.findIndex((_, mark) => matches(mark)));
  }

  function show(newTitle: string, content: string): void {
    latestOpening.current++;
    editor.replace(content);
    setTitle(newTitle);
    setSenses(new Map());
    setOpening({});
  }

  async function open(files: File[]): Promise<void> {
    const turn = ++latestOpening.current;
    setOpening({ busy: true });
    try {
      const opened = await post('/api/workbench/documents', { files: await uploadsOf(files) });
      if (turn === latestOpening.current)
        show(files.length === 1 ? files[0].name : `${files.length} files`, opened.text);
    } catch (error) {
      if (turn === latestOpening.current) setOpening({ error: (error as Error).message });
    }
  }

  function clear(): void {
    show('Your text', '');
    view.focus();
  }

  const mount = useCallback((element: HTMLElement | null) => element?.append(view.dom), [view]);

  return (
    <DropView name="Text" hidden={hidden} hint="Text, Markdown, HTML, docx, PDF, JSONL or CSV" onFiles={open}>
      <Problem message={opening.error} onDismiss={() => setOpening({})} />
      <Problem message={answer.error} />
      <Scores reading={reading} />
      <div class="panes">
        <section class="card editor-card" aria-label="Text">
          <header>
            <h2>{title}</h2>
            {(opening.busy || answer.busy) && <Busy label={opening.busy ? 'Opening' : 'Scoring'} />}
            <span class="fill" />
            <span class="actions">
              {senses.size > 0 && (
                <Button
                  look="quiet"
                  label={`Reset senses (${senses.size})`}
                  onClick={() => setSenses(new Map())}
                />
              )}
              <Button look="quiet" label="Example" onClick={() => show(EXAMPLE_TITLE, EXAMPLE_TEXT)} />
              <Button look="quiet" label="Clear" onClick={clear} />
              <OpenButton onFiles={open} />
            </span>
          </header>
          <div class="editor" ref={mount} />
          <ShadeKey />
        </section>
        <NounCard
          kind={kind}
          senses={senses}
          onStep={(by) => choose(chosen + by)}
          onSense={(lemma, concept) => setSenses(new Map(senses).set(lemma, concept))}
        />
        <Timeline reading={reading} chosen={chosen} onChoose={choose} />
        <Treemap reading={reading} chosenLemma={kind?.lemma} onChoose={chooseLemma} />
      </div>
    </DropView>
  );
}
