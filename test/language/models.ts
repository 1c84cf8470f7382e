import { readFileSync } from 'node:fs';
import { Tagger } from '../../src/language/tagger.ts';
import { TAGS } from '../../src/language/tags.ts';

export const weights = (name: string) => readFileSync(new URL(`../../weights/${name}.bin`, import.meta.url));

export const tagger = new Tagger(weights('tagger'));

export function tokens(text: string, using = tagger) {
  const found = [];
  for (const { count, starts, ends, tags, opens, words } of using.tag(text)) {
    for (let token = 0; token < count; token++) {
      const [start, end] = [starts[token], ends[token]];
      found.push({
        start,
        end,
        text: text.slice(start, end),
        form: using.form(words[token]),
        opens: opens[token],
        ...TAGS[tags[token]],
      });
    }
  }
  return found;
}

export const nouns = (text: string) =>
  tokens(text)
    .filter(({ upos }) => upos === 'NOUN')
    .map(({ form }) => form);

export const PROSE = [
  `The first engineers didn't trust the old bridge, so they built a well-lit ferry station near the café. "It's safer," said Mr. Okafor, whose office sent an e-mail to every household in the valley.`,
  `Farmers now bring their flowers and fish to the market by boat. The council's report - a long one - praises the non-profit company that runs the service, but it asks for lower prices.`,
].join('\n\n');
