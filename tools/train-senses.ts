/*
 * Makes weights/senses.bin from WordNet 3.0 and SemCor, on a built tree: `npx tsx tools/train-senses.ts`.
 * Most of the time goes to the word vectors, which `--keep-vectors` takes from the present model instead.
 */
import { writeFileSync } from 'node:fs';
import { shared } from '../checks/harness.ts';
import { packArchive, unpackArchive } from '../src/core/archive.ts';
import { Random } from '../src/core/random.ts';
import { Lexicon } from '../src/diversity/lexicon.ts';
import { NounReader } from '../src/diversity/noun-reader.ts';
import { Evidence } from '../src/diversity/senses/evidence.ts';
import { SenseKernel } from '../src/diversity/senses/kernel.ts';
import { EVIDENCE, SLOTS_PER_SENSE } from '../src/diversity/senses/layout.ts';
import { SENSES_FORMAT, type SenseModel } from '../src/diversity/senses/sense-model.ts';
import { indexOfHighest } from '../src/diversity/senses/softmax.ts';
import { Surroundings } from '../src/diversity/senses/surroundings.ts';
import { readAsset } from '../src/io/package-files.ts';
import { Tagger } from '../src/language/tagger.ts';
import { findString } from '../src/taxonomy/string-index.ts';
import { openWordNet } from '../src/taxonomy/wordnet.ts';
import { exampleReader } from './senses/examples.ts';
import { type Case, fitJudge, judgeCase } from './senses/fit-judge.ts';
import { readGlossary } from './senses/glossary.ts';
import { gatherKnowledge } from './senses/knowledge.ts';
import { readSemcor, splitSemcor } from './senses/semcor.ts';
import { learnUsage } from './senses/usage.ts';
import { trainVocabulary } from './senses/vocabulary.ts';

const SEED = 1;
/** The Brown corpus's genres: press and official, hobbies and religion, essays, scholarship, and fiction in two. */
const FOLDS = ['abch', 'de', 'fg', 'j', 'k', 'lmnpr'];

const { taxonomy, inflection } = openWordNet(readAsset('wordnet.bin'), () => readAsset('glosses.bin'));
const lexicon = new Lexicon(taxonomy, inflection);
const { train } = splitSemcor(readSemcor(shared('data/senses/semcor3.0.tar.gz')));
const glossary = readGlossary(
  train.map(({ text }) => text),
  inflection,
);
const vocabulary = process.argv.includes('--keep-vectors')
  ? unpackArchive<SenseModel>(SENSES_FORMAT, readAsset('senses.bin')).vocabulary
  : trainVocabulary(glossary, new Random(SEED));
if (glossary.stems.some((stem, number) => findString(vocabulary.stems, stem) !== number)) {
  throw new Error('The stems have changed since the vectors were trained. Run it without --keep-vectors.');
}
const kernel = new SenseKernel(vocabulary);
const { knowledge, standing } = gatherKnowledge(glossary, vocabulary, taxonomy, kernel);

const random = new Random(SEED, 1);
const around = new Surroundings(kernel, vocabulary, inflection);
const reader = new NounReader(lexicon, () => new Tagger(readAsset('tagger.bin')), {});
const readExamples = exampleReader(lexicon, reader, around);
const untrained = new Evidence(kernel, taxonomy, {
  knowledge,
  usage: learnUsage([], taxonomy, standing, random),
});
const uses = train.map((text) =>
  readExamples(text, (word) => ({
    slots: kernel.slots.slice(0, untrained.gather(word, around.ownStem) * SLOTS_PER_SENSE),
    context: kernel.context.slice(),
  })),
);

// The judge learns how far to trust each kind of evidence on genres that the rest of the model has not seen.
const cases = FOLDS.flatMap((genres): Case[] => {
  const isHeldOut = train.map(({ name }) => genres.includes(name['br-'.length]));
  const usage = learnUsage(uses.filter((_, index) => !isHeldOut[index]).flat(), taxonomy, standing, random);
  const evidence = new Evidence(kernel, taxonomy, { knowledge, usage });
  const describe = (word: number): Pick<Case, 'rows'> => ({
    rows: kernel.rows.slice(0, evidence.gather(word, around.ownStem) * EVIDENCE),
  });
  return train.filter((_, index) => isHeldOut[index]).flatMap((text) => readExamples(text, describe));
});
const judge = fitJudge(kernel, cases, random);
const right = cases.filter((example) => indexOfHighest(judgeCase(kernel, example)) === example.rank);
console.log(
  `${((100 * right.length) / cases.length).toFixed(2)}% of ${cases.length} ambiguous nouns right, across genres`,
);

const usage = learnUsage(uses.flat(), taxonomy, standing, random);
const model: SenseModel = { vocabulary, knowledge, usage, judge };
writeFileSync('weights/senses.bin', packArchive(SENSES_FORMAT, model));
