import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valueAtRank } from '../../src/io/corpus/percentiles.ts';
import { cliPath, file, scratch, semlens } from '../sandbox.ts';
import { jsonl } from './samples.ts';

const contentOf = (path) => readFileSync(path, 'utf8');

describe('diversity and nouns', () => {
  test("give the paper's scores from --text, and from prose or JSONL on standard input", () => {
    expect(semlens(['diversity', '--lemmas', '--text', 'entity']).rows[0].diversity).toBeCloseTo(16.68003, 5);
    expect(semlens(['diversity'], 'Living things and change.').rows).toMatchObject([
      { id: 'stdin', diversity: expect.closeTo(14.88956, 5) },
    ]);
    expect(
      semlens(['diversity', '-'], jsonl([{ id: 7, text: 'A lounger.' }, { text: '' }])).rows,
    ).toMatchObject([
      { id: 7, diversity: 0 },
      { id: 'stdin:2', diversity: null, reason: 'no countable noun' },
    ]);
  });

  test('a huge document between small ones keeps its place and all its rows', () => {
    const huge = `${'A dog ran. '.repeat(20_000)}${' '.repeat(1 << 24)}`;
    const small = Array.from({ length: 3 }, (_, id) => ({ id, text: `A cat.${' '.repeat(1 << 18)}` }));
    const corpus = file('huge.jsonl', jsonl([...small, { id: 'huge', text: huge }, ...small]));
    const rows = JSON.parse(semlens(['nouns', corpus, '--workers', '2', '--format', 'json']).stdout);
    const dogs = Array.from({ length: 20_000 }, (_, index) => `huge ${11 * index + 2}`);
    const cats = ['0 2', '1 2', '2 2'];
    expect(rows.map(({ id, start }) => `${id} ${start}`)).toEqual([...cats, ...dogs, ...cats]);
  });

  test.each([
    [['Living things change.'], 1, /put --text before them/],
    [['--text', 'A dog.', '--speaker', 'PAR'], 2, /--speaker is for CHAT transcripts/],
  ])('diversity %j says what was meant', (args, status, message) => {
    expect(semlens(['diversity', ...args])).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });

  test('offsets point into a Markdown file', () => {
    const markdown = '# The 😀 cat\r\n\r\nUse `mouse` for a [dog](http://x.org/horse).\r\n';
    const { rows } = semlens(['nouns', file('a.md', markdown)]);
    expect(rows.map(({ start, end }) => markdown.slice(start, end))).toEqual(['cat', 'dog']);
  });

  test('a heading, a list item and a cell each end a phrase', () => {
    const { rows } = semlens([
      'nouns',
      file('list.md', '# The cat\nFood is good.\n- the dog\n- food\n\n| the ice | cream |'),
    ]);
    expect(rows.map(({ lemma }) => lemma)).toEqual(['cat', 'food', 'dog', 'food', 'ice', 'cream']);
  });

  test('a table shows each passage with its explanation', () => {
    const { stdout } = semlens(
      ['diversity', '--by', 'sentence', '--explain', '--format', 'table'],
      'A dog ran. It did.',
    );
    expect(stdout).toMatch(
      /sentence +diversity +generality.*\n.*dog \(100%\)\n.*\n +dog +1 +\d+ +100% +a member.*\n.*no countable/,
    );
  });

  test('--annotate leaves a record as it was spelled', () => {
    const record = '{ "2": 1.50, "id": 12345678901234567891, "1": 1e2, "text": "A \\u0064og." ';
    const output = join(scratch, 'annotated.jsonl.gz');
    semlens(['diversity', '--annotate', '--provenance', '-o', output], `${record}}\n`);
    const line = gunzipSync(readFileSync(output)).toString();
    expect(line.startsWith(`${record},"semlens":{`)).toBe(true);
    expect(JSON.parse(line).semlens).toMatchObject({
      dominantNoun: 'dog',
      provenance: { taxonomy: 'WordNet 3.0' },
    });
    expect(semlens(['diversity', output]).stdout).toMatch(/^\{"id":12345678901234567891,/);
    expect(semlens(['diversity', output, '--annotate']).stderr).toContain('--key');
  });

  test('--annotate adds columns to a table', () => {
    const output = join(scratch, 'annotated.csv');
    semlens(['diversity', file('short.csv', 'text;n\r\n"A lounger."\r\n'), '--annotate', '-o', output]);
    expect(contentOf(output)).toMatch(/^text;n;semlens.diversity;.*\r\n"A lounger.";;0;.*\r\n$/);
  });
});

describe('filter', () => {
  const dogs = (count) => `{"text": "${'dog '.repeat(count)}", "n": ${count}.0}\r\n`;

  test('passes lines on byte for byte, and counts the drops by reason', () => {
    const rejects = join(scratch, 'rejects.jsonl');
    const options = ['--lemmas', '--measure', 'nouns', '--min', '2', '--max', '3', '--rejects', rejects];
    const { stdout, stderr, status } = semlens(['filter', ...options], [0, 1, 2, 3, 4, 5].map(dogs).join(''));
    expect([status, stdout, contentOf(rejects)]).toEqual([
      0,
      dogs(2) + dogs(3),
      [0, 1, 4, 5].map(dogs).join(''),
    ]);
    expect(stderr).toMatch(/Kept 2 of 6.*2: nouns above 3.*1: no countable noun.*1: nouns below 2/s);
  });

  test('takes percentiles among the scored documents, from a pipe too', () => {
    const options = ['--lemmas', '--measure', 'nouns', '--min-percentile', '20', '--max-percentile', '75'];
    const { rows } = semlens(['filter', ...options], [5, 0, 1, 4, 2, 3].map(dogs).join(''));
    expect(rows.map(({ n }) => n)).toEqual([4, 2, 3]);
  });

  test('finds the value at a rank as sorting does', () => {
    const values = fc.array(fc.oneof(fc.double({ min: 0, max: 1e9, noNaN: true }), fc.nat(3)), {
      minLength: 1,
    });
    fc.assert(
      fc.property(values, fc.nat(), (given, rank) => {
        const batches = [Float64Array.from(given.slice(0, 2)), Float64Array.from(given.slice(2))];
        expect(valueAtRank(batches, rank % given.length)).toBe(
          given.toSorted((a, b) => a - b)[rank % given.length],
        );
      }),
    );
  });

  test('keeps a table as it was written, and its header when no row is left', () => {
    const table = 'ID;Text;;2024\r\n007;"A dog;\n a cat";=1+1;"x"\r\n';
    const rejects = join(scratch, 'none.csv');
    const { stdout } = semlens([
      'filter',
      file('a.csv', table),
      '--measure',
      'band',
      '--min',
      'low',
      '--rejects',
      rejects,
    ]);
    expect([stdout, contentOf(rejects)]).toEqual([table, 'ID;Text;;2024\r\n']);
  });

  test('loses no field that comes late, on the way from JSON to a table', () => {
    const lines = jsonl([{ text: 'A dog.' }, { text: 'A cat.', tags: ['x'] }]);
    expect(semlens(['filter', '--measure', 'nouns', '--format', 'csv'], lines).stdout).toBe(
      'text,tags\nA dog.,\nA cat.,"[""x""]"\n',
    );
  });

  test.each([
    [['--min', '3', '--max', '2']],
    [['--min', '5%']],
    [['-o', join(scratch, 'same.jsonl'), '--rejects', join(scratch, 'same.jsonl')]],
  ])('refuses %j', (options) =>
    expect(semlens(['filter', '--measure', 'nouns', ...options], '').status).toBe(2),
  );
});

describe('bad input', () => {
  const good = jsonl([{ text: 'A dog.' }]);

  test('a bad record is reported and skipped, and the run fails', () => {
    const output = join(scratch, 'partly.jsonl');
    const { status, stderr } = semlens(['diversity', file('bad.jsonl', `${good}{\n${good}`), '-o', output]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/bad.jsonl:2: .*skipped 1 bad record/s)]);
    expect(contentOf(output).trim().split('\n')).toHaveLength(2);
  });

  test.each([
    ['a wrong field', 1, () => [file('good.jsonl', good), '--field', 'body']],
    ['a file cut short', 1, () => [file('cut.jsonl.gz', gzipSync(good.repeat(9)).subarray(0, -4))]],
    ['writing over the input', 2, (output) => [output]],
  ])('%s leaves an existing output alone', (_, status, args) => {
    const output = file('existing.jsonl', good);
    expect(semlens(['diversity', ...args(output), '-o', output]).status).toBe(status);
    expect(contentOf(output)).toBe(good);
  });

  test('a closed pipe ends the run quietly', async () => {
    const child = spawn(process.execPath, [cliPath, 'nouns', file('long.jsonl', good.repeat(20_000))]);
    let stderr = '';
    child.stderr.on('data', (chunk) => (stderr += chunk));
    child.stdout.once('data', () => child.stdout.destroy());
    expect([(await once(child, 'close'))[0], stderr]).toEqual([0, '']);
  });
});

test('results and messages are the same on any number of workers', () => {
  const words = ['dog', 'entity', 'river', 'idea', 'zorp'];
  // Padding makes the input large enough for threads, at little cost.
  const record = (at) =>
    JSON.stringify({ text: `The ${words[at % 5]} and a ${words[at % 3]}.`, pad: 'x'.repeat(9000) });
  const lines = Array.from({ length: 1200 }, (_, at) => (at % 500 === 7 ? '{' : record(at))).join('\n');
  const path = file('large.jsonl', lines);
  const run = (workers, input, piped?) => {
    const { status, stdout, stderr } = semlens(['diversity', input, '--workers', workers], piped);
    return JSON.stringify({ status, stdout, stderr }).replaceAll(path, 'stdin');
  };
  const alone = run('1', path);
  expect(alone).toContain('stdin:1200');
  expect(run('3', path)).toBe(alone);
  expect(run('2', '-', lines)).toBe(alone);
});
