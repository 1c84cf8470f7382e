import { readFileSync } from 'node:fs';
import { loadExtractor } from '../src/index.ts';
import { parseConllu } from '../src/language/conllu.ts';
import { readCarb, scoreCarb } from './carb.ts';
import { atLeast, shared, verify } from './harness.ts';

const extractor = await loadExtractor();

for (const [name, sentences] of Object.entries(readCarb())) {
  const { f1, precision, recall } = scoreCarb(sentences, (text) => extractor.extract(text, { open: true }));
  const detail = `${sentences.length} sentences, precision ${precision.toFixed(3)}, recall ${recall.toFixed(3)}`;
  atLeast(`CaRB F1, ${name} (${detail})`, 100 * f1, 49);
}

// Web text has every odd construction, in the treebank's trees and in the parser's.
const documents = parseConllu(readFileSync(shared('data/treebank/en_ewt-ud-dev.conllu'), 'utf8'));
for (const open of [false, true]) {
  const rows = documents.flatMap(({ text, sentences }) => [
    ...extractor.extract(text, { open }),
    ...extractor.eachFact(text, { open }, sentences),
  ]);
  const whole = rows.every(({ subject, relation, object }) => subject && relation && (open || object));
  verify(
    `${rows.length} ${open ? 'open rows' : 'facts'} from the treebank have all their parts`,
    rows.length > 0 && whole,
  );
}
