import { readFileSync } from 'node:fs';
import { loadAnalyzer } from '../src/index.ts';
import { readLevelledArticles } from '../tools/levelled-articles.ts';
import { atLeast, atMost, shared, verify } from './harness.ts';

const analyzer = await loadAnalyzer();

const cases = readFileSync(shared('reference/diversity.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
verify(`${cases.length} reference cases`, cases.length === 300);
for (const measure of ['diversity', 'windowed', 'generality'] as const) {
  const errors = cases.map((row) =>
    Math.abs((analyzer.diversity(row.text, { lemmas: true })[measure] ?? NaN) - row[measure]),
  );
  atMost(`largest error in ${measure}`, Math.max(...errors), 1e-9);
}

const pairs = readLevelledArticles().map(({ elementary, advanced }) =>
  [elementary, advanced].map((text) => analyzer.diversity(text)),
);
atLeast(
  'least coverage of a news article',
  Math.min(...pairs.flat().map(({ coverage }) => coverage ?? 0)),
  0.6,
);
const ordered = pairs.filter(
  ([elementary, advanced]) => Number(elementary.generality) > Number(advanced.generality),
);
atLeast('articles whose elementary version has the greater generality', ordered.length / pairs.length, 0.8);

const novel = readFileSync(shared('data/text/gutenberg/melville-moby_dick.txt'), 'utf8');
const whole = analyzer.diversity(novel);
const timeline = analyzer.timeline(novel);
verify(
  `Moby Dick's timeline has a point for each of its ${whole.nouns} nouns`,
  timeline.length === whole.nouns,
);
atMost(
  'its last point is off the score by',
  Math.abs(timeline[timeline.length - 1].cumulative - Number(whole.diversity)),
  1e-9,
);

for (const senses of ['first', 'context']) {
  const scorer = await loadAnalyzer({ senses });
  const stream = scorer.stream();
  for (let start = 0; start < novel.length; start += 97) stream.push(novel.slice(start, start + 97));
  const same = JSON.stringify(stream.measures()) === JSON.stringify(scorer.diversity(novel));
  verify(`streamed in pieces with ${senses} senses, it scores the same`, same);
}
