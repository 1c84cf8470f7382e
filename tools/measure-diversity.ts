/* What the measures do on real articles, as Markdown tables: `npx tsx tools/measure-diversity.ts [first|context]`. */
import { mean, quantile, rankCorrelation } from '../src/diversity/statistics.ts';
import { loadAnalyzer, type Measures } from '../src/index.ts';
import { readLevelledArticles } from './levelled-articles.ts';

const MEASURES = ['diversity', 'windowed', 'generality'] as const;
const LEVELS = ['elementary', 'intermediate', 'advanced'] as const;
const LENGTHS = [5, 10, 25, 50, 100];

const analyzer = await loadAnalyzer({ senses: process.argv[2] });
const articles = readLevelledArticles();
const scores = LEVELS.map((level) => articles.map((article) => analyzer.diversity(article[level])));
const all = scores.flat();

const column = (rows: readonly Measures[], field: keyof Measures): number[] =>
  rows.map((row) => Number(row[field]));
const percent = (share: number): string => `${Math.round(100 * share)}%`;
const shareOf = <Item>(items: readonly Item[], holds: (item: Item, index: number) => boolean): string =>
  percent(items.filter(holds).length / items.length);

function printTable(
  title: string,
  headings: readonly (string | number)[],
  rows: (string | number)[][],
): void {
  const lines = [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`${title}\n\n${lines.join('\n')}\n`);
}

const longTexts = articles
  .flatMap((article) =>
    LEVELS.map((level) => ({ text: article[level], points: analyzer.timeline(article[level]) })),
  )
  .filter(({ points }) => points.length >= Math.max(...LENGTHS));
const openings = LENGTHS.map((length) =>
  longTexts.map(({ text, points }) => analyzer.diversity(text.slice(0, points[length - 1].end))),
);
printTable(
  `Mean score of a text's first nouns, in bits (${longTexts.length} texts):`,
  ['Nouns', ...LENGTHS],
  MEASURES.map((measure) => [measure, ...openings.map((rows) => mean(column(rows, measure)).toFixed(1))]),
);

const [elementary, , advanced] = scores;
printTable(
  `Whole texts (${articles.length} articles at three levels):`,
  ['Measure', 'Elementary above advanced', 'Rank correlation with the number of nouns'],
  MEASURES.map((measure) => [
    measure,
    shareOf(elementary, (row, index) => Number(row[measure]) > Number(advanced[index][measure])),
    rankCorrelation(column(all, measure), column(all, 'nouns')).toFixed(2),
  ]),
);

const BANDS = ['low', 'mid', 'high'];
printTable(
  'The spread of `band`:',
  ['Level', ...BANDS],
  scores.map((rows, level) => [
    LEVELS[level],
    ...BANDS.map((band) => shareOf(rows, (row) => row.band === band)),
  ]),
);

const quartiles = (field: keyof Measures): string[] => {
  const sorted = column(all, field).sort((a, b) => a - b);
  return [0.25, 0.5, 0.75].map((share) => quantile(sorted, share).toFixed(2));
};
printTable(
  `Quartiles over all ${all.length} texts:`,
  ['Field', 'Lower', 'Median', 'Upper'],
  [...MEASURES, 'dominantShare' as const, 'coverage' as const].map((field) => [field, ...quartiles(field)]),
);
