import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

interface ButtonProps {
  readonly label: string;
  readonly icon?: IconName;
  readonly look?: 'primary' | 'quiet';
  readonly disabled?: boolean;
  onClick(): void;
}

export function Button({ label, icon, look, disabled, onClick }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${look ?? ''}`} disabled={disabled} onClick={onClick}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function IconButton({
  label,
  icon,
  disabled,
  onClick,
}: ButtonProps & { icon: IconName }): JSX.Element {
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label={label}
      title={label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function OpenButton({ onFiles }: { onFiles(files: File[]): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    // Emptied, so that choosing the same file again counts as a change.
    currentTarget.value = '';
    if (files.length > 0) onFiles(files);
  };
  return (
    <>
      <Button icon="open" label="Open…" onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" multiple hidden onChange={take} />
    </>
  );
}
