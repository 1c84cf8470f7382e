import { InputError, type Place } from '../core/errors.ts';
import type { Triple } from './extraction.ts';
import { relationName } from './facts/relations.ts';

export interface Alias extends Place {
  readonly alias: string;
  readonly name: string;
}

/** Extracted names have no article, and relations no spaces, however the user typed them. */
function keyOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\s_]+/g, ' ')
    .trim()
    .replace(/^the /, '');
}

/** The user's own spellings for names and relations. */
export class Aliases {
  private readonly names = new Map<string, string>();

  constructor(aliases: readonly Alias[]) {
    const given = new Map<string, Alias>();
    for (const entry of aliases) {
      const earlier = given.get(keyOf(entry.alias));
      if (earlier && earlier.name !== entry.name) {
        throw new InputError(
          `"${entry.alias}" stands for both "${earlier.name}" and "${entry.name}". Put the alias first, then the one name to use.`,
          entry,
        );
      }
      given.set(keyOf(entry.alias), entry);
    }
    for (const key of given.keys()) this.follow(key, given);
  }

  apply({ subject, relation, object }: Triple): Triple {
    if (this.names.size === 0) return { subject, relation, object };
    const renamed = this.names.get(keyOf(relation));
    return {
      subject: this.rename(subject),
      relation: renamed?.includes(' ') ? relationName(renamed) : (renamed ?? relation),
      object: this.rename(object),
    };
  }

  /** An owner is renamed too: `Mitko's brother` becomes `Dimitar's brother`. */
  private rename(name: string): string {
    const [owner] = name.split("'s ");
    return this.names.get(keyOf(name)) ?? (this.names.get(keyOf(owner)) ?? owner) + name.slice(owner.length);
  }

  /** Settles a chain of aliases on its last name. */
  private follow(start: string, given: ReadonlyMap<string, Alias>): void {
    const chain = new Set<string>();
    let key = start;
    let name = this.names.get(key);
    while (name === undefined) {
      const entry = given.get(key) as Alias;
      if (chain.has(key))
        throw new InputError(`the aliases of "${entry.alias}" lead back to it. Remove one.`, entry);
      chain.add(key);
      const next = keyOf(entry.name);
      name = next === key || !given.has(next) ? entry.name : this.names.get(next);
      key = next;
    }
    for (const link of chain) this.names.set(link, name);
  }
}
