import type { ConlluDocument } from '../../src/language/conllu.ts';
import type { Parser } from '../../src/language/parser.ts';
import type { Word } from '../../src/language/sentence.ts';
import type { Tagger } from '../../src/language/tagger.ts';
import { TAGS } from '../../src/language/tags.ts';

/** Items are strings that hold a span, so that a word cut differently counts as wrong. */
class Agreement {
  private expected = 0;
  private found = 0;
  private shared = 0;

  add(expected: string[], found: string[]): void {
    const wanted = new Set(expected);
    this.expected += expected.length;
    this.found += found.length;
    this.shared += found.filter((item) => wanted.has(item)).length;
  }

  /** In per cent. */
  get f1(): number {
    return (200 * this.shared) / (this.expected + this.found);
  }
}

interface Token {
  readonly start: number;
  readonly end: number;
  readonly upos: string;
  readonly xpos: string;
  readonly opens: boolean;
}

const TAGGING_MEASURES = {
  words: (tokens: Token[]) => tokens.map(({ start, end }) => `${start} ${end}`),
  sentenceStarts: (tokens: Token[]) => tokens.filter(({ opens }) => opens).map(({ start }) => `${start}`),
  upos: (tokens: Token[]) => tokens.map(({ start, end, upos }) => `${start} ${end} ${upos}`),
  xpos: (tokens: Token[]) => tokens.map(({ start, end, xpos }) => `${start} ${end} ${xpos}`),
  nouns: (tokens: Token[]) =>
    tokens.filter(({ upos }) => upos === 'NOUN').map(({ start, end }) => `${start} ${end}`),
};

/** F1 of each measure, from the raw text of whole documents. Nouns are tagged as they are for scoring. */
export function measureTagging(
  tagger: Tagger,
  documents: ConlluDocument[],
): Record<keyof typeof TAGGING_MEASURES, number> {
  return { ...measureTags(tagger, documents, false), nouns: measureTags(tagger, documents, true).nouns };
}

function measureTags(
  tagger: Tagger,
  documents: ConlluDocument[],
  nounsOnly: boolean,
): Record<keyof typeof TAGGING_MEASURES, number> {
  const measures = Object.entries(TAGGING_MEASURES).map(([name, items]) => ({
    name,
    items,
    agreement: new Agreement(),
  }));
  for (const { text, sentences } of documents) {
    const gold = sentences.flatMap(({ words }) =>
      words.map((word, index) => ({ ...word, opens: index === 0 })),
    );
    const found: Token[] = [];
    for (const { count, starts, ends, tags, opens } of tagger.tag(text, nounsOnly)) {
      for (let token = 0; token < count; token++) {
        found.push({ start: starts[token], end: ends[token], ...TAGS[tags[token]], opens: opens[token] > 0 });
      }
    }
    for (const { items, agreement } of measures) agreement.add(items(gold), items(found));
  }
  return Object.fromEntries(measures.map(({ name, agreement }) => [name, agreement.f1])) as Record<
    keyof typeof TAGGING_MEASURES,
    number
  >;
}

const span = (word: Word | undefined): string => (word ? `${word.start} ${word.end}` : 'root');

/**
 * F1 from the raw text of each sentence, punctuation included. As in the CoNLL 2018 shared task, `las` ignores
 * the subtypes of relations; `lasWithSubtypes` does not.
 */
export function measureParsing(
  parser: Parser,
  documents: ConlluDocument[],
): Record<'uas' | 'las' | 'lasWithSubtypes' | 'lemmas', number> {
  const measure = (describe: (word: Word, head: string) => string): number => {
    const items = (words: readonly Word[]): string[] =>
      words.map((word) => `${span(word)} ${describe(word, span(words[word.head]))}`);
    const agreement = new Agreement();
    for (const { gold, found } of pairs)
      agreement.add(
        items(gold),
        found.flatMap(({ words }) => items(words)),
      );
    return agreement.f1;
  };
  const pairs = documents.flatMap(({ text, sentences }) =>
    sentences.map(({ start, end, words }) => ({
      gold: words.map((word) => ({ ...word, start: word.start - start, end: word.end - start })),
      found: [...parser.parse(text.slice(start, end))],
    })),
  );
  return {
    uas: measure((_, head) => head),
    las: measure(({ relation }, head) => `${head} ${relation.split(':')[0]}`),
    lasWithSubtypes: measure(({ relation }, head) => `${head} ${relation}`),
    lemmas: measure(({ lemma }) => lemma.toLowerCase()),
  };
}

export function formatFigures(figures: Record<string, number>): string {
  return Object.entries(figures)
    .map(([name, value]) => `${name} ${value.toFixed(2)}`)
    .join(', ');
}
