import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { xlsx } from '../corpus/samples.ts';
import { file, scratch, semlens } from '../sandbox.ts';

const records = (name, rows) => file(name, rows.map((row) => JSON.stringify(row)).join('\n'));
const interviews = [
  'compare',
  'examples/interviews',
  '--speaker',
  'PAR',
  '--group',
  'group',
  '--unit',
  'participant',
];

test('a group’s mean is the mean of its texts’ generality', () => {
  const texts = ['animal', 'dog', 'tool', 'poodle', 'hammer', ''];
  const path = records(
    'texts.jsonl',
    texts.map((text, index) => ({ text, meta: { kind: index < 3 ? 'broad' : 'narrow' } })),
  );
  const scores = semlens(['diversity', path, '--lemmas']).rows.map((row) => row.generality);
  const [broad, narrow] = semlens(['compare', path, '--lemmas', '--group', 'meta.kind']).rows;
  expect(broad.mean).toBeCloseTo((scores[0] + scores[1] + scores[2]) / 3, 12);
  expect(narrow).toMatchObject({
    group: 'narrow',
    count: 2,
    unscored: 1,
    baseline: 'broad',
    measure: 'generality',
  });
  expect(narrow.effectSize).toBeLessThan(0);
});

test('metadata as a spreadsheet saves it gives the same comparison', () => {
  const clean = semlens([...interviews, '--metadata', 'examples/people.csv']);
  expect(clean.rows.map(({ group, count, units }) => [group, count, units])).toEqual([
    ['detailed', 6, 3],
    ['vague', 6, 3],
  ]);
  const typed =
    '\uFEFFStudy 1;\r\n;\r\nGroup;Participant\r\ndetailed;P1\r\nDetailed ;P2\r\ndetailed;P3\r\nvague;P4\r\nVAGUE;P5\r\nvague;P6\r\n';
  expect(semlens([...interviews, '--metadata', file('typed.csv', typed)]).stdout).toBe(clean.stdout);
  const people = [1, 2, 3, 4, 5, 6].map((number) => [`p${number}`, number <= 3 ? 'detailed' : 'vague']);
  const workbook = file('people.xlsx', xlsx({ People: [['Study 1'], ['Participant', 'Group'], ...people] }));
  expect(semlens([...interviews, '--metadata', workbook]).stdout).toBe(clean.stdout);
});

test('a text without a row is reported, and the rest are compared', () => {
  const result = semlens([
    ...interviews,
    '--metadata',
    file('few.csv', 'participant,group\np1,a\np2,a\np4,b\n'),
  ]);
  expect(result.status).toBe(1);
  expect(result.stderr).toMatch(/p3-autumn.cha: it has no row in .*few.csv/);
  expect(result.rows.map((row) => row.count)).toEqual([4, 2]);
});

test.each([
  ['participant,group\np1,a\np2,a\np1,b\n', /:4: participant "p1" has two different rows/],
  ['participant,group\nx,a\ny,b\n', /no column names the documents/],
])('unusable metadata is refused with its cause', (table, message) => {
  const { status, stderr } = semlens([...interviews, '--metadata', file('bad.csv', table)]);
  expect(status).toBe(1);
  expect(stderr).toMatch(message);
});

test.each(['svg', 'html'])('a group’s name stays text in a plot as %s', (extension) => {
  const plot = join(scratch, `groups.${extension}`);
  const path = records('markup.jsonl', [
    { text: 'dog', kind: '<img src=x>' },
    { text: 'cat', kind: 'b&b' },
  ]);
  expect(semlens(['compare', path, '--group', 'kind', '--plot', plot]).status).toBe(0);
  expect(readFileSync(plot, 'utf8')).toMatch(/&lt;img src=x.*b&amp;b/s);
  expect(readFileSync(plot, 'utf8')).not.toContain('<img');
});

test('a timeline ends at the text’s score, as data, sparkline and plot', () => {
  const text = ['--text', 'A parrot sat on a cage. Most animals need food.'];
  const plot = join(scratch, 'timeline.svg');
  const { rows } = semlens(['timeline', ...text, '--plot', plot]);
  expect(rows.map(({ word, noun }) => [word, noun])).toEqual([
    [2, 'parrot'],
    [6, 'cage'],
    [8, 'animal'],
    [10, 'food'],
  ]);
  expect(rows.at(-1).cumulative).toBeCloseTo(semlens(['diversity', ...text]).rows[0].diversity, 9);
  expect(semlens(['timeline', ...text, '--format', 'table']).stdout).toMatch(/cumulative ▁[▁-█]{2}█/);
  expect(readFileSync(plot, 'utf8')).toMatch(/^<svg .*<path d="M/s);
});
