import type { ConlluDocument } from '../../src/language/conllu.ts';
import { TaggedSentence } from '../../src/language/tagged-sentence.ts';
import { Tagger } from '../../src/language/tagger.ts';
import { buildLexicon } from './build-lexicon.ts';
import type { Tree } from './learn-parser.ts';
import { examplesByFold, learnTagWeights, packTagger } from './learn-tagger.ts';
import { readTaggedText, type TaggedWord } from './tagged-text.ts';
import { readWordNetForms } from './wordnet-forms.ts';

/** Shorter than the final tagger's, as there is one tagger to train per fold. */
const SCHEDULE = { runs: 1, epochs: 8 };

function tagged(tagger: Tagger, gold: TaggedWord[]): TaggedSentence {
  const block = tagger.tagWords(gold.map(({ spelling }) => spelling));
  return new TaggedSentence(gold.length).read(tagger.cache.traits, block, 0, gold.length);
}

/**
 * The treebank's trees, with the tags of a tagger that has not seen them, so that the parser learns
 * to live with the mistakes that it will meet; and with those of the `final` tagger, which has.
 */
export function jackknifedTrees(treebank: ConlluDocument[], final: Tagger, seed: number): Tree[] {
  const wordnet = readWordNetForms();
  const documents = readTaggedText(treebank);
  const folds = examplesByFold(documents, wordnet);
  return folds.flatMap((_, fold) => {
    const isHeldOut = (index: number): boolean => index % folds.length === fold;
    const weights = learnTagWeights(folds.filter((_, other) => other !== fold).flat(), SCHEDULE, seed);
    const lexicon = buildLexicon(
      documents.filter((_, index) => !isHeldOut(index)),
      wordnet,
    );
    const tagger = new Tagger(packTagger({ lexicon, weights }));
    return treebank.flatMap(({ sentences }, index) =>
      isHeldOut(index)
        ? sentences.map(({ words }, number) => ({
            taggings: [tagger, final].map((each) => tagged(each, documents[index].sentences[number])),
            heads: Int32Array.of(0, ...words.map(({ head }) => head + 1)),
            relations: ['', ...words.map(({ relation }) => relation)],
          }))
        : [],
    );
  });
}
