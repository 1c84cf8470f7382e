import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { cliPath, file, root, scratch, semlens } from '../sandbox.ts';

const ARTICLES = 'examples/articles.jsonl';
const VILLAGE = 'examples/village.tsv';
const MODEL = 'test/inference/couples-v1.model';

/** Runs `script` in bash, where `"$@"` is semlens with these arguments. */
const inShell = (script: string, args: string[]) =>
  spawnSync('bash', ['-c', script, 'bash', process.execPath, cliPath, ...args], {
    cwd: root,
    encoding: 'utf8',
  });

function expectUntouched(path: string) {
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(dirname(path))).toHaveLength(1);
}

test.each([
  'rules FILE -o FILE',
  'complete FILE --pruned FILE',
  `complete ${VILLAGE} --rules FILE -o FILE`,
  `learn ${VILLAGE} --valid FILE -o FILE`,
  `evaluate ${MODEL} ${VILLAGE} --known ${VILLAGE} FILE -o FILE`,
  `diversity ${ARTICLES} --taxonomy FILE -o FILE`,
  `nouns ${ARTICLES} --senses FILE -o FILE`,
  `compare ${ARTICLES} --metadata FILE -o FILE`,
  'timeline FILE --plot FILE',
])('no output replaces an input: %s', (line) => {
  const path = file('input/both.html', 'old');
  const { status, stderr } = semlens(line.split(' ').map((word) => (word === 'FILE' ? path : word)));
  expect([status, stderr]).toEqual([2, `semlens: ${path} is also an input. Write to another file.\n`]);
  expectUntouched(path);
});

test('an input is recognised behind a link, and as standard input', () => {
  const path = file('links/graph.tsv', 'a\tr\tb\n');
  symlinkSync(path, `${path}.soft.tsv`);
  linkSync(path, `${path}.hard.tsv`);
  for (const kind of ['soft', 'hard'])
    expect(semlens(['rules', path, '-o', `${path}.${kind}.tsv`]).status).toBe(2);
  expect(inShell(`"$@" < "${path}"`, ['rules', '-', '-o', path]).status).toBe(2);
});

test('outputs that clash, or have no folder, are refused before any work', () => {
  const plot = join(scratch, 'plot.svg');
  const timeline = (...args: string[]) =>
    semlens(['timeline', '--text', 'A dog.', '--format', 'csv', ...args]);
  expect(timeline('--plot', plot, '-o', `${scratch}/./plot.svg`).stderr).toContain('two outputs');
  expect(timeline('--plot', join(scratch, 'missing/plot.svg'))).toMatchObject({ status: 1, stdout: '' });
});

// A cap on the size of files fails a write part-way, as a full disk does.
test.each([
  ['rows.jsonl', `nouns ${ARTICLES} -o`],
  ['rows.jsonl.gz', `nouns ${ARTICLES} -o`],
  ['rows.parquet', `nouns ${ARTICLES} -o`],
  ['rejects.jsonl', `filter ${ARTICLES} --measure generality --max 0 --rejects`],
  ['plot.svg', `compare ${ARTICLES} --group group --plot`],
  ['rules.csv', `rules ${VILLAGE} -o`],
  ['pruned.ttl', `complete ${VILLAGE} --no-learn --pruned`],
  ['graph.model', `learn ${VILLAGE} --budget 0.1 -o`],
])('a full disk leaves an existing %s as it was', (name, line) => {
  const path = file(`full-${name}/${name}`, 'old');
  const { status, stderr } = inShell('ulimit -f 1; "$@"', [...line.split(' '), path]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^semlens: .+: cannot write it: file too large\.\n$/),
  ]);
  expectUntouched(path);
});

test.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
  ['SIGKILL', null],
] as const)('%s in mid-write leaves an existing output as it was', async (signal, status) => {
  const path = file(`${signal}/out.jsonl`, 'old');
  const folder = dirname(path);
  const child = spawn(process.execPath, [
    cliPath,
    'diversity',
    '--input-format',
    'jsonl',
    '--workers',
    '1',
    '-o',
    path,
  ]);
  child.stdin.on('error', () => {}).write(readFileSync(join(root, ARTICLES), 'utf8').repeat(400));
  await vi.waitUntil(
    () => readdirSync(folder).some((name) => name.endsWith('.part') && statSync(join(folder, name)).size > 0),
    30_000,
  );
  child.kill(signal);
  expect((await once(child, 'exit'))[0]).toBe(status);
  expect(readFileSync(path, 'utf8')).toBe('old');
  // Only a process that is killed outright cannot remove its draft.
  expect(readdirSync(folder)).toHaveLength(signal === 'SIGKILL' ? 2 : 1);
});

test('Ctrl-C before the first result ends the process at once, and leaves nothing', async () => {
  const path = file('early/out.jsonl', 'old');
  const child = spawn(process.execPath, [
    cliPath,
    'extract',
    '--input-format',
    'txt',
    '--workers',
    '1',
    '-o',
    path,
  ]);
  // More than a pipe holds, so the command has started reading by the time that this is written.
  await new Promise((resolve) => child.stdin.write('Anna lives in Sofia. '.repeat(50_000), resolve));
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expectUntouched(path);
});

test('a closed pipe ends quietly, and a full standard output is named', () => {
  const corpus = file('many.jsonl', readFileSync(join(root, ARTICLES), 'utf8').repeat(50));
  expect(inShell('set -o pipefail; "$@" | head -1', ['nouns', corpus])).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(inShell(`ulimit -f 1; "$@" > "${corpus}.out"`, ['nouns', corpus])).toMatchObject({
    status: 1,
    stderr: 'semlens: standard output: cannot write it: file too large.\n',
  });
});
