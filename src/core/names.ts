import { doubled } from './int-arrays.ts';
import { mix } from './random.ts';

/** The fields of a name's record. Until the name has a number, `ID` holds its hash. */
const ID = 0;
const LENGTH = 1;
/** UTF-16 code units, two to a word. */
const TEXT = 2;

const recordSize = (length: number): number => TEXT + ((length + 1) >> 1);

/** No result depends on it. It keeps a file from being made so that all its names collide. */
const HASH_SEED = (Math.random() * 2 ** 32) | 0;
/** A call takes only so many arguments. */
const UNITS_PER_CALL = 8192;

/**
 * Names, verbatim, numbered in the order in which they were first seen. They are copied into a hash table of
 * typed arrays: a `Map` of millions is several times slower, and its keys would keep alive all the text that
 * they were cut from.
 */
export class Names {
  size = 0;
  /** All the names' lengths together. */
  characters = 0;
  /** One record after another. The first equals no name, and stands for none. */
  private records = Int32Array.of(-1, -1);
  private end = TEXT;
  /** [size]: where each name's record starts. */
  private starts = new Int32Array(16);
  /** [slots × 2], by open addressing: a hash and where its record starts, or 0. Never more than half full. */
  private slots = new Int32Array(2 * 16);
  /** Made only when they are asked for. */
  private readonly strings: string[] = [];

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  get all(): readonly string[] {
    const { strings } = this;
    while (strings.length < this.size) strings.push(this.spell(strings.length));
    return strings;
  }

  /** The name's number, or -1. */
  id(name: string): number {
    this.write(name, this.end);
    return this.records[this.slots[this.slotOf(this.end) + 1] + ID];
  }

  name(id: number): string {
    return this.all[id];
  }

  /** As `name`, but makes only this one string, and does not keep it. */
  spell(id: number): string {
    const start = this.starts[id];
    const units = new Uint16Array(this.records.buffer, 4 * (start + TEXT), this.records[start + LENGTH]);
    let name = '';
    for (let at = 0; at < units.length; at += UNITS_PER_CALL)
      name += Reflect.apply(String.fromCharCode, null, units.subarray(at, at + UNITS_PER_CALL));
    return name;
  }

  /** The name's number, a new one if need be. */
  add(name: string): number {
    this.write(name, this.end);
    return this.keep(this.end);
  }

  /**
   * As `add` for each. A look-up in a large table is mostly two waits for memory. So each name's likeliest
   * record is fetched first, in loops whose rounds do not depend on one another, which lets the waits overlap.
   */
  addAll(names: readonly string[]): Int32Array {
    const drafts = new Int32Array(names.length + 1);
    const guesses = new Int32Array(names.length);
    const ids = new Int32Array(names.length);
    drafts[0] = this.end;
    for (let at = 0; at < ids.length; at++) drafts[at + 1] = this.write(names[at], drafts[at]);
    const { records, slots } = this;
    for (let at = 0; at < ids.length; at++) guesses[at] = slots[this.firstSlot(records[drafts[at] + ID]) + 1];
    for (let at = 0; at < ids.length; at++) ids[at] = records[guesses[at] + ID];
    for (let at = 0; at < ids.length; at++) {
      if (!this.areEqual(guesses[at], drafts[at])) ids[at] = this.keep(drafts[at]);
    }
    return ids;
  }

  /** Drafts a name's record past the kept ones, and returns where it ends. */
  private write(name: string, draft: number): number {
    const { length } = name;
    const end = draft + recordSize(length);
    if (end > this.records.length) this.records = doubled(this.records, end);
    const { records } = this;
    let hash = HASH_SEED ^ length;
    for (let unit = 0, at = draft + TEXT; at < end; unit += 2, at++) {
      const word = name.charCodeAt(unit) | (unit + 1 < length ? name.charCodeAt(unit + 1) << 16 : 0);
      records[at] = word;
      hash = Math.imul(hash ^ word, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    records[draft + ID] = mix(hash);
    records[draft + LENGTH] = length;
    return end;
  }

  /** The number of a draft's name. The draft becomes a record if the name is new. */
  private keep(draft: number): number {
    const { records, slots, end } = this;
    const slot = this.slotOf(draft);
    if (slots[slot + 1] > 0) return records[slots[slot + 1] + ID];
    const length = records[draft + LENGTH];
    slots[slot] = records[draft + ID];
    slots[slot + 1] = end;
    this.end += recordSize(length);
    for (let at = end; at < this.end; at++) records[at] = records[at - end + draft];
    if (this.size === this.starts.length) this.starts = doubled(this.starts);
    this.starts[this.size] = end;
    records[end + ID] = this.size++;
    this.characters += length;
    if (4 * this.size > slots.length) this.grow();
    return this.size - 1;
  }

  private firstSlot(hash: number): number {
    return (hash << 1) & (this.slots.length - 1);
  }

  /** The slot that holds a draft's name, or else the empty one that would. */
  private slotOf(draft: number): number {
    const { slots } = this;
    const hash = this.records[draft + ID];
    let slot = this.firstSlot(hash);
    while (slots[slot + 1] > 0 && !(slots[slot] === hash && this.areEqual(slots[slot + 1], draft)))
      slot = (slot + 2) & (slots.length - 1);
    return slot;
  }

  private areEqual(record: number, draft: number): boolean {
    const { records } = this;
    const size = recordSize(records[draft + LENGTH]);
    for (let field = LENGTH; field < size; field++) {
      if (records[record + field] !== records[draft + field]) return false;
    }
    return true;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    this.slots = slots;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = this.firstSlot(old[from]);
      while (slots[slot + 1] > 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
  }
}
