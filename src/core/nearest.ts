import { distance } from 'fastest-levenshtein';

const SUGGESTIONS = 3;
const LONGEST_COMPARED = 200;

/** The names that someone who typed `typed` most likely meant, best first. */
function nearestNames(typed: string, names: Iterable<string>): string[] {
  const wanted = typed.slice(0, LONGEST_COMPARED).toLowerCase();
  const best: { name: string; cost: number }[] = [];
  for (const name of names) {
    const lower = name.slice(0, LONGEST_COMPARED).toLowerCase();
    // A name that contains what was typed, as a long IRI contains its last part, is nearer than any misspelling.
    const cost = lower.includes(wanted) ? 1 - wanted.length / lower.length : distance(wanted, lower);
    if (best.length === SUGGESTIONS && cost >= best[SUGGESTIONS - 1].cost) continue;
    best.push({ name, cost });
    best.sort((a, b) => a.cost - b.cost).splice(SUGGESTIONS);
  }
  return best.map(({ name }) => name);
}

/** `unknown entity "Dimitr". Nearest: "Dimitar", "Dimo".` */
export function unknownName(what: string, typed: string, names: Iterable<string>): string {
  const nearest = nearestNames(typed, names).map((name) => JSON.stringify(name));
  return `unknown ${what} ${JSON.stringify(typed)}.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}.` : ''}`;
}
