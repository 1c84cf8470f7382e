import { NO_HEAD, type Word } from '../../language/sentence.ts';

/** Whether the token at `place` is a hyphen or slash inside a word. */
function joins(words: readonly Word[], place: number): boolean {
  const [left, mark, right] = [words[place - 1], words[place], words[place + 1]];
  if (!left || !right || left.upos === 'PUNCT' || right.upos === 'PUNCT') return false;
  const touches = left.end === mark.start && mark.end === right.start;
  return (
    mark.xpos === 'HYPH' || (touches && (mark.text === '-' || (mark.text === '/' && left.upos === 'NUM')))
  );
}

function depthOf(words: readonly Word[], place: number): number {
  let depth = 0;
  // The bound is for trees from a file, which may hold a cycle.
  for (let above = words[place].head; above !== NO_HEAD && depth < words.length; above = words[above].head)
    depth++;
  return depth;
}

/** The parts as one word, which takes the place in the tree of the part nearest to the root. */
function merge(words: readonly Word[], from: number, to: number): Word {
  const parts = words.slice(from, to + 1);
  const depths = parts.map(({ upos }, offset) =>
    upos === 'PUNCT' ? words.length + 1 : depthOf(words, from + offset),
  );
  const top = parts[depths.indexOf(Math.min(...depths))];
  const join = (spelling: (part: Word) => string): string =>
    parts
      .map((part, offset) => (offset > 0 && part.start > parts[offset - 1].end ? ' ' : '') + spelling(part))
      .join('');
  return {
    ...top,
    text: join(({ text }) => text),
    lemma: join((part) => (part === top ? part.lemma : part.text)),
    start: words[from].start,
    end: words[to].end,
  };
}

/** The treebank splits `Jean-Luc` and `sons-in-law`. Joined again, no phrase can end in the middle of one. */
export function joinHyphenated(words: readonly Word[]): readonly Word[] {
  if (!words.some(({ text, xpos }) => xpos === 'HYPH' || text === '-' || text === '/')) return words;
  const joined: Word[] = [];
  /** Per token, the index of its word in `joined`. */
  const places: number[] = [];
  for (let from = 0; from < words.length; ) {
    let to = from;
    while (to + 2 < words.length && joins(words, to + 1)) to += 2;
    for (let token = from; token <= to; token++) places.push(joined.length);
    joined.push(to === from ? words[from] : merge(words, from, to));
    from = to + 1;
  }
  return joined.map((word) => ({ ...word, head: word.head === NO_HEAD ? NO_HEAD : places[word.head] }));
}
