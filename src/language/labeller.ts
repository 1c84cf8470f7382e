import { MAX_SENTENCE } from './layout.ts';
import { ROLES, score, type Weights } from './linear-model.ts';
import { PARTS_OF_SPEECH } from './sentence.ts';
import { distanceOf, type TaggedSentence } from './tagged-sentence.ts';

/** The relation of the root, which has this index in every model. */
export const ROOT = 0;

/** The index into a labeller's `choices` for a word of this class on this side of its head. */
export function situationOf(sentence: TaggedSentence, heads: Int32Array, word: number): number {
  return 2 * sentence.classes[word] + Number(word > heads[word]);
}

const AUXILIARY = PARTS_OF_SPEECH.indexOf('AUX') + 1;

const column = (): Int32Array => new Int32Array(MAX_SENTENCE + 1);

/** Names the arcs of a finished tree, from the root down, so that each choice sees the whole tree. */
export class Labeller {
  readonly relations = column();
  readonly features = new Int32Array(36);
  private readonly weights: Weights;
  /** Per situation, the relations that the treebank has in it. */
  private readonly choices: readonly (readonly number[])[];
  private readonly firstChild = column();
  private readonly lastChild = column();
  private readonly nextSibling = column();
  private readonly marker = column();
  /** Per word, a bit for each part of speech among its dependents on the left, and on the right. */
  private readonly leftClasses = column();
  private readonly rightClasses = column();
  private readonly auxiliary = column();
  private readonly queue = column();

  constructor(weights: Weights, choices: readonly (readonly number[])[]) {
    this.weights = weights;
    this.choices = choices;
  }

  /** Fills `relations`. Training listens in through `onChoice`, which finds the word's `features` in place. */
  label(sentence: TaggedSentence, heads: Int32Array, onChoice?: (word: number) => void): void {
    const { relations, queue, firstChild, nextSibling } = this;
    this.link(sentence, heads);
    queue[0] = firstChild[0];
    relations[queue[0]] = ROOT;
    for (let done = 0, queued = 1; done < queued; done++) {
      let previous = 0;
      let given = 0;
      for (let word = firstChild[queue[done]]; word !== 0; word = nextSibling[word]) {
        const choices = this.choices[situationOf(sentence, heads, word)];
        relations[word] = choices[0];
        if (choices.length > 1) {
          this.describe(sentence, word, queue[done], previous, given);
          relations[word] = this.choose(choices);
          onChoice?.(word);
        }
        // Relations are numbered by frequency, and the commonest are those that a head has only one of.
        if (relations[word] < 8) given |= 1 << relations[word];
        previous = word;
        queue[queued++] = word;
      }
    }
  }

  private choose(choices: readonly number[]): number {
    let best = choices[0];
    let bestScore = -Infinity;
    for (const relation of choices) {
      const total = score(this.weights, this.features, relation);
      if (total > bestScore) {
        best = relation;
        bestScore = total;
      }
    }
    return best;
  }

  private link(sentence: TaggedSentence, heads: Int32Array): void {
    const { firstChild, lastChild, nextSibling, marker, leftClasses, rightClasses, auxiliary } = this;
    for (const values of [firstChild, lastChild, marker, leftClasses, rightClasses, auxiliary]) {
      values.fill(0, 0, sentence.length + 1);
    }
    for (let word = sentence.length; word > 0; word--) {
      const head = heads[word];
      nextSibling[word] = firstChild[head];
      firstChild[head] = word;
      lastChild[head] ||= word;
      (word < head ? leftClasses : rightClasses)[head] |= 1 << sentence.classes[word];
      if (word < head && sentence.isMarker[word]) marker[head] = word;
      if (sentence.classes[word] === AUXILIARY) auxiliary[head] ||= word;
    }
  }

  private describe(
    sentence: TaggedSentence,
    word: number,
    head: number,
    previous: number,
    given: number,
  ): void {
    const { words, tags, classes, kinds, categories } = sentence;
    const { features, relations } = this;
    const following = this.nextSibling[word];
    const side = Math.imul(word < head ? 1 : 2, ROLES[0]);
    const ownWord = Math.imul(words[word], ROLES[1]) + side;
    const ownTag = Math.imul(tags[word], ROLES[2]) + side;
    const ownClass = Math.imul(classes[word], ROLES[3]) + side;
    const ownCategory = Math.imul(categories[word], ROLES[4]);
    const headWord = Math.imul(words[head], ROLES[5]);
    const headTag = Math.imul(tags[head], ROLES[6]);
    const headClass = Math.imul(classes[head], ROLES[7]);
    const marker = Math.imul(words[this.marker[word]], ROLES[8]);
    const lefts = Math.imul(this.leftClasses[word] + 1, ROLES[9]);
    const headAuxiliary = Math.imul(words[this.auxiliary[head]], ROLES[10]);
    const followingTag = Math.imul(tags[following], ROLES[11]);
    const previousRelation = Math.imul(previous === 0 ? -1 : relations[previous] + 1, ROLES[12]);
    const distance = Math.imul(distanceOf(Math.abs(word - head)), ROLES[13]);
    const headRelation = Math.imul(relations[head] + 1, ROLES[14]);
    const pair = ownClass + headClass;

    let count = 0;
    features[count++] = ownWord;
    features[count++] = ownTag;
    features[count++] = ownTag + headTag;
    features[count++] = ownWord + headClass;
    features[count++] = ownWord + headWord;
    features[count++] = ownClass + headWord;
    features[count++] = headClass + side + Math.imul(kinds[word], ROLES[15]);
    features[count++] = ownClass + Math.imul(kinds[head], ROLES[16]);
    features[count++] = pair + ownCategory + marker;
    features[count++] = pair + ownCategory + Math.imul(categories[head], ROLES[17]);
    features[count++] = pair + distance;
    features[count++] = pair + headRelation;
    features[count++] = marker + ownTag;
    features[count++] = marker + headTag + ownClass;
    features[count++] = marker + headWord + ownClass;
    features[count++] = marker + ownWord;
    features[count++] = lefts + ownTag;
    features[count++] = lefts + pair;
    features[count++] = lefts + headWord + side;
    features[count++] = ownClass + Math.imul(this.rightClasses[word] + 1, ROLES[18]);
    features[count++] = pair + Math.imul(this.leftClasses[head] + 1, ROLES[19]);
    features[count++] = pair + Math.imul(this.rightClasses[head] + 1, ROLES[20]);
    features[count++] = pair + Math.imul(words[this.firstChild[word]], ROLES[21]);
    features[count++] = ownClass + Math.imul(words[this.lastChild[word]], ROLES[22]);
    features[count++] = ownTag + Math.imul(words[this.auxiliary[word]], ROLES[23]);
    features[count++] = headAuxiliary + headTag + ownClass;
    features[count++] = pair + followingTag;
    features[count++] = headWord + ownClass + Math.imul(classes[following], ROLES[24]);
    features[count++] = ownClass + Math.imul(words[following], ROLES[25]);
    features[count++] = ownWord + Math.imul(classes[this.lastChild[head]], ROLES[26]);
    features[count++] = pair + previousRelation;
    features[count++] = pair + Math.imul(given + 1, ROLES[27]);
    features[count++] = ownTag + Math.imul(tags[word - 1], ROLES[28]);
    features[count++] = ownTag + Math.imul(tags[word + 1], ROLES[29]);
    features[count++] = pair + Math.imul(words[this.marker[head]], ROLES[30]);
    features[count++] =
      pair + Math.imul(sentence.between(Math.min(word, head), Math.max(word, head)), ROLES[31]);
  }
}
