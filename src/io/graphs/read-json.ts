import { InputError, type Place } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { readText, streamBlocks } from '../text.ts';
import { chosenColumn, roleNames, usualColumns } from './columns.ts';
import { quoteIn, type Reading } from './records.ts';

export function parseJson(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message}.`, place);
  }
}

type Fields = Readonly<Record<string, unknown>>;

const isEmpty = (value: unknown): boolean => (value ?? '') === '';

/** Each record is an object with the three keys, or a list of three names. */
function recordReader({ roles, options, sink }: Reading): (record: unknown, place: Place) => void {
  const expected = roleNames(roles);
  let keys: string[] | undefined;

  const keysOf = (fields: Fields, place: Place): string[] => {
    const names = Object.keys(fields);
    const listed = Array.isArray(fields) && names.length === 3 ? [0, 1, 2] : undefined;
    const columns =
      options.columns?.map((column) => chosenColumn(column, names, place)) ??
      listed ??
      usualColumns(names, roles);
    if (columns) return columns.map((column) => names[column]);
    throw new InputError(
      `expected the keys ${expected.join(', ')}, found ${names.join(', ') || 'none'}. Name the ones to use with \`columns\`.`,
      place,
    );
  };

  const nameOf = (value: unknown, role: number, place: Place): string => {
    if (isEmpty(value))
      throw new InputError(`the ${expected[role]} is empty. Fill it in, or remove the record.`, place);
    if (typeof value === 'string') return value;
    const isMeasure = typeof value === 'number' && role === 2 && roles.hasValues;
    // A larger whole number has lost digits by now, and could merge with another.
    if (isMeasure || Number.isSafeInteger(value) || typeof value === 'boolean') return String(value);
    throw new InputError(`the ${expected[role]} is not a name. Write it as a string.`, place);
  };

  return (record, place) => {
    if (typeof record !== 'object' || record === null)
      throw new InputError(`expected an object with the keys ${expected.join(', ')}.`, place);
    const fields = record as Fields;
    if (!keys || keys.some((key) => fields[key] === undefined)) keys = keysOf(fields, place);
    const quote = 'sentence' in fields ? quoteIn((name) => fields[name]) : undefined;
    const object = fields[keys[2]];
    if (isEmpty(object) && (quote || roles.hasValues)) return;
    const subject = nameOf(fields[keys[0]], 0, place);
    sink.row(subject, nameOf(fields[keys[1]], 1, place), nameOf(object, 2, place), place.line, quote);
  };
}

export async function readJsonLineRecords(source: Source, reading: Reading): Promise<void> {
  const take = recordReader(reading);
  for await (const { text, line } of streamBlocks(source)) {
    text.split('\n').forEach((content, index) => {
      const place = { file: source.name, line: line + index };
      if (content.trim() !== '') take(parseJson(content, place), place);
    });
  }
}

export async function readJsonRecords(source: Source, reading: Reading): Promise<void> {
  const file = source.name;
  const records = parseJson(await readText(source), { file });
  if (!Array.isArray(records)) throw new InputError('expected a JSON list of records.', { file });
  const take = recordReader(reading);
  for (const [index, record] of records.entries()) take(record, { file: `${file}, record ${index + 1}` });
}
