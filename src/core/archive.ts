import { InputError } from './errors.ts';

/*
 * The one binary layout of assets, weights and models, little-endian:
 *
 *   "SEMLENS\0" | checksum of all that follows (u32) | header length (u32) | JSON header | arrays
 *
 * The header and each array are padded to 16 bytes, so the arrays are read in place.
 */

const MAGIC = 'SEMLENS\0';
const PREFIX_BYTES = 16;
const TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export interface ArchiveFormat {
  /** What the file holds, as a user would say it: `model`, `tagger`. */
  readonly kind: string;
  readonly version: number;
}

interface Header extends ArchiveFormat {
  readonly arrays: [type: keyof typeof TYPES, length: number][];
  readonly contents: unknown;
}

const padded = (bytes: number): number => Math.ceil(bytes / 16) * 16;

/** Each step is a bijection of the running hash, so any one changed word changes the result. */
function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset + 12, (bytes.length - 12) >> 2);
  let hash = 0;
  for (let index = 0; index < words.length; index++) {
    hash = Math.imul(hash ^ words[index], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Stores JSON values with typed arrays anywhere among them. */
export function packArchive(format: ArchiveFormat, contents: unknown): Uint8Array {
  const arrays: NumberArray[] = [];
  const contentsJson = JSON.stringify(contents, function (this: Record<string, unknown>, key, value) {
    // `this[key]` is the value before a Buffer's toJSON has turned it into a list.
    return ArrayBuffer.isView(this[key]) ? { $array: arrays.push(this[key] as NumberArray) - 1 } : value;
  });
  const header: Header = {
    kind: format.kind,
    version: format.version,
    arrays: arrays.map((array) => [array[Symbol.toStringTag], array.length]),
    contents: JSON.parse(contentsJson),
  };
  const headerBytes = new TextEncoder().encode(JSON.stringify(header));
  let offset = padded(PREFIX_BYTES + headerBytes.length);
  const bytes = new Uint8Array(arrays.reduce((size, array) => size + padded(array.byteLength), offset));
  bytes.set(new TextEncoder().encode(MAGIC));
  bytes.set(headerBytes, PREFIX_BYTES);
  for (const array of arrays) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += padded(array.byteLength);
  }
  const view = new DataView(bytes.buffer);
  view.setUint32(12, headerBytes.length, true);
  view.setInt32(8, checksum(bytes), true);
  return bytes;
}

/**
 * Reads what `packArchive` stored; the arrays are views of `input`. Name the `file` when it is the user's:
 * it is then checked for damage, which the package's own assets skip to keep start-up short.
 */
export function unpackArchive<Contents>(format: ArchiveFormat, input: Uint8Array, file?: string): Contents {
  const bytes = input.byteOffset % 8 === 0 ? input : new Uint8Array(input);
  const refuse = (reason: string): InputError => new InputError(reason, { file });
  const text = (start: number, end: number): string => new TextDecoder().decode(bytes.subarray(start, end));
  if (bytes.length < PREFIX_BYTES || text(0, MAGIC.length) !== MAGIC) {
    throw refuse(`this is not a semlens ${format.kind} file.`);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file !== undefined && (bytes.length % 16 !== 0 || view.getInt32(8, true) !== checksum(bytes))) {
    throw refuse(
      `this ${format.kind} file is damaged or cut short. Restore it from a copy, or make it again.`,
    );
  }
  const headerEnd = PREFIX_BYTES + view.getUint32(12, true);
  const header: Header = JSON.parse(text(PREFIX_BYTES, headerEnd));
  if (header.kind !== format.kind)
    throw refuse(`this is a semlens ${header.kind} file, not a ${format.kind}.`);
  if (header.version > format.version) {
    throw refuse(
      `this ${format.kind} has format version ${header.version}, and this semlens reads up to ${format.version}. Upgrade semlens.`,
    );
  }
  let offset = padded(headerEnd);
  const arrays = header.arrays.map(([type, length]) => {
    const array = new TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + offset, length);
    offset += padded(array.byteLength);
    return array;
  });
  return withArrays(header.contents, arrays) as Contents;
}

function withArrays(value: unknown, arrays: NumberArray[]): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const fields = value as Record<string, unknown>;
  if (typeof fields.$array === 'number') return arrays[fields.$array];
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(fields)) {
    if (typeof fields[key] === 'object') fields[key] = withArrays(fields[key], arrays);
  }
  return value;
}
