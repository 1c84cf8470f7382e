import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { GraphView } from './graph/graph-view.tsx';
import { IconButton } from './parts/button.tsx';
import { Icon } from './parts/icon.tsx';
import { KeysDialog } from './parts/keys-dialog.tsx';
import { TextView } from './text/text-view.tsx';
import { useTheme } from './theme.ts';

const VIEWS = [
  { name: 'text', label: 'Text' },
  { name: 'graph', label: 'Graph' },
] as const;

type ViewName = (typeof VIEWS)[number]['name'];

const viewInAddress = (): ViewName => (location.hash === '#graph' ? 'graph' : 'text');

export function App(): JSX.Element {
  const [view, setView] = useState(viewInAddress);
  const [theme, toggleTheme] = useTheme();
  const [showingKeys, setShowingKeys] = useState(false);
  // A view starts when it is first opened, and then keeps its work while the other is shown.
  const opened = useRef(new Set<ViewName>()).current.add(view);

  useEffect(() => {
    const follow = (): void => setView(viewInAddress());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  return (
    <div class="app">
      <header class="masthead">
        <h1>
          <img src="icon.svg" alt="" width="26" height="26" />
          semlens
        </h1>
        <nav aria-label="Views">
          {VIEWS.map(({ name, label }) => (
            <a key={name} href={`#${name}`} aria-current={name === view ? 'page' : undefined}>
              <Icon name={name} />
              {label}
            </a>
          ))}
        </nav>
        <a class="button quiet" href="api/openapi.json" target="_blank" rel="noopener">
          API
        </a>
        <IconButton icon="keyboard" label="Keyboard shortcuts" onClick={() => setShowingKeys(true)} />
        <IconButton
          icon={theme === 'dark' ? 'sun' : 'moon'}
          label={theme === 'dark' ? 'Use the light theme' : 'Use the dark theme'}
          onClick={toggleTheme}
        />
      </header>
      <main>
        {opened.has('text') && <TextView hidden={view !== 'text'} />}
        {opened.has('graph') && <GraphView hidden={view !== 'graph'} theme={theme} />}
      </main>
      {showingKeys && <KeysDialog onClose={() => setShowingKeys(false)} />}
    </div>
  );
}
