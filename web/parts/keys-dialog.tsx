import type { JSX } from 'preact';
import { Dialog } from './dialog.tsx';

const KEYS: [where: string, keys: string[], effect: string][] = [
  ['Anywhere', ['Tab'], 'Move to the next control'],
  ['In the text', ['Alt ↓', 'Alt ↑'], 'Choose the next or previous noun'],
  ['On the timeline', ['←', '→', 'PgUp', 'PgDn'], 'Move through the nouns'],
  ['In a list', ['↑', '↓', 'Home', 'End'], 'Choose a fact, a rule or a sense'],
  ['On the threshold', ['←', '→'], 'Keep more, or prune more'],
  ['In a question', ['Enter'], 'Ask'],
  ['In a dialog', ['Esc'], 'Close it'],
];

export function KeysDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {() => (
        <table class="keys">
          <tbody>
            {KEYS.map(([where, keys, effect]) => (
              <tr key={where}>
                <th scope="row">{where}</th>
                <td>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </td>
                <td>{effect}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}
