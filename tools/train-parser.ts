// Trains weights/parser.bin on the English Web Treebank, after the tagger: npx tsx tools/train-parser.ts
import { readFileSync, writeFileSync } from 'node:fs';
import { packArchive } from '../src/core/archive.ts';
import { PARSER_FORMAT, Parser, type ParserData } from '../src/language/parser.ts';
import { Tagger } from '../src/language/tagger.ts';
import { formatFigures, measureParsing } from './language/accuracy.ts';
import { jackknifedTrees } from './language/jackknife.ts';
import { learnBeam, learnLabeller } from './language/learn-parser.ts';
import { findLemmaExceptions } from './language/lemma-exceptions.ts';
import { readTreebank } from './language/treebank.ts';

const SEED = 1;

const tagger = new Tagger(readFileSync('weights/tagger.bin'));
const treebank = readTreebank('train');
const trees = jackknifedTrees(treebank, tagger, SEED);
const data: ParserData = {
  beam: learnBeam(trees, SEED),
  ...learnLabeller(trees, SEED),
  lemmas: findLemmaExceptions(treebank, tagger.cache.lexicon),
};
const bytes = packArchive(PARSER_FORMAT, data);
writeFileSync('weights/parser.bin', bytes);
console.log(`dev: ${formatFigures(measureParsing(new Parser(tagger, bytes), readTreebank('dev')))}`);
