import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { constants, deflateRawSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { Random } from '../src/core/random.ts';
import { verify } from './harness.ts';

/* Input past the limits, at its real size, under a cap on the heap and on time; and a disk that fills up. */

const scratch = mkdtempSync(join(tmpdir(), 'semlens-limits-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const NODE = [process.execPath, '--max-old-space-size=1024', resolve('dist/cli.js')];
const SECONDS = 30;

function run(command: string, before: string = ':'): { status: number | null; stderr: string } {
  const script = `${before}; exec "$@" ${command}`;
  return spawnSync('bash', ['-c', script, '-', ...NODE], {
    cwd: scratch,
    encoding: 'utf8',
    timeout: SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
}

function refuses(command: string, name: string, content: string | Uint8Array): void {
  writeFileSync(join(scratch, name), content);
  const { status, stderr } = run(`${command} ${name}`);
  verify(
    `${command} ${name}: ${stderr.split('\n')[0]}`,
    status === 1 && /limit|at most/.test(stderr) && !/\n\s+at /.test(stderr),
  );
}

/** Four gigabytes without a line break, as many small gzip members. */
const endless = Buffer.concat(new Array(256).fill(gzipSync(Buffer.alloc(1 << 24, 'a'))));
for (const format of ['txt', 'md', 'html', 'jsonl', 'csv', 'cha', 'conllu', 'pdf'])
  refuses('diversity', `endless.${format}.gz`, endless);
for (const format of ['tsv', 'jsonl', 'nt', 'ttl']) refuses('inspect', `endless.${format}.gz`, endless);
refuses('diversity --text x --taxonomy', 'endless.obo.gz', endless);

const packed = (member: string): Uint8Array =>
  zipSync({ [member]: new Uint8Array(510 * 2 ** 20) }, { level: 1 });
refuses('diversity', 'bomb.docx', packed('word/document.xml'));
refuses('diversity', 'bomb.xlsx', packed('xl/workbook.xml'));

/** A page whose content is four gigabytes of spaces. A flushed block can be repeated. */
const spaces = deflateRawSync(Buffer.alloc(1 << 24, ' '), { finishFlush: constants.Z_FULL_FLUSH });
const deflated = `\x78\x9c${spaces.toString('latin1').repeat(256)}\x03\x00`;
const pdf = `%PDF-1.4
1 0 obj << /Type /Catalog /Pages 2 0 R >> endobj
2 0 obj << /Type /Pages /Kids [3 0 R] /Count 1 >> endobj
3 0 obj << /Type /Page /Parent 2 0 R /Contents 4 0 R >> endobj
4 0 obj << /Filter /FlateDecode /Length ${deflated.length} >> stream\n${deflated}\nendstream endobj
trailer << /Root 1 0 R >>`;
refuses('diversity', 'bomb.pdf', Buffer.from(pdf, 'latin1'));

const DEEP = 1_000_000;
refuses('diversity', 'deep.html', '<div>'.repeat(DEEP));
refuses(
  'diversity --annotate -o out.csv',
  'deep.jsonl',
  `{"text":"a dog","more":${'['.repeat(DEEP)}${']'.repeat(DEEP)}}`,
);
refuses('diversity --text x --taxonomy', 'deep.xml', `<LexicalResource>${'<a>'.repeat(DEEP)}`);
refuses(
  'diversity --text x --taxonomy',
  'terms.obo',
  Array.from({ length: 1_000_001 }, (_, id) => `[Term]\nid: ${id}\nname: a\n`).join(''),
);
refuses(
  'inspect',
  'relations.tsv',
  Array.from({ length: 1_000_001 }, (_, row) => `a\tr${row}\tb\n`).join(''),
);
const random = new Random(1);
const denseFact = (): string => `e${random.below(40)}\tr${random.below(400)}\te${random.below(40)}\n`;
refuses('rules', 'dense.tsv', Array.from({ length: 100_000 }, denseFact).join(''));
const looseFact = (): string => `e${random.below(300)}\tr${random.below(100)}\te${random.below(300)}\n`;
refuses(
  'rules --max-length 2 --min-support 1 --min-confidence 0',
  'loose.tsv',
  Array.from({ length: 30_000 }, looseFact).join(''),
);

// A cap on the size of files makes writing fail as a full disk does.
for (const command of [
  `nouns ${resolve('examples/articles.jsonl')}`,
  `learn ${resolve('examples/village.tsv')}`,
]) {
  writeFileSync(join(scratch, 'kept.out'), 'old');
  const { status, stderr } = run(`${command} -o kept.out`, 'ulimit -f 4');
  const intact =
    readFileSync(join(scratch, 'kept.out'), 'utf8') === 'old' &&
    !readdirSync(scratch).some((name) => name.endsWith('.part'));
  verify(`a failed write keeps the old file: ${stderr.trim()}`, status === 1 && intact);
}
