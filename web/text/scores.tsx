import type { JSX } from 'preact';
import { counted } from '../../src/core/counted.ts';
import { percent, spaced, whole } from '../format.ts';
import type { Reading } from './reading.ts';

interface Score {
  readonly name: string;
  readonly value: string;
  readonly unit?: string;
  readonly meaning: string;
}

const BANDS: Record<string, string> = {
  low: 'mostly narrow, concrete words',
  mid: 'a mix of broad and narrow words',
  high: 'some very broad words',
};

/** What each score is, shown while there is nothing to say about a text. */
const UNSCORED: Score[] = [
  { name: 'Diversity', meaning: 'How widely the nouns spread over the concepts of WordNet.' },
  { name: 'Generality', meaning: 'How many concepts a typical noun covers.' },
  { name: 'Windowed', meaning: 'Diversity over 25 nouns at a time.' },
  { name: 'Dominant noun', meaning: 'The noun that weighs most in the diversity.' },
  { name: 'Nouns', meaning: 'The common nouns that are counted.' },
].map((score) => ({ ...score, value: '–' }));

function scoresOf(reading: Reading | undefined): Score[] {
  if (!reading) return UNSCORED;
  const { diversity, normalized, generality, windowed, band, dominantNoun, dominantShare } = reading.scores;
  const { nouns, concepts, coverage, reason } = reading.scores;
  if (diversity === null || generality === null || windowed === null) {
    return UNSCORED.with(0, { ...UNSCORED[0], meaning: `No score: ${reason}.` });
  }
  const told = [
    {
      value: diversity.toFixed(2),
      unit: 'bits',
      meaning: `${percent(normalized ?? 0)} of the maximum: as spread out as ${counted(Math.round(2 ** diversity), 'equally likely concept')}.`,
    },
    {
      value: generality.toFixed(2),
      unit: 'bits',
      meaning: `A typical noun covers ${counted(Math.round(2 ** generality), 'concept')}. Compare texts by this.`,
    },
    {
      value: windowed.toFixed(2),
      unit: `bits, ${band}`,
      meaning: `Taken 25 nouns at a time, the text has ${BANDS[band ?? 'mid']}.`,
    },
    {
      value: spaced(dominantNoun ?? ''),
      unit: percent(dominantShare ?? 0),
      meaning: `It supplies ${percent(dominantShare ?? 0)} of the mass, so check that its sense is right.`,
    },
    {
      value: whole(nouns),
      unit: 'counted',
      meaning: `They reach ${counted(concepts, 'concept')}. WordNet knows ${percent(coverage ?? 0)} of those found.`,
    },
  ];
  return told.map((score, index) => ({ ...UNSCORED[index], ...score }));
}

export function Scores({ reading }: { reading?: Reading }): JSX.Element {
  return (
    <dl class="scores">
      {scoresOf(reading).map(({ name, value, unit, meaning }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="value">
            <b title={value}>{value}</b> {unit}
          </dd>
          <dd class="aside">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
