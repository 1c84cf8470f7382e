import { Random } from '../../src/core/random.ts';
import type { Size } from '../parts/use-size.ts';

export interface Point {
  x: number;
  y: number;
}

export type Link = readonly [from: number, to: number];

const ATTEMPTS = 6;
const EPOCHS = 30;
const LAST_STEP = 0.1;
const SEPARATING_ROUNDS = 80;
const SIDE_ADVANTAGE = 0.3;
/** In pixels: the room that a node with its label takes, and the most that one link needs. */
const ROW_HEIGHT = 44;
const AREA_A_NODE = 8000;
const LONGEST_LINK = 210;

/** Hops between every two nodes, by Floyd and Warshall. Separate parts are set a little further than the farthest. */
function hopsBetween(count: number, links: readonly Link[]): { from: number; to: number; hops: number }[] {
  const hops = Array.from({ length: count }, () => new Array<number>(count).fill(Number.POSITIVE_INFINITY));
  for (const [from, to] of links) {
    hops[from][to] = 1;
    hops[to][from] = 1;
  }
  for (const [via, onward] of hops.entries()) {
    for (const row of hops)
      for (let to = 0; to < count; to++) row[to] = Math.min(row[to], row[via] + onward[to]);
  }
  const apart =
    hops.flat().reduce((most, each) => (Number.isFinite(each) ? Math.max(most, each) : most), 1) + 0.5;
  return hops.flatMap((row, from) =>
    row.slice(0, from).map((each, to) => ({ from, to, hops: Math.min(each, apart) })),
  );
}

/** Places nodes so that distances match hops, by stochastic gradient descent on the stress. */
function leastStress(count: number, links: readonly Link[]): Point[] {
  const pairs = hopsBetween(count, links);
  const firstStep = pairs.reduce((most, { hops }) => Math.max(most, hops), 1) ** 2;
  const attempts = Array.from({ length: ATTEMPTS }, (_, attempt) => {
    const random = new Random(attempt);
    const points = Array.from({ length: count }, () => ({ x: random.next(), y: random.next() }));
    let stress = 0;
    for (let epoch = 0; epoch <= EPOCHS; epoch++) {
      const step = firstStep * (LAST_STEP / firstStep) ** (epoch / EPOCHS);
      stress = 0;
      for (const { from, to, hops } of random.shuffle(pairs)) {
        const x = points[to].x - points[from].x;
        const y = points[to].y - points[from].y;
        const distance = Math.sqrt(x * x + y * y);
        const pull = (Math.min(1, step / hops ** 2) * (distance - hops)) / (2 * distance);
        shift(points[from], points[to], x * pull, y * pull);
        stress += (distance / hops - 1) ** 2;
      }
    }
    return { points, stress };
  });
  return attempts.sort((a, b) => a.stress - b.stress)[0].points;
}

/** Moves one point by (x, y), and the other the opposite way. */
function shift(one: Point, other: Point, x: number, y: number): void {
  one.x += x;
  one.y += y;
  other.x -= x;
  other.y -= y;
}

/** Turns the points' longest axis along the frame's, and stretches them over it. */
function stretched(points: readonly Point[], { width, height }: Size): Point[] {
  const mean = (value: (point: Point) => number): number =>
    points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [middleX, middleY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const covariance = mean(({ x, y }) => (x - middleX) * (y - middleY));
  const excess = mean(({ x, y }) => (x - middleX) ** 2 - (y - middleY) ** 2);
  const angle = Math.atan2(2 * covariance, excess) / 2 + (width < height ? Math.PI / 2 : 0);
  const spread = (values: number[], length: number): number[] => {
    const least = Math.min(...values);
    const scale = Math.min(LONGEST_LINK, length / (Math.max(...values) - least));
    return values.map((value) => (value - least) * scale);
  };
  const across = spread(
    points.map(({ x, y }) => x * Math.cos(angle) + y * Math.sin(angle)),
    width,
  );
  const down = spread(
    points.map(({ x, y }) => y * Math.cos(angle) - x * Math.sin(angle)),
    height,
  );
  return across.map((x, node) => ({ x, y: down[node] }));
}

/** The side of a node on which its label is furthest from its links. */
export function freeSide(node: Point, neighbours: readonly Point[]): 'above' | 'below' | 'left' | 'right' {
  const crowding = (x: number, y: number): number =>
    Math.max(
      -1,
      ...neighbours.map((other) =>
        Math.cos(Math.atan2(other.y - node.y, other.x - node.x) - Math.atan2(y, x)),
      ),
    );
  // A label is wide, so above and below it needs a wider gap between links than at a side.
  const sides = [
    { side: 'above', crowding: crowding(0, -1) },
    { side: 'below', crowding: crowding(0, 1) },
    { side: 'left', crowding: crowding(-1, 0) - SIDE_ADVANTAGE },
    { side: 'right', crowding: crowding(1, 0) - SIDE_ADVANTAGE },
  ] as const;
  return (
    sides.find((each) => each.crowding < SIDE_ADVANTAGE)?.side ??
    sides.toSorted((a, b) => a.crowding - b.crowding)[0].side
  );
}

/** Pushes overlapping labels apart, each pair the shorter way. */
function separate(points: readonly Point[], widths: readonly number[]): void {
  for (let round = 0; round < SEPARATING_ROUNDS; round++) {
    for (const [node, one] of points.entries()) {
      for (const [earlier, other] of points.slice(0, node).entries()) {
        const across = (widths[node] + widths[earlier]) / 2 - Math.abs(one.x - other.x);
        const down = ROW_HEIGHT - Math.abs(one.y - other.y);
        if (across <= 0 || down <= 0) continue;
        if (across < down) shift(one, other, (one.x < other.x ? -across : across) / 2, 0);
        else shift(one, other, 0, (one.y < other.y ? -down : down) / 2);
      }
    }
  }
}

/**
 * Positions for nodes whose labels are `widths` wide, the same each time. Cytoscape's own force layout
 * crowds hubs together and ignores the frame's shape.
 */
export function layOut(widths: readonly number[], links: readonly Link[], frame: Size): Point[] {
  const growth = Math.max(1, Math.sqrt((widths.length * AREA_A_NODE) / (frame.width * frame.height)));
  const points = stretched(leastStress(widths.length, links), {
    width: frame.width * growth,
    height: frame.height * growth,
  });
  separate(points, widths);
  return points;
}
