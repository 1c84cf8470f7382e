import { packArchive } from '../../src/core/archive.ts';
import { Random } from '../../src/core/random.ts';
import { Kernel } from '../../src/language/kernel.ts';
import { TAG_WEIGHT_BITS } from '../../src/language/layout.ts';
import { keyOf, Lexicon } from '../../src/language/lexicon.ts';
import { score } from '../../src/language/linear-model.ts';
import { recase } from '../../src/language/respell.ts';
import { TAGGER_FORMAT, type TaggerData } from '../../src/language/tagger.ts';
import { isCommonNoun } from '../../src/language/tags.ts';
import { WordCache } from '../../src/language/word-cache.ts';
import { describeWord, type WordTraits } from '../../src/language/word-traits.ts';
import { buildLexicon } from './build-lexicon.ts';
import { Perceptron, type Schedule } from './perceptron.ts';
import type { TaggedDocument, TaggedWord } from './tagged-text.ts';
import type { FormSenses } from './wordnet-forms.ts';

const FOLDS = 8;
/** The right tag has to win by this much, and by more where a noun is at stake. */
const MARGIN = 40;
const NEAR_MARGIN = 10;
const NOUN_WEIGHT = 1.5;
/** The share of the partly tagged text that an epoch sees. */
const PARTLY_TAGGED_SHARE = 0.35;

export interface Example {
  readonly source: TaggedDocument['source'];
  readonly gold: TaggedWord[];
  readonly words: Int32Array;
  readonly traits: WordTraits[];
  readonly kernel: Kernel;
}

const withOwnFeatures = (traits: WordTraits): WordTraits => ({
  ...traits,
  features: traits.features.slice(),
});

/**
 * Describes each document with a lexicon made from the other documents. With its own words in the lexicon
 * the right tag would always be listed, and the model would trust the lexicon more than new text allows.
 */
export function examplesByFold(documents: TaggedDocument[], wordnet: Map<string, FormSenses>): Example[][] {
  const namePairs = [...wordnet.keys()].filter((key) => key.includes(' '));
  return Array.from({ length: FOLDS }, (_, fold) => {
    const own = documents.filter((_, index) => index % FOLDS === fold);
    const others = documents.filter((_, index) => index % FOLDS !== fold);
    const keys = new Set(
      own.flatMap(({ sentences }) => sentences.flat().map((word) => keyOf(word.spelling.toLowerCase()))),
    );
    const lexicon = new Lexicon(buildLexicon(others, wordnet, [...namePairs, ...keys]));
    const kernel = new Kernel(() => 0);
    const cache = new WordCache(lexicon, kernel);
    const traitsOfSlot: WordTraits[] = [];
    return own.flatMap(({ source, sentences }) =>
      sentences.map((gold) => {
        const words = Int32Array.from(gold, (word) => cache.slotOf(word.spelling));
        recase(cache, words, 0, words.length);
        const traits = Array.from(words, (slot) => {
          traitsOfSlot[slot] ??= withOwnFeatures(describeWord(cache.spelling(slot), lexicon));
          return traitsOfSlot[slot];
        });
        return { source, gold, words, traits, kernel };
      }),
    );
  });
}

/** Returns the best candidate, and corrects the weights unless a right one leads the wrong ones by the margin. */
function learnChoice(
  learner: Perceptron,
  candidates: number[],
  rightTags: readonly number[],
  evidence: Int32Array[],
  margin: number,
): number {
  let [right, rightScore, wrong, wrongScore] = [-1, -Infinity, -1, -Infinity];
  for (const tag of candidates) {
    let total = 0;
    for (const features of evidence) total += score(learner.weights, features, tag);
    if (rightTags.includes(tag)) {
      if (total > rightScore) [right, rightScore] = [tag, total];
    } else if (total > wrongScore) [wrong, wrongScore] = [tag, total];
  }
  const needed = isCommonNoun(right) === isCommonNoun(wrong) ? margin : NOUN_WEIGHT * margin;
  if (right >= 0 && wrong >= 0 && rightScore < wrongScore + needed) {
    for (const features of evidence) {
      learner.update(features, right, 1);
      learner.update(features, wrong, -1);
    }
  }
  return rightScore >= wrongScore ? right : wrong;
}

/** The near features are also trained to do without the wide ones, since the tagger often stops at them. */
function learnSentence(learner: Perceptron, { gold, words, traits, kernel }: Example): void {
  const { run, near, wide } = kernel;
  kernel.putSentence(words);
  for (let token = 0; token < words.length; token++) {
    const { candidates, features } = traits[token];
    let chosen = candidates[0];
    if (candidates.length > 1) {
      run.describeNear(token);
      run.describeWide(token);
      chosen = learnChoice(learner, candidates, gold[token].tags, [features, near, wide], MARGIN);
      if (gold[token].tags.length > 0)
        learnChoice(learner, candidates, gold[token].tags, [features, near], NEAR_MARGIN);
    }
    kernel.block.tags[token] = chosen;
  }
  learner.nextExample();
}

/** The first epoch sees the treebank alone, since the other texts leave the choice among their tags to the model. */
export function learnTagWeights(examples: Example[], schedule: Schedule, seed: number): Int8Array {
  const learner = new Perceptron(TAG_WEIGHT_BITS);
  const random = new Random(seed);
  return learner.train(schedule, (epoch) => {
    const chosen = examples.filter(
      ({ source }) => source === 'treebank' || (epoch > 0 && random.next() < PARTLY_TAGGED_SHARE),
    );
    for (const example of random.shuffle(chosen)) learnSentence(learner, example);
  });
}

export function packTagger(data: TaggerData): Uint8Array {
  return packArchive(TAGGER_FORMAT, data);
}
