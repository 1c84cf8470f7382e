/** Names, verbatim, numbered in the order in which they were first seen. */
export class Names {
  private readonly ids = new Map<string, number>();
  private readonly names: string[] = [];

  constructor(names: Iterable<string> = []) {
    for (const name of names) this.add(name);
  }

  get size(): number {
    return this.names.length;
  }

  get all(): readonly string[] {
    return this.names;
  }

  /** The name's number, or -1. */
  id(name: string): number {
    return this.ids.get(name) ?? -1;
  }

  name(id: number): string {
    return this.names[id];
  }

  /** The name's number, a new one if need be. */
  add(name: string): number {
    let id = this.ids.get(name);
    if (id === undefined) {
      id = this.names.push(name) - 1;
      this.ids.set(name, id);
    }
    return id;
  }
}
