import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { overlap, scoreCarb } from '../../checks/carb.ts';
import { loadExtractor } from '../../src/index.ts';

const extractor = await loadExtractor();
const extract = (text) => extractor.extract(text, { open: true });
const clauses = (text) =>
  extract(text).map(({ subject, relation, object }) => `${subject}|${relation}|${object}`);

test.each([
  [
    'She trained as a nurse in Leeds and later ran a clinic.',
    [
      'She|trained as|a nurse in Leeds',
      'She|trained as|a nurse',
      'She|trained as a nurse in|Leeds',
      'She|ran|a clinic',
    ],
  ],
  ['The bridge was designed by Ilse Brandt.', ['The bridge|was designed by|Ilse Brandt']],
  ["Dimitar doesn't live in Sofia.", ["Dimitar|doesn't live in|Sofia"]],
  ['Dimitar may move to Sofia.', ['Dimitar|may move to|Sofia']],
  ['Dimitar wants to live in Sofia.', ['Dimitar|wants to live in|Sofia']],
  ['The war ended.', ['The war|ended|']],
  ['Aino is responsible for the budget.', ['Aino|is responsible for|the budget']],
  ['Aino and Priit sell bread.', ['Aino|sell|bread', 'Priit|sell|bread']],
  ['The road runs between Tartu and Narva.', ['The road|runs between|Tartu and Narva']],
  ['Aino, who owns a farm, lives in Tartu.', ['Aino|lives in|Tartu', 'Aino|owns|a farm']],
  ['I read the book that Aino wrote.', ['I|read|the book', 'Aino|wrote|the book']],
  ['Aino said that Priit owns a farm.', ['Aino|said|Priit owns a farm', 'Priit|owns|a farm']],
  ['In 1990, Aino bought a farm.', ['Aino|bought|a farm', 'Aino|bought a farm In|1990']],
])('%s', (text, expected) => {
  expect(clauses(text)).toEqual(expected);
});

test("every row is made of its sentence's own words", () => {
  const lines = readFileSync(new URL('asserted.txt', import.meta.url), 'utf8').split('\n');
  const rows = lines.flatMap((line) => extract(line.split(' => ')[0]));
  expect(rows.length).toBeGreaterThan(lines.length);
  for (const { subject, relation, object, sentence } of rows) {
    for (const word of `${subject} ${relation} ${object}`.split(' ')) expect(sentence).toContain(word);
  }
});

test('a row that repeats part of another has the lower confidence', () => {
  const [whole, ...parts] = extract('Aino bought a farm in Tartu.');
  expect(parts).toHaveLength(2);
  for (const part of parts) expect(part.confidence).toBeLessThan(whole.confidence);
});

test("CaRB's score, worked out by hand", () => {
  const gold = { subject: 'the cat', relation: 'is on', object: 'the red mat' };
  const close = { subject: 'cat', relation: 'be', object: 'the mat today' };
  expect(overlap(close, gold)).toEqual({ precision: 4 / 5, recall: 4 / 7 });
  expect(overlap({ ...gold, relation: 'sat' }, gold).recall).toBe(0);
  expect(overlap({ ...gold, object: '' }, gold).recall).toBe(0);
  const said = { subject: 'he', relation: 'said', object: 'it rains' };
  expect(overlap({ subject: 'it rains', relation: 'said', object: 'he' }, said).recall).toBe(1);

  // A label is matched once, so the second row halves the precision unless a threshold can drop it.
  const score = (second) =>
    scoreCarb([{ text: '', gold: [gold] }], () => [
      { ...gold, confidence: 0.9 },
      { ...close, confidence: second },
    ]).f1;
  expect(score(0.9)).toBeCloseTo(2 / 3);
  expect(score(0.5)).toBe(1);
});
