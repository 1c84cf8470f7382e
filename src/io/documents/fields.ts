import { InputError } from '../../core/errors.ts';
import { columnKey } from '../column-key.ts';
import type { Entry, Fields, Original } from './document.ts';

const NAMES_SHOWN = 20;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** The key that `name` means: itself if it is there, else one that differs in letter case or spacing. */
export function findKey(keys: readonly string[], name: string): string | undefined {
  if (keys.includes(name)) return name;
  const wanted = columnKey(name);
  return keys.find((key) => columnKey(key) === wanted);
}

/** The value of a field, in any letter case. `a.b` is the field of that name, else `b` inside `a`. */
export function fieldValue(fields: Fields, name: string): unknown {
  if (Object.hasOwn(fields, name)) return fields[name];
  const keys = Object.keys(fields);
  const key = findKey(keys, name);
  if (key !== undefined) return fields[key];
  const dot = name.indexOf('.');
  const outer = dot < 0 ? undefined : fieldValue(fields, name.slice(0, dot));
  return typeof outer === 'object' && outer !== null
    ? fieldValue(outer as Fields, name.slice(dot + 1))
    : undefined;
}

function fieldNames(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, value]) =>
    isFields(value) ? fieldNames(value).map((inner) => `${key}.${inner}`) : [key],
  );
}

export function missingField(field: string, names: readonly string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map((name) => JSON.stringify(name.slice(0, 60)));
  if (names.length > NAMES_SHOWN) shown.push('…');
  const others = names.length > 0 ? `It has ${shown.join(', ')}.` : 'It has no fields.';
  return `no field "${field}". ${others} Name the one with the text with \`field\`.`;
}

function kindOf(value: unknown): string {
  if (value === null) return 'null';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object';
  return typeof value === 'boolean' ? String(value) : 'a number';
}

function ownId(fields: Fields): string | number | undefined {
  const id = fieldValue(fields, 'id');
  if (typeof id === 'bigint') return Number.isSafeInteger(Number(id)) ? Number(id) : String(id);
  return typeof id === 'number' || (typeof id === 'string' && id !== '') ? id : undefined;
}

export interface RecordPlace {
  readonly file: string;
  readonly line: number;
  /** Counted from 1, where several records may share a line. */
  readonly position?: number;
}

export function recordEntry(
  record: unknown,
  original: Original,
  field: string,
  place: RecordPlace,
): Entry | InputError {
  if (!isFields(record)) {
    const found = typeof record === 'string' ? 'a string' : kindOf(record);
    return new InputError(`expected an object with a field "${field}", found ${found}.`, place);
  }
  const text = fieldValue(record, field);
  if (text === undefined) return new InputError(missingField(field, fieldNames(record)), place);
  if (typeof text !== 'string')
    return new InputError(`the field "${field}" is ${kindOf(text)}, not text.`, place);
  const { file, line, position } = place;
  const id = ownId(record) ?? (position === undefined ? `${file}:${line}` : `${file}#${position}`);
  return { document: { id, text, file, line, fields: record }, original };
}
