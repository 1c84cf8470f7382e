/** A few numbers for each of the items that one query touches, cleared in time proportional to those. */
export class Tally {
  readonly width: number;
  /** [items × width] */
  readonly values: Float32Array;
  /** The first `count` are the items touched, in order. */
  readonly touched: Int32Array;
  count = 0;
  private readonly seen: Uint8Array;

  constructor(items: number, width: number = 1) {
    this.width = width;
    this.values = new Float32Array(items * width);
    this.touched = new Int32Array(items);
    this.seen = new Uint8Array(items);
  }

  /** Where the item's numbers start in `values`. */
  touch(item: number): number {
    if (this.seen[item] === 0) {
      this.seen[item] = 1;
      this.touched[this.count++] = item;
    }
    return item * this.width;
  }

  has(item: number): boolean {
    return this.seen[item] === 1;
  }

  copy(item: number, row: Float32Array, at: number): void {
    for (let column = 0; column < this.width; column++)
      row[at + column] = this.values[item * this.width + column];
  }

  clear(): void {
    const { width, values, touched, seen } = this;
    for (let index = 0; index < this.count; index++) {
      const item = touched[index];
      seen[item] = 0;
      for (let at = item * width, end = at + width; at < end; at++) values[at] = 0;
    }
    this.count = 0;
  }
}
