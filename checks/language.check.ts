// The committed tagger and parser on the test file of the English Web Treebank, from raw text.
import { readAsset } from '../src/io/package-files.ts';
import { Parser } from '../src/language/parser.ts';
import { Tagger } from '../src/language/tagger.ts';
import { formatFigures, measureParsing, measureTagging } from '../tools/language/accuracy.ts';
import { readTreebank } from '../tools/language/treebank.ts';
import { atLeast } from './harness.ts';

const documents = readTreebank('test');
const tagger = new Tagger(readAsset('tagger.bin'));

const tagging = measureTagging(tagger, documents);
console.log(formatFigures(tagging));
atLeast('common-noun F1', tagging.nouns, 91);

const parsing = measureParsing(new Parser(tagger, readAsset('parser.bin')), documents);
console.log(formatFigures(parsing));
atLeast('labelled attachment score', parsing.las, 80);
