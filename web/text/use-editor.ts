import { history, historyKeymap, isolateHistory, standardKeymap } from '@codemirror/commands';
import type { Text } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { useRef, useState } from 'preact/hooks';
import { shading } from './shading.ts';

export interface Editor {
  readonly view: EditorView;
  readonly text: Text;
  readonly caret: number;
  /** Replaces the whole text, in a step that can be undone. */
  replace(text: string): void;
  moveTo(position: number): void;
}

/** A text editor that draws only the lines in sight. `onStep` is told of Alt with the up or down arrow. */
export function useEditor(initial: string, anchor: number, onStep: (by: number) => void): Editor {
  const stepper = useRef(onStep);
  stepper.current = onStep;
  const [, setEdits] = useState(0);
  const step = (by: number) => (): boolean => {
    stepper.current(by);
    return true;
  };
  const [view] = useState(
    () =>
      new EditorView({
        doc: initial,
        selection: { anchor },
        extensions: [
          history(),
          keymap.of([
            { key: 'Alt-ArrowDown', run: step(1) },
            { key: 'Alt-ArrowUp', run: step(-1) },
            ...standardKeymap,
            ...historyKeymap,
          ]),
          shading,
          placeholder('Type or paste some English here, or drop a file.'),
          EditorView.lineWrapping,
          EditorView.cspNonce.of(document.querySelector<HTMLElement>('[nonce]')?.nonce ?? ''),
          EditorView.contentAttributes.of({ 'aria-label': 'Text to score' }),
          EditorView.updateListener.of(({ docChanged, selectionSet }) => {
            if (docChanged || selectionSet) setEdits((edits) => edits + 1);
          }),
        ],
      }),
  );
  return {
    view,
    text: view.state.doc,
    caret: view.state.selection.main.head,
    replace: (insert) =>
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert },
        selection: { anchor: 0 },
        annotations: isolateHistory.of('full'),
        scrollIntoView: true,
      }),
    moveTo(position) {
      const at = Math.min(position, view.state.doc.length);
      view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { yMargin: 80 }) });
    },
  };
}
