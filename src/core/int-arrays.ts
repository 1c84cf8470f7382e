/** A copy with room for twice as much, or for `least` if that is more. */
export function doubled(values: Int32Array, least: number = 0): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(Math.max(least, 2 * values.length));
  larger.set(values);
  return larger;
}

/** 0, 1, … up to `count`. */
export function range(count: number): Int32Array {
  const numbers = new Int32Array(count);
  for (let number = 0; number < count; number++) numbers[number] = number;
  return numbers;
}

/** One stable pass of a radix sort. */
export function sortedBy(items: Int32Array, keyOf: (item: number) => number, keyCount: number): Int32Array {
  const keys = items.map(keyOf);
  const next = new Int32Array(keyCount + 1);
  for (let index = 0; index < keys.length; index++) next[keys[index] + 1]++;
  for (let key = 0; key < keyCount; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(items.length);
  for (let index = 0; index < keys.length; index++) sorted[next[keys[index]]++] = items[index];
  return sorted;
}

/** The first place in values[start, end) whose value is at least `value`. */
export function lowerBound(values: Int32Array, start: number, end: number, value: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
