import { InputError } from '../../core/errors.ts';
import type { TaxonomyDescription } from '../../taxonomy/description.ts';
import type { Taxonomy } from '../../taxonomy/taxonomy.ts';
import type { TableRow } from '../table.ts';

const SYNSET_ID = /^\d{8}-[nvars]$/;

export function isOmw(rows: readonly TableRow[]): boolean {
  const first = rows.find(({ cells }) => !cells[0].startsWith('#'));
  return first !== undefined && SYNSET_ID.test(first.cells[0]) && first.cells.length > 2;
}

/**
 * An Open Multilingual Wordnet tab file: another language's words on WordNet 3.0's synsets and links.
 * The format has no sense order, so a word's first sense is its first in the file.
 */
export function readOmw(
  rows: readonly TableRow[],
  file: string,
  wordnet: Taxonomy,
): Pick<TaxonomyDescription, 'senses' | 'words'> {
  const words: [string, string[]][] = [];
  const formsOf = new Map<string, string[]>();
  const glossOf = new Map<string, string>();
  for (const { cells, line } of rows) {
    const [id, type, value] = cells;
    if (id.startsWith('#')) continue;
    if (!SYNSET_ID.test(id) || value === undefined) {
      throw new InputError(
        'expected a synset, a type and a value, as in "02084071-n<TAB>spa:lemma<TAB>perro".',
        { file, line },
      );
    }
    if (/(?:^|:)def$/.test(type) && !glossOf.has(id)) glossOf.set(id, cells[3] ?? value);
    if (!/(?:^|:)lemma$/.test(type) || value === '') continue;
    words.push([value, [id]]);
    formsOf.set(id, [...(formsOf.get(id) ?? []), value]);
  }
  const senses = Array.from({ length: wordnet.senseCount }, (_, number) => {
    const sense = wordnet.describe(number);
    return { ...sense, forms: formsOf.get(sense.id) ?? [], gloss: glossOf.get(sense.id) ?? sense.gloss };
  });
  return { senses, words };
}
