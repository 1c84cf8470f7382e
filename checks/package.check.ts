import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { atMost, verify } from './harness.ts';

/* Installs the package outside the checkout, from its tarball and from its git URL, and uses it there. */

const scratch = mkdtempSync(join(tmpdir(), 'semlens-package-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const tool = (name: string): string => resolve('node_modules/.bin', name);

const CONSUMER = `import { complete, type Diversity, Graph, loadAnalyzer, workerPool } from 'semlens';
import { createAnalyzer } from 'semlens/browser';

const score: Diversity = (await loadAnalyzer()).diversity('Living things change.');
const graph = Graph.fromFacts([{ subject: 'a', relation: 'r', object: 'b' }]);
const { kept } = await complete(graph, { executor: workerPool(2) });
// @ts-expect-error: a score may be null
const bits: number = score.diversity;
console.log(bits, kept.length, createAnalyzer.name);
`;

function install(name: string, specifier: string): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  run(folder, 'npm', 'install', '--prefer-offline', specifier);
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  const semlens = (...args: string[]): string =>
    run(folder, join(folder, 'node_modules/.bin/semlens'), ...args);
  const { diversity } = JSON.parse(semlens('diversity', '--text', 'He discovered an unknown entity.'));
  verify(`from the ${name}, diversity scores a sentence`, Math.abs(diversity - Math.log2(105_000)) < 1e-9);
  const inferred = semlens('complete', 'examples/village.tsv', '--format', 'tsv');
  verify(`from the ${name}, complete infers a fact`, inferred.includes('Dimitar\tlives_in\tRavda'));
  // Each of these loads a library of its own, which is missed only outside the checkout.
  semlens('compare', 'examples/articles.jsonl', '--group', 'group', '--plot', 'groups.html');
  semlens('diversity', '--input-format', 'html', '--text', '<p>A dog.</p>', '-o', 'scores.parquet');
  semlens('nouns', '*.parquet', '--field', 'dominantNoun');
  semlens('extract', 'examples/coast', '--encoding', 'utf-8', '--workers', '2', '-o', 'facts.ttl');
  verify(`from the ${name}, Turtle is read back`, JSON.parse(semlens('inspect', 'facts.ttl')).facts > 0);
  return folder;
}

run('.', 'npm', 'pack', '--loglevel', 'warn', '--pack-destination', scratch);
const tarball = join(scratch, `semlens-${manifest.version}.tgz`);
atMost('the tarball, in MB', statSync(tarball).size / 1e6, 15);
console.log(run('.', tool('publint'), '--strict', tarball));
console.log(run('.', tool('attw'), '--profile', 'esm-only', '--format', 'ascii', tarball));

const consumer = install('tarball', tarball);
const installed = run(consumer, 'npm', 'ls', '--all', '--parseable').trim().split('\n').slice(1);
atMost('packages that a consumer installs', installed.length, 20);
writeFileSync(join(consumer, 'main.ts'), CONSUMER);
console.log(run(consumer, tool('tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'main.ts'));
verify(
  'a strict consumer compiles and runs',
  /^\d+\.\d+ 0 /.test(run(consumer, process.execPath, 'main.js')),
);

install('git URL', `git+${pathToFileURL(resolve('.'))}`);
