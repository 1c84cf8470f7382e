import { InputError } from '../../core/errors.ts';
import type { SenseDescription } from '../../taxonomy/description.ts';
import { unhyphenated, wordKey } from '../../taxonomy/word-index.ts';
import type { Headings, LookupTable } from '../lookup-table.ts';
import type { TableRow } from '../table.ts';
import { Terms } from './terms.ts';

/** Each name alone and with each suffix, as in `parent term`. */
const suffixed = (names: string, suffixes: string[]): string[] =>
  names.split(' ').flatMap((name) => ['', ...suffixes].map((suffix) => name + suffix));

const CHILD =
  'child hyponym narrower subclass subcategory subtype term concept name label preflabel category class';
const PARENT = 'parent broader hypernym superclass supercategory supertype isa subclassof category class';

/** `category` is the parent beside `subcategory`, and the child beside `parent`. */
export const CHILD_PARENT_HEADINGS: Headings = [
  [...suffixed(CHILD, ['term', 'name', 'label']), 'childid', 'id'],
  suffixed(PARENT, ['term', 'name', 'label', 'category', 'id']),
  ['synonyms', 'synonym', 'aliases', 'alias', 'altlabels', 'altlabel'],
  ['definition', 'gloss', 'description'],
  ['id', 'code', 'termid', 'conceptid', 'categoryid', 'childid'],
];

const termOf = (label: string): string => unhyphenated(wordKey(label));

/** A database's export names each parent by its id. There, one that is no row's id, such as NULL, is no parent. */
function parentLabeller(rows: readonly TableRow[]): (parent: string) => string {
  const labelOfId = new Map(rows.flatMap(({ cells: [child, , , , id] }) => (id ? [[id, child]] : [])));
  const usesIds = rows.some(
    ({ cells: [, parent = ''] }) => termOf(labelOfId.get(parent) ?? parent) !== termOf(parent),
  );
  return (parent) => (usesIds ? (labelOfId.get(parent) ?? '') : parent);
}

/** Roots that open a table without a header look like its title. They start at the first that has a child. */
function openingRoots({ title, rows }: LookupTable): readonly TableRow[] {
  const first = title.findIndex((root) =>
    rows.some(({ cells: [, parent = ''] }) => termOf(parent) === termOf(root.cells[0])),
  );
  return first < 0 ? [] : title.slice(first);
}

/** A table with one link a row: the child, then its parent. A header may order them, and add further columns. */
export function readChildParent(table: LookupTable, file: string): SenseDescription[] {
  const terms = new Terms(file);
  const declare = (label: string, line: number): string => {
    const id = termOf(label);
    terms.label(id, label, line);
    return id;
  };
  const labelOf = parentLabeller(table.rows);
  for (const { cells, line } of [...openingRoots(table), ...table.rows]) {
    if (cells.slice(table.width).some(Boolean)) {
      throw new InputError(
        'too many columns. Give a child and its parent, or a header that names "child" and "parent".',
        { file, line },
      );
    }
    const [child, parents = '', synonyms = '', gloss] = cells;
    if (!child) throw new InputError('the child is missing.', { file, line });
    const term = terms.get(declare(child, line));
    for (const parent of listed(parents, /\|/).map(labelOf).filter(Boolean))
      term.parents.push(declare(parent, line));
    for (const synonym of listed(synonyms, /[|;,]/)) term.synonyms.push(synonym);
    term.gloss ||= gloss;
  }
  return terms.describe();
}

function listed(cell: string, separator: RegExp): string[] {
  return cell
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
}
