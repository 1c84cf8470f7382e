import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from '../../web/graph/layout.ts';

const FRAME = { width: 800, height: 400 };

test('any graph is laid out the same each time, with no two labels on top of each other', () => {
  const graph = fc.integer({ min: 1, max: 20 }).chain((count) => {
    const node = fc.nat(count - 1);
    return fc.tuple(fc.constant(Array(count).fill(60)), fc.array(fc.tuple(node, node), { maxLength: 40 }));
  });
  fc.assert(
    fc.property(graph, ([widths, links]) => {
      const points = layOut(widths, links, FRAME);
      expect(points).toEqual(layOut(widths, links, FRAME));
      expect(points.every(({ x, y }) => Number.isFinite(x + y))).toBe(true);
      const overlaps = (one, other) => Math.abs(one.x - other.x) < 55 && Math.abs(one.y - other.y) < 30;
      expect(points.filter((one, at) => points.slice(0, at).some((other) => overlaps(one, other)))).toEqual(
        [],
      );
    }),
    { numRuns: 30 },
  );
});

test('a chain runs in order along the frame’s longer side', () => {
  const links = [
    [0, 1],
    [1, 2],
    [2, 3],
  ];
  const across = layOut([60, 60, 60, 60], links, FRAME).map(({ x }) => x);
  const sorted = across.toSorted((a, b) => a - b);
  expect([sorted, sorted.toReversed()]).toContainEqual(across);
  expect(sorted[3] - sorted[0]).toBeGreaterThan(FRAME.height);
});
