import { useEffect, useState } from 'preact/hooks';

export type Theme = 'light' | 'dark';

const STORAGE_KEY = 'semlens-theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** The system's theme until the user picks one, and a function that switches it. */
export function useTheme(): [Theme, () => void] {
  const [systemIsDark, setSystemIsDark] = useState(prefersDark.matches);
  const [picked, setPicked] = useState(() => localStorage.getItem(STORAGE_KEY) as Theme | null);
  useEffect(() => prefersDark.addEventListener('change', ({ matches }) => setSystemIsDark(matches)), []);

  const theme = picked ?? (systemIsDark ? 'dark' : 'light');
  // Set before the children render, since the graph's canvas reads its colours from the page.
  document.documentElement.style.colorScheme = theme;
  const toggle = (): void => {
    const other = theme === 'dark' ? 'light' : 'dark';
    localStorage.setItem(STORAGE_KEY, other);
    setPicked(other);
  };
  return [theme, toggle];
}

/** A colour of `tokens.css` in the current theme, for a canvas. */
export function themeColour(name: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
