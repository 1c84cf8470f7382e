import type { ParquetParsers, SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { isFields } from './fields.ts';

const INT96_BYTES = 12;
/** What any value is taken to weigh beside its text. */
const VALUE_BYTES = 32;

const isString = ({ converted_type, logical_type }: SchemaElement): boolean =>
  converted_type === 'UTF8' || logical_type?.type === 'STRING';

/**
 * The schema without the meanings of its leaves. Read and written under it, timestamps and decimals are never
 * converted, and so lose nothing. The library cannot write Spark's INT96, but twelve plain bytes are stored alike.
 */
export function storedSchema(schema: readonly SchemaElement[]): SchemaElement[] {
  return schema.map((element) => {
    const { name, type, type_length, repetition_type } = element;
    if (type === undefined) return element;
    if (type === 'INT96')
      return { name, repetition_type, type: 'FIXED_LEN_BYTE_ARRAY', type_length: INT96_BYTES };
    return {
      name,
      repetition_type,
      type,
      type_length,
      converted_type: isString(element) ? 'UTF8' : undefined,
    };
  });
}

/** ISO 8601 with all the digits that were stored; a `Date` keeps three. */
function timestamp(ticks: bigint, digits: number): string {
  const perSecond = 10n ** BigInt(digits);
  const fraction = ((ticks % perSecond) + perSecond) % perSecond;
  const date = new Date(Number((ticks - fraction) / perSecond) * 1000);
  return date.toJSON()?.replace('.000Z', `.${String(fraction).padStart(digits, '0')}Z`) ?? String(ticks);
}

const strictDecoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Bytes that are not UTF-8 stay bytes. */
export function textOrBytes(bytes: Uint8Array): string | Uint8Array {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return bytes;
  }
}

export const PARSERS: ParquetParsers = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: (ticks) => timestamp(ticks, 3),
  timestampFromMicroseconds: (ticks) => timestamp(ticks, 6),
  timestampFromNanoseconds: (ticks) => timestamp(ticks, 9),
  dateFromDays: (days) => new Date(days * 86_400_000).toJSON()?.split('T')[0] ?? days,
  stringFromBytes: (bytes) => bytes && textOrBytes(bytes),
};

/** A value as JSON has it: bytes in base64, integers as numbers where those are exact. */
export function jsonValue(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  if (!isFields(value)) return Array.from(value as Iterable<unknown>, jsonValue);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, jsonValue(member)]));
}

/** Whether a column holds decimals with more digits than a double, such as ids from a data warehouse. */
export function isWideDecimal({ converted_type, precision = 0 }: SchemaElement): boolean {
  return converted_type === 'DECIMAL' && precision > 15;
}

/** A stored decimal: an integer if its scale is 0, else its digits as text. */
export function exactDecimal(stored: unknown, scale: number = 0): unknown {
  if (stored === null || stored === undefined) return null;
  const unscaled =
    stored instanceof Uint8Array
      ? BigInt.asIntN(stored.length * 8, BigInt(`0x0${Buffer.from(stored).toString('hex')}`))
      : BigInt(stored as bigint);
  if (scale === 0) return jsonValue(unscaled);
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

/** Roughly the bytes that a value takes, for gathering rows into parts and row groups. */
export function sizeOf(value: unknown): number {
  if (typeof value === 'string' || value instanceof Uint8Array) return value.length + VALUE_BYTES;
  if (typeof value !== 'object' || value === null) return VALUE_BYTES;
  return Object.values(value).reduce((sum: number, member) => sum + sizeOf(member), 0);
}
