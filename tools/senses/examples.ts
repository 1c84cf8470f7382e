import type { Lexicon } from '../../src/diversity/lexicon.ts';
import type { FoundNoun } from '../../src/diversity/noun-finder.ts';
import type { NounReader } from '../../src/diversity/noun-reader.ts';
import { NO_DISCOURSE, type Surroundings } from '../../src/diversity/senses/surroundings.ts';
import { type SenseTaggedText, sensesBySpan } from './semcor.ts';

/** An ambiguous noun, as the analyzer finds it, whose right sense is known. */
export interface Example {
  readonly word: number;
  /** Of the right sense among the word's. */
  readonly rank: number;
  /** Less than 1 where a text repeats the word, as its uses there are far from independent. */
  readonly weight: number;
}

/** Makes a record of each example in a text, while `around` has it in focus. */
export type ExampleReader = <Details>(
  text: SenseTaggedText,
  describe: (word: number) => Details,
) => (Example & Details)[];

export function exampleReader(
  { taxonomy }: Lexicon,
  reader: NounReader,
  around: Surroundings,
): ExampleReader {
  return <Details>({ text, nouns: tagged }: SenseTaggedText, describe: (word: number) => Details) => {
    const sensesAt = sensesBySpan(tagged);
    const found: { word: number; rank: number; details: Details }[] = [];
    const uses = new Map<number, number>();
    let discourse = NO_DISCOURSE;
    for (const { tokens, nouns } of reader.read(text, {})) {
      const visit = ({ first, last, word }: FoundNoun): void => {
        const right = sensesAt.get(`${tokens.starts[first]} ${tokens.ends[last]}`) ?? [];
        const rank = taxonomy.sensesOf(word).findIndex((sense) => right.includes(taxonomy.idOf(sense)));
        if (rank < 0) return;
        found.push({ word, rank, details: describe(word) });
        uses.set(word, (uses.get(word) ?? 0) + 1);
      };
      const ambiguous = nouns.filter(({ word, pool }) => pool && taxonomy.isAmbiguous(word));
      discourse = around.walk(tokens, ambiguous, discourse, visit);
    }
    return found.map(({ word, rank, details }) => ({
      word,
      rank,
      weight: (uses.get(word) as number) ** -0.5,
      ...details,
    }));
  };
}
