import type { Explanation } from '../diversity/explanation.ts';
import type { Measures } from '../diversity/measures.ts';
import type { Diversity, PassageUnit } from '../diversity/scorer.ts';
import type { Shape } from '../io/corpus/shapes.ts';
import type { TableView } from '../io/terminal-table.ts';

/** Declared rather than found from the rows, so that all shards have the same schema. */
export const MEASURE_SHAPES: Record<keyof Measures, Shape> = {
  diversity: 'double',
  normalized: 'double',
  windowed: 'double',
  generality: 'double',
  band: 'text',
  nouns: 'integer',
  concepts: 'integer',
  coverage: 'double',
  dominantNoun: 'text',
  dominantShare: 'double',
  reason: 'text',
};

type DiversityRow = Diversity & Partial<Record<PassageUnit, number>> & { id: unknown; provenance?: object };

const NOUNS_EXPLAINED = 15;
const GLOSS_LENGTH = 64;

const percent = (share: number): string => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;
const bits = (value: number | null): string => (value === null ? '-' : value.toFixed(4));

/** The definition without its examples, short enough for a terminal. */
export function shortGloss(gloss: string | null): string {
  const [definition] = (gloss ?? '').split('; "');
  return definition.length > GLOSS_LENGTH ? `${definition.slice(0, GLOSS_LENGTH - 1)}…` : definition;
}

function explanationLines(
  { nouns, withoutDominant, unknown }: Explanation,
  dominantNoun: string | null,
): string[] {
  const shown = nouns.slice(0, NOUNS_EXPLAINED);
  const width = Math.max('noun'.length, ...shown.map(({ lemma }) => lemma.length));
  const line = (lemma: string, count: string, pool: string, share: string, sense: string): string =>
    `${lemma.padEnd(width)}  ${count.padStart(5)}  ${pool.padStart(6)}  ${share.padStart(5)}  ${sense}`;
  const lines = shown.map(({ lemma, count, poolSize, share, gloss }) =>
    line(lemma, String(count), String(poolSize), percent(share), shortGloss(gloss)),
  );
  if (lines.length > 0) lines.unshift(line('noun', 'count', 'pool', 'mass', 'sense'));
  if (nouns.length > shown.length)
    lines.push(`… and ${nouns.length - shown.length} more, which --format json lists.`);
  if (withoutDominant !== null)
    lines.push(`Without "${dominantNoun}", diversity is ${bits(withoutDominant)}.`);
  if (unknown.length > 0) {
    const more = unknown.length > NOUNS_EXPLAINED ? ', …' : '.';
    lines.push(`Not in the taxonomy: ${unknown.slice(0, NOUNS_EXPLAINED).join(', ')}${more}`);
  }
  return lines;
}

export function diversityTable(by: 'document' | PassageUnit): TableView<DiversityRow> {
  return {
    columns: {
      id: ({ id }) => String(id),
      ...(by !== 'document' && { [by]: (row: DiversityRow) => row[by] }),
      diversity: ({ diversity }) => bits(diversity),
      generality: ({ generality }) => bits(generality),
      windowed: ({ windowed }) => bits(windowed),
      band: ({ band }) => band,
      nouns: ({ nouns }) => nouns,
      'dominant noun': ({ dominantNoun, dominantShare, reason }) =>
        reason === null ? `${dominantNoun} (${percent(dominantShare ?? 0)})` : `(${reason})`,
    },
    details: ({ explanation, dominantNoun, provenance }) => [
      ...(explanation ? explanationLines(explanation, dominantNoun) : []),
      ...(provenance ? [JSON.stringify(provenance)] : []),
    ],
  };
}
