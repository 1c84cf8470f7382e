import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** The path of a built file of this package, such as `worker.js`, from the source and from the bundle alike. */
export function packagePath(name: string): string {
  return createRequire(import.meta.url).resolve(`#dist/${name}`);
}

export function readAsset(name: string): Uint8Array {
  return readFileSync(packagePath(`assets/${name}`));
}
