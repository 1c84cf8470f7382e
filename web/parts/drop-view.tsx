import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

interface DropViewProps {
  readonly name: string;
  readonly hidden: boolean;
  /** What may be dropped. */
  readonly hint: string;
  readonly children: ComponentChildren;
  onFiles(files: File[]): void;
}

const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** A whole view that takes dropped files. It captures them before an editor inside can. */
export function DropView({ name, hidden, hint, children, onFiles }: DropViewProps): JSX.Element {
  const [over, setOver] = useState(false);
  const hover = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setOver(true);
  };
  const drop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    setOver(false);
    onFiles([...(event.dataTransfer?.files ?? [])]);
  };
  return (
    <section
      class={`view ${name.toLowerCase()}-view`}
      aria-label={`${name} view`}
      hidden={hidden}
      onDragOverCapture={hover}
      onDragLeave={() => setOver(false)}
      onDropCapture={drop}
    >
      {children}
      {over && (
        <div class="drop-hint">
          <Icon name="open" />
          <strong>Drop to open</strong>
          {hint}
        </div>
      )}
    </section>
  );
}
