import { UsageError } from '../core/errors.ts';
import { MAX_CHUNK } from '../language/layout.ts';
import { Tally } from './measures.ts';
import type { Diversity, TextScorer } from './scorer.ts';
import { SenseMemory } from './senses/sense-chooser.ts';

/** The tokeniser looks no further ahead, or back along a line, to decide where a word or a sentence ends. */
const REACH = MAX_CHUNK + 1;
const SETTLE_EVERY = 2 * REACH;

/** Any but one inside a hyphenated word, which the tokeniser does not see. */
const LINE_BREAK = /[\f\u0085\u2028\u2029]|\r(?!\n)|\n(?<!\p{L}[-\u00ad]\r?\n(?=\p{L}))/gu;

/** How far into its line a position lies, up to `REACH`. */
function columnAt(text: string, position: number): number {
  const from = Math.max(0, position - REACH);
  const breaks = [...text.slice(from, position + 1).matchAll(LINE_BREAK)];
  return position - from - (breaks.at(-1)?.index ?? -1) - 1;
}

/**
 * Scores a text that arrives in pieces, such as a chatbot's reply. However the text is cut, the result is that
 * of `diversity` on all of it. Final sentences are counted and dropped; only the last few are read again.
 */
export class DiversityStream {
  private readonly scorer: TextScorer;
  private readonly tally: Tally;
  private readonly memory = new SenseMemory();
  private pending = '';
  private settleAt = SETTLE_EVERY;

  constructor(scorer: TextScorer) {
    this.scorer = scorer;
    this.tally = new Tally(scorer.scale);
  }

  /** Adds to the end of the text. A piece may end anywhere, even inside a word. */
  push(piece: string): void {
    if (typeof piece !== 'string') throw new UsageError('a stream takes strings. Decode bytes first.');
    this.pending += piece;
    if (this.pending.length >= this.settleAt) this.settle();
  }

  /** The scores if the text ended here. More can be pushed afterwards. */
  measures(): Diversity {
    const { scorer } = this;
    return scorer.result(scorer.tally(this.pending, this.tally.copy(), { memory: this.memory.copy() }));
  }

  private settle(): void {
    const { scorer, memory, pending } = this;
    const until = scorer.reader.lastSentenceStart(pending, scorer.options, pending.length - REACH);
    if (until > 0) {
      scorer.tally(pending, this.tally, { memory, until });
      // A line's length tells a heading from wrapped text, so spaces stand in for the part that is dropped.
      this.pending = ' '.repeat(columnAt(pending, until)) + pending.slice(until);
    }
    // Growing in proportion keeps the work linear when little could be settled.
    this.settleAt = Math.max(SETTLE_EVERY, 1.5 * this.pending.length);
  }
}
