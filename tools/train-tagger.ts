// Trains weights/tagger.bin on the English Web Treebank, SemCor and WordNet: npx tsx tools/train-tagger.ts
import { writeFileSync } from 'node:fs';
import { Tagger } from '../src/language/tagger.ts';
import { formatFigures, measureTagging } from './language/accuracy.ts';
import { buildLexicon } from './language/build-lexicon.ts';
import { examplesByFold, learnTagWeights, packTagger } from './language/learn-tagger.ts';
import { readTaggedText } from './language/tagged-text.ts';
import { readTreebank } from './language/treebank.ts';
import { readWordNetForms } from './language/wordnet-forms.ts';

const SEED = 1;
const SCHEDULE = { runs: 3, epochs: 10 };

const wordnet = readWordNetForms();
const documents = readTaggedText(readTreebank('train'));
const weights = learnTagWeights(examplesByFold(documents, wordnet).flat(), SCHEDULE, SEED);
const bytes = packTagger({ lexicon: buildLexicon(documents, wordnet), weights });
writeFileSync('weights/tagger.bin', bytes);
console.log(`dev: ${formatFigures(measureTagging(new Tagger(bytes), readTreebank('dev')))}`);
