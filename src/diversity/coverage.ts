import type { FoundNoun } from './noun-finder.ts';

const NO_NOUNS = 'no countable noun';
const LOW_COVERAGE = 'low coverage: most nouns are unknown, as in code or another language';
const SOURCE_CODE = 'low coverage of English: most nouns are identifiers in source code, or unknown';
const NOUNS_TO_JUDGE = 20;

/** Counts a text's nouns, to tell whether it can be scored. */
export class Coverage {
  found = 0;
  known = 0;
  private knownInCode = 0;

  add({ pool, isInCode }: FoundNoun): void {
    this.found++;
    if (!pool) return;
    this.known++;
    if (isInCode) this.knownInCode++;
  }

  copy(): Coverage {
    return Object.assign(new Coverage(), this);
  }

  /** Why the text gets no score, if it gets none. Only what should be English is held to a coverage. */
  reason(expectsEnglish: boolean): string | null {
    const { found, known } = this;
    if (expectsEnglish && found >= NOUNS_TO_JUDGE) {
      if (known < found / 2) return LOW_COVERAGE;
      if (known - this.knownInCode < found / 2) return SOURCE_CODE;
    }
    return known === 0 ? NO_NOUNS : null;
  }
}
