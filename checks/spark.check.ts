/** Runs the Spark job on a standalone master and two workers on loopback, and kills one worker on the way. */
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readDocuments } from '../src/io/documents/read-documents.ts';
import { shared, verify } from './harness.ts';

const HOST = '127.0.0.1';
const SHARDS = 8;
const PATIENCE_MS = 10 * 60_000;
const SPARK = resolve('.cache/spark');
const CLI = resolve('dist/cli.js');

if (!existsSync(join(SPARK, 'bin/spark-submit'))) {
  const packages = ['pyspark=4.1', 'python=3.12', 'openjdk=17'];
  execFileSync('micromamba', ['create', '-y', '-q', '-p', SPARK, '-c', 'conda-forge', ...packages], {
    stdio: 'inherit',
  });
}

const folder = mkdtempSync(join(tmpdir(), 'semlens-spark-'));
const at = (...parts: string[]): string => join(folder, ...parts);
const env = {
  ...process.env,
  PATH: `${join(SPARK, 'bin')}${delimiter}${process.env.PATH}`,
  JAVA_HOME: join(SPARK, 'lib/jvm'),
  SPARK_HOME: join(SPARK, 'lib/python3.12/site-packages/pyspark'),
  PYSPARK_PYTHON: join(SPARK, 'bin/python'),
  // The web pages of the master and the workers cannot be turned off; this binds them to loopback too.
  SPARK_LOCAL_IP: HOST,
  SPARK_LOCAL_HOSTNAME: HOST,
  SPARK_LOCAL_DIRS: at('local'),
  SPARK_MASTER_OPTS: '-Dspark.master.rest.enabled=false',
  // These virtual machines live too briefly to gain from the optimising compiler.
  JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.net.preferIPv4Stack=true',
};

/** A Spark process in a process group of its own, with its log. */
class SparkProcess {
  static readonly started: SparkProcess[] = [];
  readonly status: Promise<number | null>;
  log = '';
  private readonly child: ChildProcess;

  constructor(program: string, args: string[]) {
    this.child = spawn(join(env.SPARK_HOME, 'bin', program), args, { env, cwd: folder, detached: true });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on('data', (chunk) => {
        this.log += chunk;
        this.child.emit('logged');
      });
    }
    this.status = once(this.child, 'close').then(([status]) => status);
    SparkProcess.started.push(this);
  }

  async logs(pattern: RegExp): Promise<string> {
    const ended = this.status.then(() => 'ended');
    for (let last: unknown; ; last = await Promise.race([once(this.child, 'logged'), ended])) {
      const [found] = pattern.exec(this.log) ?? [];
      if (found) return found;
      if (last === 'ended') throw new Error(`Spark ended before ${pattern}:\n${this.log.slice(-6000)}`);
    }
  }

  /** With its executors, as when a machine is lost. */
  kill(): void {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid, 'SIGKILL');
  }
}

process.on('exit', () => {
  for (const started of SparkProcess.started) started.kill();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
setTimeout(() => {
  verify(`Spark finishes in time:\n${SparkProcess.started.at(-1)?.log.slice(-6000)}`, false);
  process.exit();
}, PATIENCE_MS).unref();

function daemon(name: string, ...args: string[]): SparkProcess {
  const loopback = ['--host', HOST, '--port', '0', '--webui-port', '0'];
  return new SparkProcess('spark-class', [`org.apache.spark.deploy.${name}`, ...loopback, ...args]);
}

function submit(master: string, workers: number, args: string[]): SparkProcess {
  const settings = {
    'spark.driver.host': HOST,
    'spark.driver.bindAddress': HOST,
    'spark.ui.enabled': false,
    'spark.executor.memory': '600m',
    'spark.cores.max': workers,
    // Every worker has an executor before the first task, and every file is a task.
    'spark.scheduler.minRegisteredResourcesRatio': 1,
    'spark.scheduler.maxRegisteredResourcesWaitingTime': '5m',
    'spark.sql.files.openCostInBytes': '128m',
    'spark.log.level': 'INFO',
  };
  return new SparkProcess('spark-submit', [
    ...['--master', master],
    ...Object.entries(settings).flatMap(([name, value]) => ['--conf', `${name}=${value}`]),
    resolve('integrations/spark/semlens_job.py'),
    ...args,
    ...['--semlens', `'${process.execPath}' '${CLI}'`],
  ]);
}

async function finishes(what: string, job: SparkProcess, status: number): Promise<void> {
  const actual = await job.status;
  verify(`${what} ends with status ${status}`, actual === status);
  if (actual !== status) throw new Error(job.log.slice(-6000));
}

function locally(...args: string[]): string {
  const options = { encoding: 'utf8', maxBuffer: 1 << 28, stdio: 'pipe' } as const;
  return execFileSync(process.execPath, [CLI, ...args], options);
}

const sortedLines = (text: string): string[] => text.split('\n').filter(Boolean).sort();

async function recordsIn(path: string): Promise<string[]> {
  const records: string[] = [];
  for await (const { fields } of readDocuments(path)) records.push(JSON.stringify(fields));
  return records.sort();
}

const articles = shared('data/text/onestopenglish.jsonl');
const lines = readFileSync(articles, 'utf8').split('\n').filter(Boolean);
mkdirSync(at('jsonl'));
for (let shard = 0; shard < SHARDS; shard++) {
  const own = lines.filter((_, index) => index % SHARDS === shard);
  writeFileSync(
    at('jsonl', `${shard}.jsonl`),
    `${[...own, ...(shard === 0 ? ['{"text": cut'] : [])].join('\n')}\n`,
  );
}

const master = await daemon('master.Master').logs(/spark:\/\/[\d.]+:\d+/);
const workers = ['first', 'second'].map((name) =>
  daemon('worker.Worker', '--cores', '1', '--memory', '1g', '--work-dir', at(name), master),
);
for (const worker of workers) await worker.logs(/Successfully registered with master/);

const criterion = ['--measure', 'generality', '--min', '3.9'];
const filtering = submit(master, 2, [at('jsonl'), at('kept'), 'filter', ...criterion, '--annotate']);
await filtering.logs(/Finished task/);
workers[0].kill();
await finishes('a filter over JSONL with one bad record', filtering, 1);
verify('the bad record is counted', filtering.log.includes('semlens: skipped 1 bad record'));
verify(
  'a task of the killed worker ran a second time',
  /Lost executor.*Starting task \d+\.1 /s.test(filtering.log),
);
const parts = readdirSync(at('kept')).filter((name) => name.startsWith('part-'));
const kept = sortedLines(parts.map((name) => readFileSync(at('kept', name), 'utf8')).join(''));
verify(
  `its ${kept.length} of ${lines.length} records equal the local run's, byte for byte`,
  kept.length > 0 &&
    isDeepStrictEqual(kept, sortedLines(locally('filter', articles, ...criterion, '--annotate'))),
);

const table = shared('data/text/fineweb15-snappy.parquet');
await finishes('scoring Parquet', submit(master, 1, [table, at('scored'), 'diversity']), 0);
locally('diversity', table, '--annotate', '-o', at('local.parquet'));
const scored = await recordsIn(at('scored'));
verify(
  `its ${scored.length} rows equal the local run's`,
  scored.length > 0 && isDeepStrictEqual(scored, await recordsIn(at('local.parquet'))),
);
process.exit();
