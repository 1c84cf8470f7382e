import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../src/core/random.ts';
import { readSynsets, WORD_CLASSES } from '../tools/wordnet-files.ts';

/* Seeded inputs that nothing was tuned to. */

const FOLDER = '.cache/bench';
const SENTENCES_PER_ARTICLE = 60;

export function benchFile(name: string, content?: string | Uint8Array): string {
  mkdirSync(FOLDER, { recursive: true });
  if (content !== undefined) writeFileSync(join(FOLDER, name), content);
  return join(FOLDER, name);
}

let examples: string[] | undefined;

/** WordNet's usage examples, as sentences: real English with a wide vocabulary. */
function exampleSentences(): string[] {
  examples ??= WORD_CLASSES.flatMap(readSynsets)
    .flatMap(({ gloss }) => gloss.match(/(?<=; ")[^"]{25,}(?=")/g) ?? [])
    .map((text) => `${text[0].toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? '' : '.'}`);
  return examples;
}

export interface Article {
  readonly id: number;
  readonly group: string;
  readonly text: string;
}

/** Articles that come to about this many bytes. */
export function articles(bytes: number): Article[] {
  const random = new Random(bytes);
  const sentences = exampleSentences();
  const made: Article[] = [];
  for (let size = 0; size < bytes; ) {
    let text = '';
    for (let count = 1; count <= SENTENCES_PER_ARTICLE && size + text.length < bytes; count++) {
      text += sentences[random.below(sentences.length)] + (count % 5 === 0 ? '\n\n' : ' ');
    }
    made.push({ id: made.length, group: 'abc'[made.length % 3], text });
    size += text.length;
  }
  return made;
}

export const jsonLines = (records: readonly object[]): string =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/**
 * About this many facts on people, as TSV lines in random order. Couples share a town, most people speak their
 * country's language and work near home, and towns and the followed are hubs: the first has a tenth of its kind's facts.
 */
export function societyFacts(count: number): string[] {
  const random = new Random(count);
  const people = Math.ceil(count / 14) * 2;
  const towns = Math.ceil(Math.sqrt(people));
  const countries = Math.ceil(Math.sqrt(towns));
  const popular = (bound: number): number => Math.floor(bound ** random.next()) - 1 + random.below(2);
  const facts: string[] = [];
  const state = (chance: number, ...names: string[]): void => {
    if (random.next() < chance) facts.push(`${names.join('\t')}\n`);
  };
  for (let town = 0; town < towns; town++) state(1, `town${town}`, 'town_in', `country${town % countries}`);
  for (let country = 0; country < countries; country++)
    state(1, `country${country}`, 'has_language', `language${country}`);
  let home = 0;
  for (let person = 0; person < people; person++) {
    const name = `person${person}`;
    if (person % 2 === 0) home = popular(towns);
    state(0.7, name, 'married_to', `person${person ^ 1}`);
    state(0.9, name, 'lives_in', `town${home}`);
    state(0.8, name, 'born_in', `town${random.next() < 0.6 ? home : popular(towns)}`);
    state(0.8, name, 'works_in', `town${random.next() < 0.8 ? home : popular(towns)}`);
    state(0.8, name, 'speaks', `language${home % countries}`);
    state(1, name, 'follows', `person${popular(people)}`);
    for (const step of [2, 4, 6]) state(0.67, name, 'knows', `person${(person + step) % people}`);
  }
  return random.shuffle(facts);
}
