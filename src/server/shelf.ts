export interface Capacity {
  readonly count: number;
  readonly bytes: number;
}

/** Holds things by id. When it is over its capacity, it drops those that were used longest ago. */
export class Shelf<Item> {
  private readonly items = new Map<string, Item>();
  private readonly capacity: Capacity;
  private readonly sizeOf: (item: Item) => number;

  constructor(capacity: Capacity, sizeOf: (item: Item) => number) {
    this.capacity = capacity;
    this.sizeOf = sizeOf;
  }

  /** From the one used longest ago. */
  get all(): ReadonlyMap<string, Item> {
    return this.items;
  }

  /** The new item stays, even if it alone is over the capacity. */
  put(id: string, item: Item): void {
    this.items.delete(id);
    let bytes = [...this.items.values(), item].reduce((sum, each) => sum + this.sizeOf(each), 0);
    for (const [oldId, old] of this.items) {
      if (this.items.size < this.capacity.count && bytes <= this.capacity.bytes) break;
      bytes -= this.sizeOf(old);
      this.items.delete(oldId);
    }
    this.items.set(id, item);
  }

  use(id: string): Item | undefined {
    const item = this.items.get(id);
    if (item !== undefined) {
      this.items.delete(id);
      this.items.set(id, item);
    }
    return item;
  }

  delete(id: string): boolean {
    return this.items.delete(id);
  }
}
