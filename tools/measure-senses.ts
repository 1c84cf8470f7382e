/*
 * The accuracy of first senses and of senses from context, on nouns whose senses people have tagged:
 *
 *   npx tsx tools/measure-senses.ts                                  SemCor's texts that training leaves out
 *   npx tsx tools/measure-senses.ts ALL.data.xml ALL.gold.key.txt    a set in Raganato and others' (2017) format
 */
import { shared } from '../checks/harness.ts';
import { loadAnalyzer } from '../src/index.ts';
import { compareSenses } from './senses/accuracy.ts';
import { readAllWords } from './senses/all-words.ts';
import { readSemcor, splitSemcor } from './senses/semcor.ts';

const [data, keys] = process.argv.slice(2);
const texts = data
  ? readAllWords(data, keys)
  : splitSemcor(readSemcor(shared('data/senses/semcor3.0.tar.gz'))).dev;
const analyzers = { first: await loadAnalyzer(), context: await loadAnalyzer({ senses: 'context' }) };
const setOf = ({ name }: { name: string }): string => name.split(/[.-]/)[0];
const percent = (share: number): string => (100 * share).toFixed(1);

console.log(
  '| Set | Nouns tagged | Found | First senses | Context | Context, each sentence alone |\n|---|---|---|---|---|---|',
);
for (const set of [...new Set(texts.map(setOf)), 'all']) {
  const chosen = texts.filter((text) => set === 'all' || setOf(text) === set);
  const { tagged, found, first, context, alone } = compareSenses(chosen, analyzers);
  console.log(`| ${[set, tagged, found, percent(first), percent(context), percent(alone)].join(' | ')} |`);
}
