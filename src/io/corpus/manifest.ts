import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { VERSION } from '../../core/version.ts';
import { fileError } from '../system-errors.ts';
import type { Counts } from './destination.ts';

const MANIFEST_NAME = '.semlens-manifest.jsonl';
const MANIFEST_VERSION = 1;

/** One finished shard. */
interface ManifestLine {
  readonly version: number;
  readonly shard: string;
  /** A digest of all that decides the results, but for the input. */
  readonly options: string;
  readonly input: string;
  readonly outputs: string;
  readonly counts: Counts;
}

/** Changes when a file does. */
export function stampOf(path: string): string {
  const status = statSync(path, { throwIfNoEntry: false, bigint: true });
  return `${status?.size}:${status?.mtimeNs}`;
}

function parseLine(line: string): ManifestLine[] {
  try {
    const parsed = JSON.parse(line);
    return parsed.version === MANIFEST_VERSION ? [parsed] : [];
  } catch {
    // A line that a kill cut short. Its shard is made again.
    return [];
  }
}

/** Which shards of a folder are finished. It is only appended to, and a shard's last line counts. */
export class Manifest {
  private readonly path: string;
  private readonly options: string;
  private readonly lines: Map<string, ManifestLine>;
  private lastLineIsCut: boolean;

  constructor(folder: string, options: unknown) {
    this.path = join(folder, MANIFEST_NAME);
    this.options = createHash('sha256')
      .update(JSON.stringify([VERSION, options]))
      .digest('hex');
    const text = existsSync(this.path) ? readFileSync(this.path, 'utf8') : '';
    this.lines = new Map(
      text
        .split('\n')
        .flatMap(parseLine)
        .map((line) => [line.shard, line]),
    );
    this.lastLineIsCut = text !== '' && !text.endsWith('\n');
  }

  /** The shard's counts, if it was made from this input under these options and nothing has touched it since. */
  finished(shard: string, input: string, outputs: readonly string[]): Counts | undefined {
    const line = this.lines.get(shard);
    const current =
      line?.options === this.options && line.input === input && line.outputs === outputs.map(stampOf).join();
    return current ? line.counts : undefined;
  }

  record(shard: string, input: string, outputs: readonly string[], counts: Counts): void {
    const { options } = this;
    const line: ManifestLine = {
      version: MANIFEST_VERSION,
      shard,
      options,
      input,
      outputs: outputs.map(stampOf).join(),
      counts,
    };
    try {
      appendFileSync(this.path, `${this.lastLineIsCut ? '\n' : ''}${JSON.stringify(line)}\n`);
    } catch (error) {
      throw fileError(error, 'write', this.path);
    }
    this.lastLineIsCut = false;
  }
}
