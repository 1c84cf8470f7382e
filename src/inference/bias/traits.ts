import { type Descriptions, findEntry, isNumeric, reveals } from './descriptions.ts';

/** The trait that is the set of attributes, or of relations, that an entity has at all. */
export const PROFILE = 'profile';
/** Sets are compared by this many of their members, so that a hub costs no more than another entity. */
const MOST_MEMBERS = 64;

/** One way in which entities can be alike. */
export interface Trait {
  /** The entity's number, or a handle on its set; NaN if it has none. */
  read(entity: number): number;
  /** The cosine of two sets, given their handles. Numbers have none. */
  readonly cosine?: (one: number, other: number) => number;
}

/** The trait called `name`, blind to `relation`. `attribute` is its number in these descriptions, or −1. */
export function traitOf(
  descriptions: Descriptions,
  name: string,
  attribute: number,
  relation: number,
): Trait {
  const { offsets, attributes, valueOffsets, values } = descriptions;
  if (name === PROFILE) {
    const isHidden = (member: number): boolean => reveals(descriptions, member, relation);
    return {
      read: (entity) => entity,
      cosine: (one, other) => setCosine(attributes, offsets, one, other, isHidden),
    };
  }
  const entryOf = (entity: number): number => {
    const entry = findEntry(descriptions, entity, attribute);
    return entry < 0 ? Number.NaN : entry;
  };
  if (!isNumeric(name)) {
    return { read: entryOf, cosine: (one, other) => setCosine(values, valueOffsets, one, other) };
  }
  return {
    read(entity) {
      const entry = entryOf(entity);
      // The middle one, should an entity have several numbers.
      return entry >= 0 ? values[(valueOffsets[entry] + valueOffsets[entry + 1]) >> 1] : Number.NaN;
    },
  };
}

/** Set s is the sorted members[starts[s]] up to members[starts[s + 1]]. */
function setCosine(
  members: Float64Array | Int32Array,
  starts: Int32Array,
  one: number,
  other: number,
  isHidden?: (member: number) => boolean,
): number {
  let left = starts[one];
  let right = starts[other];
  const leftEnd = Math.min(starts[one + 1], left + MOST_MEMBERS);
  const rightEnd = Math.min(starts[other + 1], right + MOST_MEMBERS);
  let leftSize = 0;
  let rightSize = 0;
  let shared = 0;
  while (left < leftEnd || right < rightEnd) {
    const inLeft = right === rightEnd || (left < leftEnd && members[left] <= members[right]) ? 1 : 0;
    const inRight = left === leftEnd || (right < rightEnd && members[right] <= members[left]) ? 1 : 0;
    if (!isHidden?.(members[inLeft ? left : right])) {
      leftSize += inLeft;
      rightSize += inRight;
      shared += inLeft & inRight;
    }
    left += inLeft;
    right += inRight;
  }
  return shared === 0 ? 0 : shared / Math.sqrt(leftSize * rightSize);
}
