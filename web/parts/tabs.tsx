import type { ComponentChildren, JSX } from 'preact';
import { compact, whole } from '../format.ts';
import { stepFrom } from './stepping.ts';

interface TabsProps<Name extends string> {
  readonly tabs: readonly { name: Name; count?: number }[];
  readonly shown: Name;
  /** The panel of the tab that is shown. */
  readonly children: ComponentChildren;
  onShow(name: Name): void;
}

export function Tabs<Name extends string>({ tabs, shown, children, onShow }: TabsProps<Name>): JSX.Element {
  const step = (event: KeyboardEvent): void => {
    const current = tabs.findIndex(({ name }) => name === shown);
    const target = stepFrom(current, event.key, tabs.length, 1);
    if (target === undefined) return;
    event.preventDefault();
    onShow(tabs[target].name);
    ((event.currentTarget as Element).children[target] as HTMLElement).focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={step}>
        {tabs.map(({ name, count }) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === shown}
            tabIndex={name === shown ? 0 : -1}
            onClick={() => onShow(name)}
          >
            {name}
            {count !== undefined && (
              <span class="count" title={whole(count)}>
                {compact(count)}
              </span>
            )}
          </button>
        ))}
      </div>
      <div key={shown} class="tab-panel" role="tabpanel" aria-label={shown}>
        {children}
      </div>
    </>
  );
}
