import { lowerBound } from '../../core/int-arrays.ts';
import { Names } from '../../core/names.ts';
import { type Adjacency, relationOf } from '../../graph/adjacency.ts';
import type { Feature } from '../../graph/graph.ts';

/** What is known of each entity: entries sorted by attribute, each with a number or a sorted set of categories. */
export interface Descriptions {
  /** [attributes]: names that stay the same from one graph to another. */
  readonly names: readonly string[];
  /** Whether the attributes are the graph's own steps, with their targets as the categories. */
  readonly ofEdges: boolean;
  /** [entities + 1]: entity e's entries are offsets[e] up to offsets[e + 1]. */
  readonly offsets: Int32Array;
  /** [entries] */
  readonly attributes: Int32Array;
  /** [entries + 1]: where each entry's values start. */
  readonly valueOffsets: Int32Array;
  readonly values: Float64Array | Int32Array;
}

const NUMBER = 'number:';
const CATEGORY = 'category:';

export const isNumeric = (name: string): boolean => name.startsWith(NUMBER);

/** The user's features. An attribute's numbers and its other values count as two attributes. */
export function describeByFeatures(features: readonly Feature[], entities: Names): Descriptions {
  const names = new Names();
  const categories = new Names();
  const rows: [entity: number, attribute: number, value: number][] = [];
  for (const { entity, attribute, value } of features) {
    const id = entities.id(entity);
    if (id < 0) continue;
    if (typeof value === 'string') rows.push([id, names.add(CATEGORY + attribute), categories.add(value)]);
    else if (Number.isFinite(value)) rows.push([id, names.add(NUMBER + attribute), value]);
  }
  const order = (a: number[], b: number[]): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
  const distinct = rows.sort(order).filter((row, index) => index === 0 || order(row, rows[index - 1]) !== 0);
  const rowOffsets = new Int32Array(entities.size + 1);
  for (const [entity] of distinct) rowOffsets[entity + 1]++;
  for (let entity = 0; entity < entities.size; entity++) rowOffsets[entity + 1] += rowOffsets[entity];
  const attributes = Int32Array.from(distinct, (row) => row[1]);
  const values = Float64Array.from(distinct, (row) => row[2]);
  return { names: names.all, ofEdges: false, values, ...entriesOf(rowOffsets, attributes) };
}

export const NO_FEATURES: Descriptions = describeByFeatures([], new Names());

/** The graph as features: `Swan type_of Bird` puts Swan in the category Bird of the attribute type_of. */
export function describeByEdges({ relationCount, offsets, steps, targets }: Adjacency): Descriptions {
  const names = Array.from({ length: 2 * relationCount }, (_, step) => CATEGORY + step);
  return { names, ofEdges: true, values: targets, ...entriesOf(offsets, steps) };
}

function entriesOf(
  rowOffsets: Int32Array,
  rowAttributes: Int32Array,
): Pick<Descriptions, 'offsets' | 'attributes' | 'valueOffsets'> {
  const offsets = new Int32Array(rowOffsets.length);
  const attributes = new Int32Array(rowAttributes.length);
  const valueOffsets = new Int32Array(rowAttributes.length + 1);
  let count = 0;
  for (let entity = 0; entity + 1 < rowOffsets.length; entity++) {
    for (let row = rowOffsets[entity]; row < rowOffsets[entity + 1]; row++) {
      if (row > rowOffsets[entity] && rowAttributes[row] === rowAttributes[row - 1]) continue;
      attributes[count] = rowAttributes[row];
      valueOffsets[count++] = row;
    }
    offsets[entity + 1] = count;
  }
  valueOffsets[count] = rowAttributes.length;
  return { offsets, attributes: attributes.slice(0, count), valueOffsets: valueOffsets.slice(0, count + 1) };
}

/** An entity's entry for an attribute, or −1. */
export function findEntry({ offsets, attributes }: Descriptions, entity: number, attribute: number): number {
  const entry = lowerBound(attributes, offsets[entity], offsets[entity + 1], attribute);
  return entry < offsets[entity + 1] && attributes[entry] === attribute ? entry : -1;
}

/** Whether an attribute is one of the two steps of `relation`, and so would show the link being judged. */
export const reveals = ({ ofEdges }: Descriptions, attribute: number, relation: number): boolean =>
  ofEdges && relationOf(attribute) === relation;

/** How many of `entities` have each attribute, leaving out those that reveal `relation`. */
export function countAttributes(
  descriptions: Descriptions,
  entities: Iterable<number>,
  relation: number,
): Map<number, number> {
  const { offsets, attributes } = descriptions;
  const counts = new Map<number, number>();
  for (const entity of entities) {
    for (let entry = offsets[entity]; entry < offsets[entity + 1]; entry++) {
      const attribute = attributes[entry];
      if (!reveals(descriptions, attribute, relation))
        counts.set(attribute, (counts.get(attribute) ?? 0) + 1);
    }
  }
  return counts;
}
