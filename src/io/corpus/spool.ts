import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { fileError } from '../system-errors.ts';

/** Values kept on disk for a second pass, so that memory does not grow with the corpus. */
export class Spool<Value> {
  private readonly descriptor: number;
  private readonly lengths: number[] = [];

  constructor() {
    const path = join(tmpdir(), `semlens-${crypto.randomUUID()}`);
    try {
      this.descriptor = openSync(path, 'wx+', 0o600);
    } catch (error) {
      throw fileError(error, 'write', tmpdir());
    }
    // The open file outlives its name, so not even a kill leaves it behind.
    unlinkSync(path);
  }

  add(value: Value): void {
    const bytes = serialize(value);
    try {
      writeFileSync(this.descriptor, bytes);
    } catch (error) {
      throw fileError(error, 'write', tmpdir());
    }
    this.lengths.push(bytes.length);
  }

  *[Symbol.iterator](): Generator<Value> {
    let position = 0;
    for (const length of this.lengths) {
      const bytes = Buffer.allocUnsafe(length);
      position += readSync(this.descriptor, bytes, 0, length, position);
      yield deserialize(bytes);
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
