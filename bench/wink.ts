import { readFileSync } from 'node:fs';
import model from 'wink-eng-lite-web-model';
import wink from 'wink-nlp';

// The peer's side of the race: tagging alone, of a JSONL file or of the argument itself.
const nlp = wink(model, ['pos']);
const [input] = process.argv.slice(2);
const texts: string[] = input.endsWith('.jsonl')
  ? readFileSync(input, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).text)
  : [input];
let tags = 0;
for (const text of texts) tags += nlp.readDoc(text).tokens().out(nlp.its.pos).length;
console.log(tags);
