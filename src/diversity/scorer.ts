import { OPENS_PARAGRAPH, OPENS_SENTENCE } from '../language/token-block.ts';
import type { Taxonomy } from '../taxonomy/taxonomy.ts';
import { type Explanation, explain } from './explanation.ts';
import { type Measures, type Scale, Tally } from './measures.ts';
import type { FoundNoun } from './noun-finder.ts';
import type { NounReader, Part, TextInput } from './noun-reader.ts';
import type { DiversityOptions } from './options.ts';
import type { Tokens } from './tokens.ts';

/** What `Analyzer.diversity` returns. */
export interface Diversity extends Measures {
  /** Only with the option `explain`. */
  readonly explanation?: Explanation;
}

/** The scores of the part of a text from `start` up to `end`. */
export interface PassageDiversity extends Diversity {
  readonly start: number;
  readonly end: number;
}

export const PASSAGE_UNITS = { paragraph: OPENS_PARAGRAPH, sentence: OPENS_SENTENCE } as const;
export type PassageUnit = keyof typeof PASSAGE_UNITS;

/** Scores texts under one set of options. */
export class TextScorer {
  readonly reader: NounReader;
  readonly scale: Scale;
  readonly options: DiversityOptions;
  private readonly taxonomy: Taxonomy;

  constructor(taxonomy: Taxonomy, reader: NounReader, scale: Scale, options: DiversityOptions) {
    this.taxonomy = taxonomy;
    this.reader = reader;
    this.scale = scale;
    this.options = options;
  }

  private count(tally: Tally, tokens: Tokens, noun: FoundNoun): void {
    tally.add(noun);
    if (!noun.pool && this.options.explain) tally.unknown.add(this.reader.lemmaOf(tokens, noun));
  }

  tally(input: TextInput, tally = new Tally(this.scale), part?: Part): Tally {
    for (const { tokens, nouns } of this.reader.read(input, this.options, part)) {
      for (const noun of nouns) this.count(tally, tokens, noun);
    }
    return tally;
  }

  result(tally: Tally): Diversity {
    const measures = tally.measures();
    if (!this.options.explain) return measures;
    return Object.assign(measures, { explanation: explain(this.taxonomy, tally, measures.dominantNoun) });
  }

  /** A text without words is one passage, so that it is never missing from the results. */
  *passages(input: TextInput, unit: PassageUnit): Generator<PassageDiversity> {
    let tally = new Tally(this.scale);
    let start: number | undefined;
    let end = 0;
    for (const { tokens, nouns } of this.reader.read(input, this.options)) {
      // The caller may use the tagger between two passages, so none is yielded while its tokens are in use.
      const finished: PassageDiversity[] = [];
      for (let token = 0, next = 0; token < tokens.count; token++) {
        if (start !== undefined && tokens.opens[token] >= PASSAGE_UNITS[unit]) {
          finished.push({ start, end, ...this.result(tally) });
          tally = new Tally(this.scale);
          start = undefined;
        }
        start ??= tokens.starts[token];
        end = tokens.ends[token];
        if (next < nouns.length && nouns[next].last === token) this.count(tally, tokens, nouns[next++]);
      }
      yield* finished;
    }
    yield { start: start ?? 0, end, ...this.result(tally) };
  }
}
