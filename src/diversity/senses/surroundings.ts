import { mix } from '../../core/random.ts';
import { sentenceEnd } from '../../language/token-block.ts';
import type { Inflection } from '../../taxonomy/inflection.ts';
import { findString, NOT_FOUND } from '../../taxonomy/string-index.ts';
import type { FoundNoun } from '../noun-finder.ts';
import type { Tokens } from '../tokens.ts';
import type { SenseKernel } from './kernel.ts';
import {
  BACKGROUND_AT,
  CONTEXT_AT,
  CUES,
  DIMENSIONS,
  IN_DISCOURSE,
  IN_SENTENCE,
  LATEST_AT,
  SENTENCE_AT,
  TOPIC_AT,
} from './layout.ts';
import { stemOf, VECTOR_STEP, type Vocabulary } from './sense-model.ts';

/** What a text has said before the current sentence. */
export interface Discourse {
  /** Two sums of its sentences' vectors, in which the older ones fade slowly and quickly. */
  readonly topic: Float32Array;
  readonly latest: Float32Array;
  /** Its latest stems, the oldest first. */
  readonly stems: readonly number[];
}

export const NO_DISCOURSE: Discourse = {
  topic: new Float32Array(DIMENSIONS),
  latest: new Float32Array(DIMENSIONS),
  stems: [],
};

const STEMS_REMEMBERED = 400;
/** What is left after one more sentence. */
const TOPIC_KEPT = 0.97;
const LATEST_KEPT = 0.5;
/** By distance from the noun, in tokens. */
const NEARNESS = [1, 0.65, 0.42, 0.27, 0.18];
const BEYOND_SENTENCE = -1;
/** Added to a stem's number where it is noted, so that neither it nor `NOT_FOUND` is 0. */
const NOTED = 2;

/** How much the sentence and the discourse count in a noun's context, where its next word counts 1. */
const SENTENCE_WEIGHT = 0.8;
const TOPIC_WEIGHT = 0.4;
const LATEST_WEIGHT = 1.2;

/** Walks through a text's sentences, and describes to the kernel what lies around each noun. */
export class Surroundings {
  /** The stem of the noun itself, which says nothing of its sense; or `NOT_FOUND`. */
  ownStem = NOT_FOUND;

  private readonly vocabulary: Vocabulary;
  private readonly inflection: Inflection;
  private readonly kernel: SenseKernel;
  private sentenceScale = 0;
  private recentStems: number[] = [];
  private nearStems: number[] = [];
  /** Of the current sentence's tokens, which start at `first`. */
  private stems: number[] = [];
  private first = 0;

  constructor(kernel: SenseKernel, vocabulary: Vocabulary, inflection: Inflection) {
    this.vocabulary = vocabulary;
    this.inflection = inflection;
    this.kernel = kernel;
  }

  /** Calls `visit` with each of the nouns in focus, and returns the discourse after these tokens. */
  walk(
    tokens: Tokens,
    nouns: readonly FoundNoun[],
    before: Discourse,
    visit: (noun: FoundNoun) => void,
  ): Discourse {
    this.kernel.topic.set(before.topic);
    this.kernel.latest.set(before.latest);
    this.recentStems = [...before.stems];
    for (const stem of before.stems) this.kernel.occurrences[stem] += IN_DISCOURSE;
    for (let first = 0, end = 0, next = 0; first < tokens.count; first = end) {
      end = sentenceEnd(tokens, first);
      this.enterSentence(tokens, first, end);
      for (; next < nouns.length && nouns[next].last < end; next++) {
        this.focus(tokens, nouns[next]);
        visit(nouns[next]);
      }
      this.leaveSentence();
    }
    for (const stem of this.recentStems) this.kernel.occurrences[stem] = 0;
    return { topic: this.kernel.topic.slice(), latest: this.kernel.latest.slice(), stems: this.recentStems };
  }

  private stemAt({ forms, words }: Tokens, token: number): number {
    const slot = words[token];
    if (forms.stems[slot] === 0) {
      const { stems } = this.vocabulary;
      const stem = stemOf(
        forms.spelling(slot).key,
        this.inflection,
        (word) => findString(stems, word) !== NOT_FOUND,
      );
      forms.stems[slot] = NOTED + (stem === undefined ? NOT_FOUND : findString(stems, stem));
    }
    return forms.stems[slot] - NOTED;
  }

  private addStem(vector: number, stem: number, factor: number): void {
    this.kernel.run.addStem(vector, stem, factor * this.vocabulary.weights[stem] * VECTOR_STEP);
  }

  private enterSentence(tokens: Tokens, first: number, end: number): void {
    const { kernel } = this;
    this.first = first;
    this.stems = [];
    kernel.run.blend(SENTENCE_AT, 0, SENTENCE_AT, 0);
    let weight = 0;
    for (let token = first; token < end; token++) {
      const stem = this.stemAt(tokens, token);
      this.stems.push(stem);
      if (stem === NOT_FOUND) continue;
      kernel.occurrences[stem]++;
      this.addStem(SENTENCE_AT, stem, 1);
      weight += this.vocabulary.weights[stem];
    }
    // The constants keep a word or two from speaking as loudly as a full sentence or discourse.
    const brevity = 1 / Math.sqrt(weight + 2);
    this.sentenceScale = SENTENCE_WEIGHT * brevity;
    kernel.run.blend(BACKGROUND_AT, 0, SENTENCE_AT, this.sentenceScale);
    kernel.run.blend(BACKGROUND_AT, 1, TOPIC_AT, TOPIC_WEIGHT / (kernel.lengthOf(TOPIC_AT) + 3));
    // The less a sentence says itself, the more it leans on those just before.
    kernel.run.blend(
      BACKGROUND_AT,
      1,
      LATEST_AT,
      (LATEST_WEIGHT * brevity) / (kernel.lengthOf(LATEST_AT) + 1),
    );
  }

  private leaveSentence(): void {
    const { kernel, recentStems } = this;
    kernel.run.blend(TOPIC_AT, TOPIC_KEPT, SENTENCE_AT, 1);
    kernel.run.blend(LATEST_AT, LATEST_KEPT, SENTENCE_AT, 1);
    for (const stem of this.stems) {
      if (stem === NOT_FOUND) continue;
      kernel.occurrences[stem] += IN_DISCOURSE - 1;
      recentStems.push(stem);
    }
    for (const stem of recentStems.splice(0, recentStems.length - STEMS_REMEMBERED))
      kernel.occurrences[stem] -= IN_DISCOURSE;
  }

  private focus(tokens: Tokens, noun: FoundNoun): void {
    const { stems } = this;
    const { nearness } = this.kernel;
    const first = noun.first - this.first;
    const last = noun.last - this.first;
    const own = stems[last];
    this.ownStem = own;
    this.kernel.run.blend(CONTEXT_AT, 0, BACKGROUND_AT, 1);
    if (own !== NOT_FOUND)
      this.addStem(CONTEXT_AT, own, -this.sentenceScale * (this.kernel.occurrences[own] & IN_SENTENCE));
    for (const stem of this.nearStems) nearness[stem] = 0;
    this.nearStems = [];
    const notice = (stem: number, distance: number): number => {
      if (stem === NOT_FOUND || stem === own) return NOT_FOUND;
      this.addStem(CONTEXT_AT, stem, NEARNESS[distance]);
      nearness[stem] = NEARNESS[distance];
      this.nearStems.push(stem);
      return stem;
    };
    // From far to near, so that what is left in each variable is the nearest.
    let stemBefore = NOT_FOUND;
    let stemAfter = NOT_FOUND;
    for (let distance = NEARNESS.length - 1; distance >= 0; distance--) {
      const left = first > distance ? notice(stems[first - 1 - distance], distance) : NOT_FOUND;
      const right =
        last + 1 + distance < stems.length ? notice(stems[last + 1 + distance], distance) : NOT_FOUND;
      if (left !== NOT_FOUND) stemBefore = left;
      if (right !== NOT_FOUND) stemAfter = right;
    }
    this.readCues(tokens, noun, stemBefore, stemAfter);
  }

  private readCues(tokens: Tokens, { first, last }: FoundNoun, stemBefore: number, stemAfter: number): void {
    const inside = (token: number): boolean => token >= this.first && token < this.first + this.stems.length;
    const word = (token: number): number =>
      inside(token) ? tokens.forms.hash(tokens.words[token]) : BEYOND_SENTENCE;
    const tag = (token: number): number => (inside(token) ? tokens.tags[token] : BEYOND_SENTENCE);
    const left = word(first - 1);
    const right = word(last + 1);
    const cues = [
      0,
      left,
      right,
      stemBefore,
      stemAfter,
      tag(last),
      tag(first - 1),
      tag(last + 1),
      mix(left) + word(first - 2),
      mix(right) + word(last + 2),
      mix(left) + right,
    ];
    for (let cue = 0; cue < CUES; cue++) this.kernel.cues[cue] = mix(mix(cues[cue] | 0) + cue);
  }
}
