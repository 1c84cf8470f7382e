import { basename } from 'node:path';
import { list } from 'tar';

/** The text of each file in a tarball whose path fits, by the file's name and in the order of those names. */
export function readTarball(tarball: string, paths: RegExp): Map<string, string> {
  const files = new Map<string, Buffer[]>();
  list({
    file: tarball,
    sync: true,
    filter: (path) => paths.test(path),
    onReadEntry(entry) {
      const chunks: Buffer[] = [];
      files.set(basename(entry.path), chunks);
      entry.on('data', (chunk) => chunks.push(chunk));
    },
  });
  const names = [...files.keys()].sort();
  return new Map(names.map((name) => [name, Buffer.concat(files.get(name) as Buffer[]).toString()]));
}
