import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const root = fileURLToPath(new URL('..', import.meta.url));
export const cliPath = join(root, 'dist/cli.js');

/** A folder of this test file's own, removed after its tests. */
export const scratch = mkdtempSync(join(tmpdir(), 'semlens-test-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Writes a file into the scratch folder and returns its path. */
export function file(name: string, content: string | Uint8Array) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Runs the built command line from the project's root. `rows` is its output, read as JSONL. */
export function semlens(args: string[], input?: string | Uint8Array) {
  const options = { cwd: root, input, encoding: 'utf8', maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], options);
  return {
    status,
    stdout,
    stderr,
    get rows() {
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
