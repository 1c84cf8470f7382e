import { TAGS } from '../language/tags.ts';
import type { Pool, Taxonomy } from '../taxonomy/taxonomy.ts';
import { Coverage } from './coverage.ts';
import type { Scale } from './measures.ts';
import type { Stretch } from './noun-reader.ts';
import { runningEntropy } from './running-entropy.ts';

/** The scores just after one counted noun. */
export interface TimelinePoint {
  /** The number in the text of the noun's first word, from 1. Punctuation is no word, and `don't` is one. */
  readonly word: number;
  /** Its lemma. */
  readonly noun: string;
  /** The `diversity` of all the nouns so far. */
  readonly cumulative: number;
  /** The `diversity` of the last `window` nouns. */
  readonly windowed: number;
  readonly start: number;
  readonly end: number;
}

const IS_WORD = Uint8Array.from(TAGS, ({ upos }) => Number(upos !== 'PUNCT' && upos !== 'SYM'));

export function timelineOf(
  taxonomy: Taxonomy,
  stretches: Iterable<Stretch>,
  { window, expectsEnglish }: Scale,
): TimelinePoint[] {
  const points: { -readonly [Field in keyof TimelinePoint]: TimelinePoint[Field] }[] = [];
  const pools: Pool[] = [];
  const coverage = new Coverage();
  let word = 0;
  let wordEnd = -1;
  for (const { tokens, nouns } of stretches) {
    const { starts, ends, tags } = tokens;
    let token = 0;
    const countWordsBefore = (limit: number): void => {
      for (; token < limit; token++) {
        if (!IS_WORD[tags[token]]) continue;
        if (starts[token] > wordEnd) word++;
        wordEnd = ends[token];
      }
    };
    for (const { first, last, pool } of nouns) {
      if (!pool) continue;
      countWordsBefore(first + 1);
      pools.push(pool);
      points.push({
        word,
        noun: pool.lemma,
        cumulative: Number.NaN,
        windowed: Number.NaN,
        start: starts[first],
        end: ends[last],
      });
    }
    countWordsBefore(tokens.count);
    for (const noun of nouns) coverage.add(noun);
  }
  if (coverage.reason(expectsEnglish) !== null) return [];
  const { cumulative, windowed } = runningEntropy(taxonomy, pools, window);
  points.forEach((point, index) => {
    point.cumulative = cumulative[index];
    point.windowed = windowed[index];
  });
  return points;
}
