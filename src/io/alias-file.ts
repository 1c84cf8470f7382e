import { InputError } from '../core/errors.ts';
import type { Alias } from '../extraction/aliases.ts';
import { readLookupTable } from './lookup-table.ts';
import type { Source } from './source.ts';

const HEADINGS = [
  ['alias', 'aliases', 'from', 'variant', 'synonym', 'old', 'oldname', 'nickname', 'name'],
  [
    'canonical',
    'canonicalname',
    'name',
    'to',
    'preferred',
    'preferredname',
    'target',
    'entity',
    'new',
    'newname',
  ],
];

/** Reads rows of an alias and the name to use for it. A header may put them in other columns. */
export async function readAliases(source: Source): Promise<Alias[]> {
  const file = source.name;
  if (source.format.startsWith('json')) {
    throw new InputError('aliases are a table in TSV, CSV or xlsx: an alias, then the name to use.', {
      file,
    });
  }
  const { rows } = await readLookupTable(source, HEADINGS);
  return rows.map(({ cells, line }) => {
    const [alias, name, ...more] = cells.filter(Boolean);
    if (!name || more.length > 0) {
      throw new InputError(
        'expected two columns, separated by a tab or comma: an alias, then the name to use.',
        { file, line },
      );
    }
    return { alias, name, file, line };
  });
}
