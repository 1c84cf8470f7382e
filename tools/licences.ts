import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of each package that one of these files belongs to. */
export function licencesOf(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/')) ?? []));
  const texts = [...folders].sort().map((folder) => {
    const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} is bundled, but has no licence file.`);
    return `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}\n`;
  });
  return texts.join('\n----------\n\n');
}
