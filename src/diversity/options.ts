import { UsageError } from '../core/errors.ts';
import type { SenseTable } from './senses/sense-table.ts';

export const DEFAULT_WINDOW = 25;

/** How the nouns of a text are found. */
export interface NounOptions {
  /** The text is noun lemmas between spaces, and is not tagged. */
  readonly lemmas?: boolean;
  /** Whether `living things` is one noun. True by default. */
  readonly compounds?: boolean;
  /** Lemmas to leave out altogether. */
  readonly ignore?: readonly string[];
  /** Senses for some lemmas, which override the analyzer's: `{ plant: '00017222-n' }`. */
  readonly senses?: SenseTable;
}

/** How a text is scored. */
export interface DiversityOptions extends NounOptions {
  /** Nouns to a block, for `windowed`. 25 by default. */
  readonly window?: number;
  /** Adds an `explanation` to the result. */
  readonly explain?: boolean;
}

export function checkOptions({ window, ignore, senses }: DiversityOptions): void {
  if (window !== undefined && !(Number.isSafeInteger(window) && window >= 1)) {
    throw new UsageError(`window must be a whole number of nouns, at least 1, not ${window}.`);
  }
  if (
    ignore !== undefined &&
    !(Array.isArray(ignore) && ignore.every((lemma) => typeof lemma === 'string'))
  ) {
    throw new UsageError(`ignore must be a list of lemmas, such as ['thing', 'time'].`);
  }
  if (senses !== undefined && (typeof senses !== 'object' || senses === null)) {
    throw new UsageError(
      `senses here must be a table such as { plant: '00017222-n' }. A method or a file is chosen when the analyzer is made.`,
    );
  }
}
