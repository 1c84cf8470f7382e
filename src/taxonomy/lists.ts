/** Many short lists of numbers in two arrays: list i is items[starts[i]] up to items[starts[i + 1]]. */
export interface NumberLists {
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

/** Strings as UTF-8, laid out like `NumberLists`, so that a stored list is used without being parsed. */
export interface StringList {
  readonly starts: Int32Array;
  readonly bytes: Uint8Array;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function packLists(lists: readonly ArrayLike<number>[]): NumberLists {
  const starts = new Int32Array(lists.length + 1);
  for (let index = 0; index < lists.length; index++) starts[index + 1] = starts[index] + lists[index].length;
  const items = new Int32Array(starts[lists.length]);
  for (let index = 0; index < lists.length; index++) items.set(lists[index], starts[index]);
  return { starts, items };
}

export function listAt({ starts, items }: NumberLists, index: number): Int32Array {
  return items.subarray(starts[index], starts[index + 1]);
}

export function packStrings(strings: readonly string[]): StringList {
  const encoder = new TextEncoder();
  const starts = new Int32Array(strings.length + 1);
  // A UTF-16 unit takes at most three bytes.
  const room = new Uint8Array(3 * strings.reduce((units, string) => units + string.length, 0));
  strings.forEach((string, index) => {
    starts[index + 1] = starts[index] + encoder.encodeInto(string, room.subarray(starts[index])).written;
  });
  return { starts, bytes: room.slice(0, starts[strings.length]) };
}

export function stringAt({ starts, bytes }: StringList, index: number): string {
  return decoder.decode(bytes.subarray(starts[index], starts[index + 1]));
}

/** Compares ASCII without decoding, which costs more than all the rest of a look-up. */
export function isStringAt(list: StringList, index: number, wanted: string): boolean {
  const start = list.starts[index];
  const length = list.starts[index + 1] - start;
  for (let at = 0; at < length; at++) {
    const byte = list.bytes[start + at];
    if (byte > 0x7f) return stringAt(list, index) === wanted;
    if (byte !== wanted.charCodeAt(at)) return false;
  }
  return length === wanted.length;
}
