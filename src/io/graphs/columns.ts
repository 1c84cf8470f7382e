import { InputError, type Place } from '../../core/errors.ts';
import { unknownName } from '../../core/nearest.ts';
import { columnKey } from '../column-key.ts';

/** What the three columns of a kind of file mean. */
export interface Roles {
  /** For each column, the headings that it usually has, likeliest first. Messages use the first. */
  readonly headings: readonly (readonly string[])[];
  /** Headers of single letters, which are no headings on their own. */
  readonly initials: readonly string[];
  /** Whether the third is a value: it may then be missing, and a table may have a column for each attribute. */
  readonly hasValues: boolean;
}

export const FACT_ROLES: Roles = {
  headings: [
    'subject head source subj from src start headentity entity1 node1 subjectid sourceid startid headid',
    'relation predicate property relationship rel pred relationtype type edge edgetype label relationid verb interaction link',
    'object tail target obj to dst end tailentity entity2 node2 objectid targetid endid tailid destination',
  ].map((names) => names.split(' ')),
  initials: ['s p o', 's r o', 'h r t'],
  hasValues: false,
};

export const FEATURE_ROLES: Roles = {
  headings: [
    'entity subject node name id head',
    'attribute feature property predicate relation key',
    'value literal object tail',
  ].map((names) => names.split(' ')),
  initials: ['e a v'],
  hasValues: true,
};

export const roleNames = ({ headings }: Roles): string[] => headings.map(([name]) => name);

/** SPARQL results head a column `?subject`, and Neo4j's import files `:START_ID`. */
export const headingKey = (name: string): string => columnKey(name).replace(/^[?:]/, '');

/** Where the three roles stand, if these names are their usual headings. */
export function usualColumns(names: readonly string[], roles: Roles): number[] | undefined {
  const keys = names.map(headingKey);
  if (roles.initials.includes(keys.slice(0, 3).join(' '))) return [0, 1, 2];
  const columns = roles.headings.map(
    (usual) => usual.map((key) => keys.indexOf(key)).find((column) => column >= 0) ?? -1,
  );
  if (!columns.includes(-1)) return columns;
  // No fact has a relation that is called `relation`, whatever the other two columns are called.
  return keys.length === 3 && roles.headings[1].slice(0, 2).includes(keys[1]) ? [0, 1, 2] : undefined;
}

/** A column that the user gave by heading, or by number from 1. */
export function chosenColumn(column: string | number, names: readonly string[], place: Place): number {
  const name = String(column);
  if (isColumnNumber(column)) {
    if (Number(name) >= 1 && Number(name) <= names.length) return Number(name) - 1;
    throw new InputError(`there is no column ${name}; they are numbered from 1 to ${names.length}.`, place);
  }
  const found = names.includes(name) ? names.indexOf(name) : names.map(headingKey).indexOf(headingKey(name));
  if (found < 0) throw new InputError(unknownName('column', name, names), place);
  return found;
}

export const isColumnNumber = (column: string | number): boolean => /^\d+$/.test(String(column));
