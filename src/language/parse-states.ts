import type { TaggedSentence } from './tagged-sentence.ts';

/** The arc-standard transitions: push the next word, or join the two phrases on top of the stack. */
export const SHIFT = 0;
/** The top phrase governs the one below it. */
export const LEFT_ARC = 1;
export const RIGHT_ARC = 2;

/*
 * A state is a record of the phrase on top of its stack, which links to the state that holds the rest.
 * States are never changed, so all the hypotheses of a beam share their past, and a step takes constant time.
 */
export const HEAD = 0;
export const BELOW = 1;
/** The first word that has not been pushed. */
export const NEXT = 2;
export const FIRST_WORD = 3;
/** The outermost dependents of the head on each side, and the ones next to them. */
export const LEFT = 4;
export const INNER_LEFT = 5;
export const RIGHT = 6;
export const INNER_RIGHT = 7;
/** The dependent that introduces the phrase, such as its preposition; and that of the phrase at `RIGHT`. */
export const MARKER = 8;
export const RIGHT_MARKER = 9;
/** A bit for each part of speech among the dependents on that side. */
export const LEFT_CLASSES = 10;
export const RIGHT_CLASSES = 11;
export const SCORE = 12;
export const PREVIOUS = 13;
export const ACTION = 14;
const STATE = 16;

/** The state before the first word, with an empty stack. A state is the offset of its record. */
export const START = 0;

export class ParseStates {
  readonly fields: Int32Array;
  private used = STATE;

  constructor(capacity: number) {
    this.fields = new Int32Array((capacity + 1) * STATE);
    this.fields[START + NEXT] = 1;
  }

  clear(): void {
    this.used = STATE;
  }

  apply(sentence: TaggedSentence, from: number, action: number, score: number): number {
    const { fields } = this;
    const state = this.used;
    this.used += STATE;
    const next = fields[from + NEXT];
    if (action === SHIFT) {
      for (let field = LEFT; field < SCORE; field++) fields[state + field] = 0;
      fields[state + HEAD] = next;
      fields[state + BELOW] = from;
      fields[state + NEXT] = next + 1;
      fields[state + FIRST_WORD] = next;
    } else {
      const below = fields[from + BELOW];
      const governor = action === LEFT_ARC ? from : below;
      for (let field = 0; field < SCORE; field++) fields[state + field] = fields[governor + field];
      fields[state + BELOW] = fields[below + BELOW];
      fields[state + NEXT] = next;
      fields[state + FIRST_WORD] = fields[below + FIRST_WORD];
      if (action === LEFT_ARC) this.attachLeft(sentence, state, fields[below + HEAD]);
      else this.attachRight(sentence, state, from);
    }
    fields[state + SCORE] = score;
    fields[state + PREVIOUS] = from;
    fields[state + ACTION] = action;
    return state;
  }

  /** Writes each word's head, 0 for the root, from a final state. */
  readHeads(final: number, heads: Int32Array): void {
    const { fields } = this;
    heads[fields[final + HEAD]] = 0;
    for (let state = final; state !== START; state = fields[state + PREVIOUS]) {
      if (fields[state + ACTION] === SHIFT) continue;
      const top = fields[state + PREVIOUS];
      const dependent = fields[state + ACTION] === LEFT_ARC ? fields[top + BELOW] : top;
      heads[fields[dependent + HEAD]] = fields[state + HEAD];
    }
  }

  private attachLeft(sentence: TaggedSentence, state: number, word: number): void {
    const { fields } = this;
    fields[state + INNER_LEFT] = fields[state + LEFT];
    fields[state + LEFT] = word;
    fields[state + LEFT_CLASSES] |= 1 << sentence.classes[word];
    if (sentence.isMarker[word]) fields[state + MARKER] = word;
  }

  private attachRight(sentence: TaggedSentence, state: number, phrase: number): void {
    const { fields } = this;
    const word = fields[phrase + HEAD];
    fields[state + INNER_RIGHT] = fields[state + RIGHT];
    fields[state + RIGHT] = word;
    fields[state + RIGHT_MARKER] = fields[phrase + MARKER];
    fields[state + RIGHT_CLASSES] |= 1 << sentence.classes[word];
  }
}
