import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';

interface WriteDialogProps {
  readonly text: string;
  onWritten(text: string): void;
  onClose(): void;
}

export function WriteDialog({ text, onWritten, onClose }: WriteDialogProps): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <Dialog title="Type or paste" onClose={onClose}>
      {(close) => (
        <>
          <label class="aside" for="written">
            English sentences, or facts: one to a line with tabs or commas between the three names, or Turtle.
          </label>
          <textarea
            id="written"
            ref={field}
            class="field written"
            autofocus
            spellcheck={false}
            defaultValue={text}
          />
          <div class="dialog-actions">
            <Button label="Cancel" onClick={close} />
            <Button
              look="primary"
              label="Build the graph"
              onClick={() => {
                onWritten(field.current?.value ?? '');
                close();
              }}
            />
          </div>
        </>
      )}
    </Dialog>
  );
}
