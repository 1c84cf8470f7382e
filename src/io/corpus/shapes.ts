import type { SchemaElement } from 'hyparquet';
import type { Fields } from '../documents/document.ts';
import { isFields } from '../documents/fields.ts';
import { exactJson } from '../exact-json.ts';

/** The type of a column: a plain one, a list or a struct. What fits no other is `text`, and is written as JSON. */
export type Shape = 'unknown' | 'boolean' | 'integer' | 'large' | 'double' | 'text' | [Shape] | Struct;
export type Struct = Map<string, Shape>;

/** An object with more keys, or deeper, is a lookup table or a tree rather than a struct. */
const MOST_MEMBERS = 200;
const MOST_LEVELS = 20;

function plainShape(value: unknown): Shape {
  if (typeof value === 'bigint') return BigInt.asIntN(64, value) === value ? 'large' : 'text';
  if (typeof value === 'number') return Number.isSafeInteger(value) ? 'integer' : 'double';
  return typeof value === 'boolean' ? 'boolean' : 'text';
}

/** Widens a struct, in place, to hold the fields. */
export function widenStruct(struct: Struct, fields: Fields, level: number = 0): void {
  for (const [key, value] of Object.entries(fields))
    struct.set(key, widen(struct.get(key) ?? 'unknown', value, level));
}

function widen(shape: Shape, value: unknown, level: number): Shape {
  if (value === null || value === undefined) return shape;
  if (shape === 'text' || level > MOST_LEVELS) return 'text';
  if (Array.isArray(value) && (shape === 'unknown' || Array.isArray(shape))) {
    const before = shape === 'unknown' ? shape : shape[0];
    return [value.reduce((item: Shape, member) => widen(item, member, level + 1), before)];
  }
  if (isFields(value) && (shape === 'unknown' || shape instanceof Map)) {
    const struct: Struct = shape === 'unknown' ? new Map() : shape;
    widenStruct(struct, value, level + 1);
    return struct.size > MOST_MEMBERS ? 'text' : struct;
  }
  const own = plainShape(value);
  if (shape === 'unknown' || shape === own) return own;
  // An integer fits both wider kinds of number, but a double would round a `large` one.
  const [narrow, wide] = own === 'integer' ? [own, shape] : [shape, own];
  return narrow === 'integer' && (wide === 'large' || wide === 'double') ? wide : 'text';
}

const PLAIN_TYPES = {
  boolean: { type: 'BOOLEAN' },
  integer: { type: 'INT64' },
  large: { type: 'INT64' },
  double: { type: 'DOUBLE' },
} as const;

const isStruct = (shape: Shape): shape is Struct => shape instanceof Map && shape.size > 0;

/** A column's part of a Parquet schema, which lists its tree depth first. */
export function schemaOf(name: string, shape: Shape): SchemaElement[] {
  const node = { name, repetition_type: 'OPTIONAL' } as const;
  if (isStruct(shape)) {
    return [
      { ...node, num_children: shape.size },
      ...[...shape].flatMap(([key, member]) => schemaOf(key, member)),
    ];
  }
  if (Array.isArray(shape)) {
    return [
      { ...node, converted_type: 'LIST', num_children: 1 },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      ...schemaOf('element', shape[0]),
    ];
  }
  const plain = typeof shape === 'string' && shape !== 'unknown' && shape !== 'text';
  return [{ ...node, ...(plain ? PLAIN_TYPES[shape] : { type: 'BYTE_ARRAY', converted_type: 'UTF8' }) }];
}

/** A value as the Parquet writer takes it for a column of that shape. */
export function fitted(value: unknown, shape: Shape): unknown {
  if (value === null || value === undefined) return null;
  if (isStruct(shape)) {
    const members = new Map(Object.entries(value));
    return Object.fromEntries([...shape].map(([key, member]) => [key, fitted(members.get(key), member)]));
  }
  if (Array.isArray(shape)) return (value as unknown[]).map((item) => fitted(item, shape[0]));
  if (shape === 'integer' || shape === 'large') return BigInt(value as number);
  return shape === 'boolean' || shape === 'double' || typeof value === 'string' ? value : exactJson(value);
}
