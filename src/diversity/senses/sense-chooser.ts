import type { Lexicon } from '../lexicon.ts';
import type { FoundNoun } from '../noun-finder.ts';
import type { Tokens } from '../tokens.ts';
import { Evidence } from './evidence.ts';
import { SenseKernel } from './kernel.ts';
import type { SenseModel } from './sense-model.ts';
import { indexOfHighest } from './softmax.ts';
import { type Discourse, NO_DISCOURSE, Surroundings } from './surroundings.ts';

/** What the choice of senses carries from one part of a text to the next. */
export class SenseMemory {
  discourse: Discourse = NO_DISCOURSE;
  /** By word, the faded sum of the probabilities that its senses had: a text tends to keep to one. */
  leanings = new Map<number, readonly number[]>();

  copy(): SenseMemory {
    return Object.assign(new SenseMemory(), this, { leanings: new Map(this.leanings) });
  }
}

const LEANING_KEPT = 0.7;
const LEANING_WEIGHT = 0.4;

/** Picks each noun's sense from its sentence and the text before. It never looks further ahead, so it can stream. */
export class SenseChooser {
  private readonly kernel: SenseKernel;
  private readonly lexicon: Lexicon;
  private readonly around: Surroundings;
  private readonly evidence: Evidence;

  constructor(model: SenseModel, lexicon: Lexicon) {
    this.kernel = new SenseKernel(model.vocabulary);
    this.kernel.hidden.set(model.judge.hidden);
    this.kernel.output.set(model.judge.output);
    this.lexicon = lexicon;
    this.around = new Surroundings(this.kernel, model.vocabulary, lexicon.inflection);
    this.evidence = new Evidence(this.kernel, lexicon.taxonomy, model);
  }

  /** Sets the pool of each ambiguous noun. */
  choose(tokens: Tokens, nouns: readonly FoundNoun[], memory: SenseMemory): void {
    const { taxonomy } = this.lexicon;
    const ambiguous = nouns.filter(({ word, pool }) => pool && taxonomy.isAmbiguous(word));
    memory.discourse = this.around.walk(tokens, ambiguous, memory.discourse, (noun) => {
      noun.pool = taxonomy.pool(noun.word, this.bestRank(noun.word, memory));
    });
  }

  private bestRank(word: number, { leanings }: SenseMemory): number {
    const scores = this.kernel.judge(this.evidence.gather(word, this.around.ownStem));
    const leaning = leanings.get(word);
    const updated = scores.slice();
    for (let rank = 0; leaning && rank < scores.length; rank++) {
      scores[rank] += LEANING_WEIGHT * leaning[rank];
      updated[rank] += LEANING_KEPT * leaning[rank];
    }
    leanings.set(word, updated);
    return indexOfHighest(scores);
  }
}
