import type { Column } from '../evidence/witness.ts';
import { BASE_LEVEL, leaderOf, levelRow, rankRows } from '../model/judge.ts';
import { type Boosting, boost } from '../trees/boost.ts';
import type { Forest } from '../trees/forest.ts';
import type { Lesson } from './lessons.job.ts';
import { type Count, countLoss, rankingLoss } from './losses.ts';

type Run = Pick<Boosting, 'seed' | 'proceed'>;

export const RANKING = {
  depth: 5,
  trees: 300,
  learningRate: 0.15,
  ridge: 10,
  columnShare: 0.3,
  sampledRows: 30_000,
  patience: 30,
};
const LEVEL = { ...RANKING, depth: 4, trees: 150, ridge: 20, columnShare: 0.4, patience: 20 };

export const widthOf = ({ rows, weights }: Lesson): number => rows.length / weights.length;

/** Fits a forest on the lessons' first columns, as a correction to the `earlier` ones. */
export function fitRanking(
  lessons: readonly Lesson[],
  columns: readonly Column[],
  earlier: readonly Forest[],
  run: Run,
): Promise<Forest> {
  const width = columns.length;
  const rowCount = lessons.reduce((count, { weights }) => count + weights.length, 0);
  const table = new Float32Array(rowCount * width);
  let at = 0;
  for (const lesson of lessons) {
    const { rows } = lesson;
    for (let start = 0, own = widthOf(lesson); start < rows.length; start += own, at += width) {
      table.set(rows.subarray(start, start + width), at);
    }
  }
  const trends = columns.map(({ trend }) => (process.env.FREE ? 0 : trend));
  return boost(table, rankRows(earlier, table, width, rowCount), rankingLoss(lessons), {
    ...RANKING,
    ...run,
    trends,
  });
}

/** Fits `Judge.level`. A query is expected to lack its leader's rate, divided by the leader's share. */
export function fitLevel(
  lessons: readonly Lesson[],
  columns: readonly Column[],
  rank: (lesson: Lesson) => Float32Array,
  run: Run,
): Promise<Forest> {
  const width = columns.length;
  const usable = lessons.filter(({ shortlisted }) => shortlisted > 0);
  const table = new Float32Array(usable.length * width);
  const starts = new Float32Array(usable.length);
  const counts = usable.map((lesson, index): Count => {
    const { rows, weights, shortlisted, weight, reserved } = lesson;
    const leader = leaderOf(rank(lesson).subarray(0, shortlisted));
    const answers = weights.subarray(0, shortlisted).filter((wrong) => wrong === 0).length;
    table.set(levelRow(rows, widthOf(lesson), leader).subarray(0, width), index * width);
    starts[index] = BASE_LEVEL + Math.log(weight / leader.share);
    return { observed: weight * answers, reserved };
  });
  const trends = columns.map(({ trend }) => trend);
  return boost(table, starts, countLoss(counts), { ...LEVEL, ...run, trends });
}
