import type { FoundNoun } from './noun-finder.ts';

const NO_NOUNS = 'no countable noun';
const LOW_COVERAGE = 'low coverage: most nouns are unknown, as in code or another language';
const NOUNS_TO_JUDGE = 20;

/** Counts a text's nouns, to tell whether it can be scored. */
export class Coverage {
  found = 0;
  known = 0;

  add({ pool }: FoundNoun): void {
    this.found++;
    if (pool) this.known++;
  }

  copy(): Coverage {
    return Object.assign(new Coverage(), this);
  }

  /** Why the text gets no score, if it gets none. Only what should be English is held to a coverage. */
  reason(expectsEnglish: boolean): string | null {
    const { found, known } = this;
    if (expectsEnglish && found >= NOUNS_TO_JUDGE && known < found / 2) return LOW_COVERAGE;
    return known === 0 ? NO_NOUNS : null;
  }
}
