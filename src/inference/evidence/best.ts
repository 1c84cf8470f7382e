/** Keeps the items with the highest scores. Among equals, the one offered first wins. */
export class Best {
  private readonly capacity: number;
  /** Best first. */
  readonly items: number[] = [];
  readonly scores: number[] = [];
  /** What a score must exceed to be kept. */
  floor: number;

  constructor(capacity: number, floor: number = Number.NEGATIVE_INFINITY) {
    this.capacity = capacity;
    this.floor = floor;
  }

  offer(item: number, score: number): void {
    if (!(score > this.floor)) return;
    const { items, scores } = this;
    let place = Math.min(items.length, this.capacity - 1);
    for (; place > 0 && scores[place - 1] < score; place--) {
      items[place] = items[place - 1];
      scores[place] = scores[place - 1];
    }
    items[place] = item;
    scores[place] = score;
    if (items.length === this.capacity) this.floor = scores[this.capacity - 1];
  }
}
