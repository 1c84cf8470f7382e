import { InputError } from '../core/errors.ts';
import type { Alias } from '../extraction/aliases.ts';
import type { Source } from './source.ts';
import { columnKey, readTable } from './table.ts';

const ALIAS_COLUMNS = ['alias', 'aliases', 'from', 'variant', 'synonym'];
const NAME_COLUMNS = ['canonical', 'canonicalname', 'name', 'to', 'preferred', 'target', 'entity'];

/** Reads rows of an alias and the name to use for it. A header may put them in other columns. */
export async function readAliases(source: Source): Promise<Alias[]> {
  const file = source.name;
  if (source.format.startsWith('json')) {
    throw new InputError('aliases are a table in TSV or CSV: an alias, then the name to use.', { file });
  }
  const rows = (await readTable(source, { quotedTabs: true })).filter(
    ({ cells }) => !cells[0].startsWith('# '),
  );
  const keys = rows[0]?.cells.map(columnKey) ?? [];
  const named = [ALIAS_COLUMNS, NAME_COLUMNS].map((names) => keys.findIndex((key) => names.includes(key)));
  const hasHeader = !named.includes(-1);
  return rows.slice(hasHeader ? 1 : 0).map(({ cells, line }) => {
    const trimmed = cells.map((cell) => cell.trim());
    const columns = hasHeader ? named.map((column) => trimmed[column]) : trimmed;
    const [alias, name, ...more] = columns.filter(Boolean);
    if (!name || more.length > 0) {
      throw new InputError(
        'expected two columns, separated by a tab or comma: an alias, then the name to use.',
        { file, line },
      );
    }
    return { alias, name, file, line };
  });
}
