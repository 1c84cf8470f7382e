import type { ComponentChildren, JSX } from 'preact';
import type { Progress } from '../../src/core/executor.ts';
import { IconButton } from './button.tsx';
import { Icon } from './icon.tsx';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** It fades in late, so that quick work does not flicker. */
export function Busy({ label, progress }: { label: string; progress?: Progress }): JSX.Element {
  return (
    <span class="busy" role="status">
      <span class="spinner" />
      {progress ? `${label}: ${progress.stage}` : `${label}…`}
      {progress?.total ? (
        <progress aria-label={progress.stage} value={progress.done} max={progress.total} />
      ) : null}
    </span>
  );
}

export function Problem({
  message,
  onDismiss,
}: {
  message?: string;
  onDismiss?(): void;
}): JSX.Element | null {
  if (message === undefined) return null;
  return (
    <div class="problem" role="alert">
      <Icon name="warning" />
      <p>{message}</p>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
