import { InputError } from '../core/errors.ts';
import type { TaxonomyDescription } from './description.ts';

/** A description's links, by the senses' numbers. */
export interface Hierarchy {
  readonly senseOfId: ReadonlyMap<string, number>;
  readonly parents: readonly number[][];
  /** Those inside the taxonomy only. */
  readonly children: readonly number[][];
  /** The senses inside the taxonomy, depth first, each after all that lie below it. */
  readonly bottomUp: readonly number[];
  /** [senses]: 1 for those in `bottomUp`. */
  readonly inside: Uint8Array;
}

const UNSEEN = 0;
const OPEN = 1;
const DONE = 2;
const LONGEST_CYCLE_SHOWN = 12;

function numberSenses({ senses, file }: TaxonomyDescription): Map<string, number> {
  const senseOfId = new Map<string, number>();
  senses.forEach(({ id, line }, sense) => {
    if (senseOfId.has(id)) throw new InputError(`${JSON.stringify(id)} is declared twice.`, { file, line });
    senseOfId.set(id, sense);
  });
  return senseOfId;
}

function cycleError({ senses, file }: TaxonomyDescription, downward: readonly number[]): InputError {
  const names = [downward[0], ...downward.toReversed()].map((sense) =>
    JSON.stringify(senses[sense].forms[0] ?? senses[sense].id),
  );
  if (names.length > LONGEST_CYCLE_SHOWN) names.splice(LONGEST_CYCLE_SHOWN - 2, Infinity, '…', names[0]);
  return new InputError(`the hierarchy has a cycle: ${names.join(' is a ')}. Remove one of these links.`, {
    file,
    line: senses[downward[0]].line,
  });
}

/** Depth-first post-order, on a stack of its own: a chain may be far deeper than the call stack. */
function postOrder(description: TaxonomyDescription, children: number[][], starts: number[]): number[] {
  const state = new Uint8Array(children.length);
  const nextChild = new Int32Array(children.length);
  const order: number[] = [];
  for (const start of starts) {
    const path = state[start] === UNSEEN ? [start] : [];
    while (path.length > 0) {
      const sense = path[path.length - 1];
      state[sense] = OPEN;
      const child = children[sense][nextChild[sense]++];
      if (child === undefined) {
        state[sense] = DONE;
        order.push(sense);
        path.pop();
      } else if (state[child] === UNSEEN) path.push(child);
      else if (state[child] === OPEN) throw cycleError(description, path.slice(path.indexOf(child)));
    }
  }
  return order;
}

export function linkSenses(description: TaxonomyDescription): Hierarchy {
  const { senses } = description;
  const senseOfId = numberSenses(description);
  const parents = senses.map((sense) =>
    [...new Set(sense.parents)].filter((id) => senseOfId.has(id)).map((id) => senseOfId.get(id) as number),
  );
  const children = senses.map((): number[] => []);
  parents.forEach((above, sense) => {
    for (const parent of above) children[parent].push(sense);
  });
  const all = [...senses.keys()];
  const roots = all.filter((sense) => parents[sense].length === 0);
  // A cycle need not hang below any root, so every sense is a start as well.
  const order = postOrder(description, children, roots.concat(all));
  const inside = new Uint8Array(senses.length);
  for (const sense of order.toReversed()) {
    const reached = parents[sense].length === 0 || parents[sense].some((parent) => inside[parent]);
    inside[sense] = Number(reached && !senses[sense].instance);
  }
  const isInside = (sense: number): boolean => inside[sense] === 1;
  return {
    senseOfId,
    parents,
    children: children.map((below, sense) => (isInside(sense) ? below.filter(isInside) : [])),
    bottomUp: order.filter(isInside),
    inside,
  };
}
