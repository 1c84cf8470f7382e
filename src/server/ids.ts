export type StoredKind = 'graph' | 'model';

/** The id of the model that the server was started with. */
export const SERVED_MODEL = 'default';

/** Random, so that an id from before a restart never names something else. */
export function newId(kind: StoredKind | 'job'): string {
  return `${kind}_${crypto.randomUUID().replaceAll('-', '')}`;
}

export function isGraphId(text: string): boolean {
  return /^graph_\w+$/.test(text);
}
