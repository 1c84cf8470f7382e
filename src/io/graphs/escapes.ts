/*
 * A table cannot hold every name as it is: a tab or a line break would end it, and a spreadsheet would run
 * `=…`. A fact with such a name is written with all three names as JSON strings. Quotes around only one or
 * two of the names are part of them.
 */

export type FactNames = [subject: string, relation: string, object: string];

const UNWRITABLE = /[\t\n\r\uFEFF\p{Cs}]|^\s*$/u;
const FORMULA = /^[=+\-@\t\r]/;
const GUARDED_FORMULA = /^'+[=+\-@\t\r]/;

const inQuotes = (name: string): boolean => name[0] === '"' && name.length > 2 && name.endsWith('"');

export function isEscaped(subject: string, relation: string, object: string): boolean {
  return inQuotes(relation) && inQuotes(subject) && inQuotes(object);
}

export function needsEscape(names: FactNames, format: 'tsv' | 'csv'): boolean {
  return (
    isEscaped(...names) ||
    names.some((name) => UNWRITABLE.test(name) || (format === 'csv' && FORMULA.test(name)))
  );
}

export function unescaped(cell: string): string {
  try {
    return JSON.parse(cell);
  } catch {
    // Another program quoted it, as CSV does.
    return cell.slice(1, -1).replaceAll('""', '"');
  }
}

/** A CSV report puts an apostrophe before a cell that a spreadsheet would run. */
export function withoutFormulaGuard(cell: string): string {
  return GUARDED_FORMULA.test(cell) ? cell.slice(1) : cell;
}
