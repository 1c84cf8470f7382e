import { randomBytes } from 'node:crypto';

export type StoredKind = 'graph' | 'model';

/** The id of the model that the server was started with. */
export const SERVED_MODEL = 'default';

/** Random, so that an id from before a restart never names something else. */
export function newId(kind: StoredKind | 'job'): string {
  return `${kind}_${randomBytes(8).toString('hex')}`;
}

export function isId(kind: StoredKind, text: string): boolean {
  return new RegExp(`^${kind}_\\w+$`).test(text);
}
