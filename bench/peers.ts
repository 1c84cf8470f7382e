import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { shared } from '../checks/harness.ts';
import { benchFile } from './inputs.ts';
import { type Command, costs, duration, printHeader, printRow, run, semlens } from './timing.ts';

/** Races whole processes, and gives each one's speed as a multiple of the first's. */
async function compare(
  job: string,
  contenders: Record<string, Command>,
  leastRounds: number = 3,
): Promise<void> {
  const results = await costs(Object.values(contenders), leastRounds);
  for (const [index, name] of Object.keys(contenders).entries()) {
    const { seconds, megabytes } = results[index];
    printRow(
      index === 0 ? job : '',
      name,
      duration(seconds),
      megabytes.toFixed(0),
      `${(results[0].seconds / seconds).toFixed(2)}×`,
    );
  }
}

const alone = (...args: string[]): Command => semlens(...args, '--workers', '1');

async function text(): Promise<void> {
  const script = benchFile('wink.js');
  buildSync({ entryPoints: ['bench/wink.ts'], outfile: script });
  const wink = (input: string): Command => [process.execPath, script, input];
  const articles = readFileSync(shared('data/text/onestopenglish.jsonl'), 'utf8');
  const usual = benchFile('usual.jsonl', articles.repeat(7));
  const large = benchFile('large.jsonl', articles.repeat(70));
  const parquet = benchFile('large.parquet');
  run(semlens('diversity', large, '--annotate', '-o', parquet));
  const sentence = 'Living things respond to stimuli and adapt to environmental changes.';
  const novel = shared('data/text/gutenberg/melville-moby_dick.txt');

  await compare('One sentence', {
    'wink-nlp, tagging': wink(sentence),
    '`diversity`': semlens('diversity', '--text', sentence),
  });
  await compare('16 MB of JSONL', {
    'wink-nlp, tagging': wink(usual),
    '`diversity`': alone('diversity', usual),
    '`diversity --senses context`': alone('diversity', usual, '--senses', 'context'),
    '`extract`': alone('extract', usual),
  });
  await compare('163 MB, `diversity`', {
    JSONL: alone('diversity', large),
    'JSONL, two workers': semlens('diversity', large, '--workers', '2'),
    gzip: alone('diversity', benchFile('large.jsonl.gz', gzipSync(readFileSync(large)))),
    Parquet: alone('diversity', parquet),
  });
  await compare('Moby Dick', {
    '`diversity`': alone('diversity', novel),
    '`timeline`': alone('timeline', novel),
  });
}

async function rules(): Promise<void> {
  const amie = process.env.AMIE?.split(' ');
  const amiesFloors =
    '--bindings any --min-head-coverage 0.01 --min-pca-confidence 0.1 --min-confidence 0'.split(' ');
  for (const name of ['WN18RR', 'FB15k-237']) {
    const graph = shared('data/graphs', name, 'train.txt');
    const contenders = {
      ...(amie && { AMIE: [...amie, '-nc', '1', graph] }),
      '`rules`, AMIE’s floors': alone('rules', graph, '--max-length', '2', ...amiesFloors),
      '`rules`': alone('rules', graph, '--max-length', '2'),
    };
    await compare(`${name}, length 2`, contenders, 1);
    const length = name === 'WN18RR' ? '5' : '3';
    await compare(
      `${name}, length ${length}`,
      { '`rules`': alone('rules', graph, '--max-length', length) },
      1,
    );
  }
}

/** Side by side with the peers, on the evaluation data. `AMIE` in the environment is the command that starts AMIE. */
export async function benchPeers(only: readonly string[]): Promise<void> {
  printHeader('Job', 'Program', 'Time', 'Peak MB', 'Speed');
  for (const part of [text, rules]) if (only.length === 0 || only.includes(part.name)) await part();
}
