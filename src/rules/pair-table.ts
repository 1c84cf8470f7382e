import { doubled } from '../core/int-arrays.ts';

const FIRST_CAPACITY = 1024;

/** Numbers pairs of integers from 0, in the order in which they are first seen. */
export class PairTable {
  size = 0;
  /** [size × 2] */
  private pairs = new Int32Array(2 * FIRST_CAPACITY);
  /** Open addressing: a pair's number plus one, or 0. Never more than half full. */
  private slots = new Int32Array(2 * FIRST_CAPACITY);
  private shift = Math.clz32(2 * FIRST_CAPACITY) + 1;

  add(left: number, right: number): number {
    const slot = this.slotOf(left, right);
    if (this.slots[slot] > 0) return this.slots[slot] - 1;
    this.pairs[2 * this.size] = left;
    this.pairs[2 * this.size + 1] = right;
    this.slots[slot] = ++this.size;
    if (2 * this.size === this.slots.length) this.grow();
    return this.size - 1;
  }

  has(left: number, right: number): boolean {
    return this.slots[this.slotOf(left, right)] > 0;
  }

  left(id: number): number {
    return this.pairs[2 * id];
  }

  right(id: number): number {
    return this.pairs[2 * id + 1];
  }

  private slotOf(left: number, right: number): number {
    const { slots, pairs } = this;
    let slot = Math.imul(Math.imul(left, 0x85ebca6b) + right, 0x9e3779b1) >>> this.shift;
    for (let held = slots[slot]; held > 0; held = slots[slot]) {
      if (pairs[2 * held - 2] === left && pairs[2 * held - 1] === right) break;
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private grow(): void {
    this.pairs = doubled(this.pairs);
    this.slots = new Int32Array(2 * this.slots.length);
    this.shift--;
    for (let id = 0; id < this.size; id++) this.slots[this.slotOf(this.left(id), this.right(id))] = id + 1;
  }
}
