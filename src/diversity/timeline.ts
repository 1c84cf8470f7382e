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

/** A timeline as one array for each field, which takes a fraction of the memory of its points. */
export type TimelineColumns = { readonly [Field in keyof TimelinePoint]: ArrayLike<TimelinePoint[Field]> };

export function* pointsOf({
  word,
  noun,
  cumulative,
  windowed,
  start,
  end,
}: TimelineColumns): Generator<TimelinePoint> {
  for (let at = 0; at < word.length; at++) {
    yield {
      word: word[at],
      noun: noun[at],
      cumulative: cumulative[at],
      windowed: windowed[at],
      start: start[at],
      end: end[at],
    };
  }
}

const NO_TIMELINE: TimelineColumns = { word: [], noun: [], cumulative: [], windowed: [], start: [], end: [] };

const IS_WORD = Uint8Array.from(TAGS, ({ upos }) => Number(upos !== 'PUNCT' && upos !== 'SYM'));

export function timelineOf(
  taxonomy: Taxonomy,
  stretches: Iterable<Stretch>,
  { window, expectsEnglish }: Scale,
): TimelineColumns {
  const places: Record<'word' | 'start' | 'end', number[]> = { word: [], start: [], end: [] };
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
      places.word.push(word);
      places.start.push(starts[first]);
      places.end.push(ends[last]);
    }
    countWordsBefore(tokens.count);
    for (const noun of nouns) coverage.add(noun);
  }
  if (coverage.reason(expectsEnglish) !== null) return NO_TIMELINE;
  return { ...places, noun: pools.map(({ lemma }) => lemma), ...runningEntropy(taxonomy, pools, window) };
}
