import type { Analyzer, Noun } from '../../src/index.ts';
import { type SenseTaggedText, sensesBySpan } from './semcor.ts';

export interface SenseAccuracy {
  readonly tagged: number;
  /** The tagged nouns that the analyzer finds in the raw text, by exact span. The shares are of these. */
  readonly found: number;
  readonly first: number;
  readonly context: number;
  /** From context, when each sentence is given as a text of its own. */
  readonly alone: number;
}

function bySentence(analyzer: Analyzer, text: string): Noun[] {
  return [...analyzer.diversityBy(text, 'sentence')].flatMap(({ start, end }) =>
    analyzer
      .nouns(text.slice(start, end))
      .map((noun) => ({ ...noun, start: start + noun.start, end: start + noun.end })),
  );
}

export function compareSenses(
  texts: readonly SenseTaggedText[],
  analyzers: Record<'first' | 'context', Analyzer>,
): SenseAccuracy {
  const verdicts = (nounsOf: (text: string) => Noun[]): boolean[] =>
    texts.flatMap(({ text, nouns }) => {
      const sensesAt = sensesBySpan(nouns);
      return nounsOf(text).flatMap(
        ({ start, end, concept }) => sensesAt.get(`${start} ${end}`)?.includes(concept ?? '') ?? [],
      );
    });
  const share = (all: boolean[]): number => all.filter(Boolean).length / all.length;
  const first = verdicts((text) => analyzers.first.nouns(text));
  return {
    tagged: texts.reduce((sum, { nouns }) => sum + nouns.length, 0),
    found: first.length,
    first: share(first),
    context: share(verdicts((text) => analyzers.context.nouns(text))),
    alone: share(verdicts((text) => bySentence(analyzers.context, text))),
  };
}
