import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** A package's licence files or, if it ships none, what its manifest says. */
function licenceOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice)/i.test(file))
    .map(read);
  if (texts.length > 0) return [`${name} ${version}`, ...texts].join('\n\n');
  if (!license || !author) throw new Error(`${folder} is bundled, but names no licence or no author.`);
  return `${name} ${version}\n\nBy ${author.name ?? author}, under the ${license} licence: https://spdx.org/licenses/${license}`;
}

/** The licence of each package that one of these files belongs to. */
export function licencesOf(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/')) ?? []));
  return `${[...folders].sort().map(licenceOf).join('\n\n----------\n\n')}\n`;
}
