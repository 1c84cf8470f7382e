import { InputError, type Place } from '../../core/errors.ts';
import type { Source } from '../source.ts';
import { readText, streamBlocks } from '../text.ts';
import { chosenColumn, type Roles, usualColumns } from './columns.ts';
import { type GraphInputOptions, quoteIn, type RecordSink } from './records.ts';

export function parseJson(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message}.`, place);
  }
}

/** Each record is an object with the three keys, or a list of three names. */
function recordReader(
  roles: Roles,
  options: GraphInputOptions,
  sink: RecordSink,
): (record: unknown, place: Place) => void {
  const roleNames = roles.headings.map(([name]) => name);
  let keys: string[] = [];

  const keysOf = (record: object, place: Place): string[] => {
    const names = Object.keys(record);
    const listed = Array.isArray(record) && names.length === 3 ? [0, 1, 2] : undefined;
    const columns =
      options.columns?.map((column) => chosenColumn(column, names, place)) ??
      listed ??
      usualColumns(names, roles);
    if (columns) return columns.map((column) => names[column]);
    throw new InputError(
      `expected the keys ${roleNames.join(', ')}, found ${names.join(', ') || 'none'}. Name the ones to use with --columns.`,
      place,
    );
  };

  return (record, place) => {
    if (typeof record !== 'object' || record === null) {
      throw new InputError(`expected an object with the keys ${roleNames.join(', ')}.`, place);
    }
    if (keys.length === 0 || !keys.every((key) => key in record)) keys = keysOf(record, place);
    const fields = record as Record<string, unknown>;
    const quote = quoteIn((name) => fields[name]);
    if ((fields[keys[2]] ?? '') === '' && (quote || roles.hasValues)) return;
    const [subject, relation, object] = keys.map((key, role) => {
      const value = fields[key];
      // A larger whole number has lost digits by now, and could merge with another.
      const intact =
        typeof value === 'number' && ((role === 2 && roles.hasValues) || Number.isSafeInteger(value));
      if ((typeof value === 'string' && value !== '') || intact || typeof value === 'boolean')
        return String(value);
      const fault =
        (value ?? '') === ''
          ? 'is empty. Fill it in, or remove the record'
          : 'is not a name. Write it as a string';
      throw new InputError(`the ${roleNames[role]} ${fault}.`, place);
    });
    sink.row(subject, relation, object, place.line, quote);
  };
}

export async function readJsonLineRecords(
  source: Source,
  roles: Roles,
  options: GraphInputOptions,
  sink: RecordSink,
): Promise<void> {
  const take = recordReader(roles, options, sink);
  for await (const { text, line } of streamBlocks(source)) {
    for (const [index, content] of text.split('\n').entries()) {
      const place = { file: source.name, line: line + index };
      if (content.trim() !== '') take(parseJson(content, place), place);
    }
  }
}

export async function readJsonRecords(
  source: Source,
  roles: Roles,
  options: GraphInputOptions,
  sink: RecordSink,
): Promise<void> {
  const take = recordReader(roles, options, sink);
  const records = parseJson(await readText(source), { file: source.name });
  if (!Array.isArray(records))
    throw new InputError('expected a JSON list of records.', { file: source.name });
  for (const [index, record] of records.entries())
    take(record, { file: `${source.name}, record ${index + 1}` });
}
