import { MAX_SENTENCE } from './layout.ts';
import { shiftOf, type Weights } from './linear-model.ts';
import { BELOW, LEFT_ARC, NEXT, ParseStates, RIGHT_ARC, SCORE, SHIFT, START } from './parse-states.ts';
import { describeState, STATE_FEATURES } from './state-features.ts';
import type { TaggedSentence } from './tagged-sentence.ts';

/** Finds a sentence's tree by keeping the best few sequences of transitions, in time linear in its length. */
export class Beam {
  readonly states: ParseStates;
  /** The hypotheses, best first. */
  readonly hypotheses: Int32Array;
  size = 0;
  private readonly weights: Weights;
  /** A hypothesis that trails the best by more than this is dropped, so that easy passages cost less. */
  private readonly slack: number;
  private readonly features = new Int32Array(STATE_FEATURES);
  /** The best continuations so far: each is a state plus an action, with its score. */
  private readonly moves: Int32Array;
  private readonly scores: Int32Array;
  private moveCount = 0;

  constructor(weights: Weights, width: number, slack: number) {
    this.weights = weights;
    this.slack = slack;
    // Training keeps the right sequence beside the beam's own.
    this.states = new ParseStates(2 * MAX_SENTENCE * (width + 1));
    this.hypotheses = new Int32Array(width);
    this.moves = new Int32Array(width);
    this.scores = new Int32Array(width);
  }

  /** Writes each word's head, 0 for the root. */
  parse(sentence: TaggedSentence, heads: Int32Array): void {
    this.start();
    for (let step = 1; step < 2 * sentence.length; step++) this.advance(sentence);
    this.states.readHeads(this.hypotheses[0], heads);
  }

  start(): void {
    this.states.clear();
    this.hypotheses[0] = START;
    this.size = 1;
  }

  advance(sentence: TaggedSentence): void {
    const { hypotheses, moves, scores } = this;
    this.moveCount = 0;
    for (let rank = 0; rank < this.size; rank++) this.expand(sentence, hypotheses[rank]);
    let size = 0;
    for (; size < this.moveCount && scores[0] - scores[size] <= this.slack; size++) {
      hypotheses[size] = this.states.apply(sentence, moves[size] & ~3, moves[size] & 3, scores[size]);
    }
    this.size = size;
  }

  private expand(sentence: TaggedSentence, state: number): void {
    const { features, weights } = this;
    const { fields } = this.states;
    const past = fields[state + SCORE];
    if (fields[state + BELOW] === START) {
      this.offer(state + SHIFT, past);
      return;
    }
    describeState(sentence, fields, state, features);
    const shift = shiftOf(weights);
    let pushing = past;
    let joiningLeft = past;
    let joiningRight = past;
    for (let index = 0; index < STATE_FEATURES; index++) {
      const place = features[index] >>> shift;
      pushing += weights[place + SHIFT];
      joiningLeft += weights[place + LEFT_ARC];
      joiningRight += weights[place + RIGHT_ARC];
    }
    if (fields[state + NEXT] <= sentence.length) this.offer(state + SHIFT, pushing);
    this.offer(state + LEFT_ARC, joiningLeft);
    this.offer(state + RIGHT_ARC, joiningRight);
  }

  protected offer(move: number, score: number): void {
    const { moves, scores } = this;
    if (this.moveCount < moves.length) this.moveCount++;
    else if (score <= scores[moves.length - 1]) return;
    let rank = this.moveCount - 1;
    for (; rank > 0 && scores[rank - 1] < score; rank--) {
      moves[rank] = moves[rank - 1];
      scores[rank] = scores[rank - 1];
    }
    moves[rank] = move;
    scores[rank] = score;
  }
}
